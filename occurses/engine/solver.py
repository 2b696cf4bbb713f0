"""What a search for one kind of game must answer. Only the engine itself asks."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..rules import DRAW, Move, Position, Rules, worth
from .clock import Clock
from .targets import Five

TINY_BOARD = 9  # squares
Pairs = tuple[tuple[int, ...], ...]
Plan = tuple[Five, ...]
EVERY_TARGET = -1


def width_at(depth: int) -> int | None:
    """For a quick look: beyond two moves it follows only the likeliest two at each turn."""
    return None if depth <= 2 else 2


class Analysis(NamedTuple):
    """What is proven of a position. Distances are in the winner's own moves."""

    result: str | None  # with best play; None when it is not proven
    line: tuple[Move, ...] = ()  # best play; it runs to the end where the distance is exact
    at_least: int | None = None
    at_most: int | None = None
    pairs: Pairs = ()  # of squares, with which the side to move then stops every line
    plan: Plan = ()  # the fives that the win rests on, the fullest first
    by_ends: bool = False  # whether Order's win was proven by its paired ends

    @property
    def move(self) -> Move:
        """It keeps a proven win or draw, and is otherwise the best try."""
        return self.line[0]

    @property
    def is_exact(self) -> bool:
        return self.at_most is not None and self.at_least == self.at_most


class Solver(ABC):
    """A search with its memory. Every position given to it is unfinished."""

    ranks_moves = True  # whether `candidates` are in any telling order
    has_plans = False  # whether it heeds `counting`, and gives a `proof`

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clock = Clock()
        self.repeats: frozenset[Position] = frozenset()  # each would draw if it came up again
        self._counted = EVERY_TARGET

    def prepare(self, clock: Clock, repeats: frozenset[Position]) -> None:
        self.clock, self.repeats = clock, repeats

    @abstractmethod
    def candidates(self, position: Position) -> list[Move]:
        """The moves worth a look, the most promising first. One of them is best."""

    @abstractmethod
    def solve(self, position: Position) -> Analysis:
        """Search until the result is proven or the clock stops. The bounds may be far apart."""

    @abstractmethod
    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        """The start of a win in at most so many moves of the side to move.

        With a `width` the winner tries only so many moves at each turn, so None proves nothing.
        May raise OutOfTime, but never for a win in one.
        """

    def escape(self, position: Position, replies: int, width: int | None = None) -> Move | None:
        """A move that the opponent cannot beat within so many replies."""
        moves = self.candidates(position)
        return next((m for m in moves if not self.loses_within(position, m, replies, width)), None)

    @contextmanager
    def counting(self, targets: int) -> Iterator[None]:
        """Meanwhile `win_within` and `proof` give the attacker no targets but these."""
        self._counted = targets or EVERY_TARGET
        try:
            yield
        finally:
            self._counted = EVERY_TARGET

    def proof(self, position: Position, replies: int, width: int | None = None) -> int:
        """The targets with which the opponent beats any move within so many replies, or 0."""
        return 0

    def longest_lasting(
        self, position: Position, moves: list[Move], sight: int
    ) -> tuple[list[Move], int]:
        """Drop moves from the front until one lasts longest, by the look of the likeliest lines.

        Also gives the number of replies that it outlasts.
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
        """The defences that hold most often in quick games first, if this solver can play such."""
        return None

    def pairs_after(self, position: Position, move: Move) -> Pairs:
        """Those with which the mover then stops every line, if that wins and can be done."""
        return ()

    def equivalents(self, position: Position, move: Move) -> list[Move]:
        """Moves that are just as good as this one, to vary the play."""
        sources = self.rules.grid.symmetries
        cells = position.cells
        return [
            Move(image[move.square], move.mark, None if move.origin is None else image[move.origin])
            for image in (sources[:1] if self.repeats else sources)
            if all(cells[source] == cell for source, cell in zip(image, cells, strict=True))
        ]

    def ending(self, position: Position, move: Move) -> str | None:
        """The result, if this move ends the game."""
        after = self.rules.play(position, move)
        outcome = self.rules.outcome(after, move)
        return outcome.result if outcome else DRAW if after in self.repeats else None

    def result_after(self, position: Position, move: Move) -> str | None:
        return self.ending(position, move) or self.solve(self.rules.play(position, move)).result

    def loses_within(
        self, position: Position, move: Move, replies: int, width: int | None = None
    ) -> bool:
        """Whether the opponent wins after this move, in at most so many replies."""
        if result := self.ending(position, move):
            return worth(result, position.side) < 0
        after = self.rules.play(position, move)
        return replies > 0 and self.win_within(after, replies, width) is not None
