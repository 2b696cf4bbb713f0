"""What the players, hints, reviews and puzzles may ask of a search."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from ..rules import DRAW, Move, Position, Rules, worth
from .clock import Clock

TINY_BOARD = 9  # squares


class Verdict(NamedTuple):
    result: str | None  # with best play; None when it is not proven
    move: Move  # keeps a proven win or draw, and is the best guess otherwise
    moves_to_win: int | None = None  # at most this many, where the search has counted
    sure: bool = False  # the win can be played out with no time on the clock
    plan: str = ""  # the point of the move, where the board does not show it


class Solver(ABC):
    """A search with its memory. Every position given to it is unfinished."""

    def __init__(self, rules: Rules, clock: Clock, drawing: frozenset[Position]) -> None:
        self.rules = rules
        self.clock = clock
        self.drawing = drawing  # positions that would draw by repetition

    @abstractmethod
    def candidates(self, position: Position) -> list[Move]:
        """The moves worth a look, the most promising first. One of them is best."""

    @abstractmethod
    def solve(self, position: Position) -> Verdict:
        """Search until the result is proven or the clock stops."""

    @abstractmethod
    def win_within(self, position: Position, moves: int) -> Move | None:
        """The start of a win in at most so many moves of the side to move.

        May raise OutOfTime, but never for a win in one.
        """

    def shuffled(self, position: Position, random: Random, spread: float) -> list[Move]:
        """The candidates, each pushed back by about `spread` places."""
        moves = self.candidates(position)
        if self.rules.grid.area <= TINY_BOARD:  # here a good eye alone would be perfect play
            return random.sample(moves, len(moves))
        places = {move: at + spread * random.expovariate(0.5) for at, move in enumerate(moves)}
        return sorted(moves, key=places.__getitem__)

    def equivalents(self, position: Position, move: Move) -> list[Move]:
        """Moves that are just as good as this one, to vary the play."""
        sources = self.rules.grid.symmetries
        cells = position.cells
        return [
            Move(image[move.square], move.mark, None if move.origin is None else image[move.origin])
            for image in (sources[:1] if self.drawing else sources)
            if all(cells[source] == cell for source, cell in zip(image, cells, strict=True))
        ]

    def ending(self, position: Position, move: Move) -> str | None:
        """The result, if this move ends the game."""
        after = self.rules.play(position, move)
        outcome = self.rules.outcome(after, move)
        return outcome.result if outcome else DRAW if after in self.drawing else None

    def result_after(self, position: Position, move: Move) -> str | None:
        return self.ending(position, move) or self.solve(self.rules.play(position, move)).result

    def loses_within(self, position: Position, move: Move, replies: int) -> bool:
        """Whether the opponent wins after this move, in at most so many replies."""
        if result := self.ending(position, move):
            return worth(result, position.side) < 0
        return replies > 0 and bool(self.win_within(self.rules.play(position, move), replies))
