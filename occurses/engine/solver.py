"""The Analysis of a position, and what the solver of any game must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from ..rules import DRAW, Move, Position, Rules, worth
from ..tree import Repeats
from .clock import Clock
from .targets import Five

TINY_BOARD = 9  # squares
LIKELY_DEPTH = 6  # Defences are compared so many moves ahead, along the likeliest lines.
Pairs = tuple[tuple[int, ...], ...]
Plan = tuple[Five, ...]
EVERY_TARGET = -1  # As a set, this has every bit.


def width_at(depth: int) -> int | None:
    """Return the number of moves to try at each turn in a quick search of this depth.

    None means all of them, which is cheap enough up to a depth of two.
    """
    return None if depth <= 2 else 2


class Analysis(NamedTuple):
    """What is proven of a position. Distances are in the winner's own moves."""

    result: str | None  # the result with best play, or None if that is not proven
    line: tuple[Move, ...] = ()  # best play, which runs to the end if the distance is exact
    at_least: int | None = None  # These two are bounds on the distance.
    at_most: int | None = None
    pairs: Pairs = ()  # pairs of squares with which the mover then stops every line
    plan: Plan = ()  # the fives that the win rests on, the fullest first
    by_ends: bool = False  # whether Order's win was proven by its paired ends

    @property
    def move(self) -> Move:
        """The first move. It keeps a proven win or draw, and is otherwise the best try."""
        return self.line[0]

    @property
    def is_exact(self) -> bool:
        return self.at_most is not None and self.at_least == self.at_most


class Solver(ABC):
    """A search with its memory. Every position given to it is unfinished."""

    ranks_moves = True  # whether `candidates` puts the more promising moves first
    has_plans = False  # whether it heeds `counting`, and gives a `proof`

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clock = Clock()
        self.repeats: Repeats = frozenset()  # Each would draw if it came up again.
        self._counted = EVERY_TARGET

    def prepare(self, clock: Clock, repeats: Repeats) -> None:
        self.clock, self.repeats = clock, repeats

    @abstractmethod
    def candidates(self, position: Position) -> list[Move]:
        """List the moves worth a look, the most promising first. A best move is among them."""

    @abstractmethod
    def solve(self, position: Position) -> Analysis:
        """Search until the result is proven or the clock stops. The bounds may be far apart."""

    def solve_or_guess(self, position: Position, random: Random | None) -> Analysis:
        """Return the proven result, or else an unproven analysis with a good move to play.

        By default this is `solve`. A subclass may spend part of the time on choosing the move,
        and use `random` to pick among moves that seem about as good.
        """
        return self.solve(position)

    @abstractmethod
    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        """Find the first move of a win in at most so many moves, for the side to move.

        With a `width` the winner tries only so many moves at each turn, so None proves nothing.
        This may raise OutOfTime, but never for a win in one.
        """

    def escape(self, position: Position, replies: int, width: int | None = None) -> Move | None:
        """Find a move that the opponent cannot beat within so many replies, if there is one."""
        moves = self.candidates(position)
        return next((m for m in moves if not self.loses_within(position, m, replies, width)), None)

    @contextmanager
    def counting(self, targets: int) -> Iterator[None]:
        """Within this block, let `win_within` and `proof` give the attacker only these targets."""
        self._counted = targets or EVERY_TARGET
        try:
            yield
        finally:
            self._counted = EVERY_TARGET

    def proof(self, position: Position, replies: int, width: int | None = None) -> int:
        """Return the targets with which the opponent beats every move in so many replies, or 0."""
        return 0

    def longest_lasting(
        self, position: Position, moves: list[Move], sight: int
    ) -> tuple[list[Move], int]:
        """Drop moves from the front of the list until the first is one that seems to last longest.

        Also return the number of replies that it outlasts. This looks only at the likeliest
        lines, and so proves nothing.
        """
        outlasted = 0
        with self.clock.limit():
            for replies in range(sight + 1):
                width = width_at(replies)
                lasting = (m for m in moves if not self.loses_within(position, m, replies, width))
                if (first := next(lasting, None)) is None:
                    break
                moves, outlasted = moves[moves.index(first) :], replies
        return moves, outlasted

    def by_playouts(self, position: Position, moves: Iterable[Move]) -> list[Move] | None:
        """Sort defences by how often they hold in quick games, if this solver plays such."""
        return None

    def pairs_after(self, position: Position, move: Move) -> Pairs:
        """Find pairs with which the mover then stops every line, if that would win."""
        return ()

    def equivalents(self, position: Position, move: Move) -> list[Move]:
        """List this move's mirror images on a symmetrical board, to vary the play."""
        sources = self.rules.grid.symmetries
        cells = position.cells
        return [
            Move(image[move.square], move.mark, None if move.origin is None else image[move.origin])
            for image in (sources[:1] if self.repeats else sources)
            if all(cells[source] == cell for source, cell in zip(image, cells, strict=True))
        ]

    def ending(self, position: Position, move: Move) -> str | None:
        """Return the game's result if this move ends it, by a line, a full board or a repetition.

        Return None if the game goes on.
        """
        after = self.rules.play(position, move)
        outcome = self.rules.outcome(after, move)
        if outcome:
            return outcome.result
        return DRAW if after in self.repeats else None

    def result_after(self, position: Position, move: Move) -> str | None:
        return self.ending(position, move) or self.solve(self.rules.play(position, move)).result

    def loses_within(
        self, position: Position, move: Move, replies: int, width: int | None = None
    ) -> bool:
        """Tell whether the opponent wins after this move, in at most so many replies."""
        if result := self.ending(position, move):
            return worth(result, position.side) < 0
        after = self.rules.play(position, move)
        return replies > 0 and self.win_within(after, replies, width) is not None
