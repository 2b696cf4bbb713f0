"""The geometry of a board: its lines, its runs and its symmetries.

Squares are numbered in reading order, so any straight stretch of them is a `range`.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, product

from .values import MARKS, Position

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))  # Each is a step across and a step down.


def read(cells: str, squares: range) -> str:
    """Return the part of a board that lies on these squares."""
    return cells[squares.start : squares.stop : squares.step]


class Symmetry(Enum):
    """The ways in which a board can be turned or mirrored without changing the game."""

    NONE = auto()
    LEFT_RIGHT = auto()  # only the mirror image, as in a game with gravity
    FULL = auto()  # every turn and reflection that fits the board


class Grid:
    """A board of so many columns and rows, on which a line has `length` squares."""

    def __init__(self, columns: int, rows: int, length: int, symmetry: Symmetry) -> None:
        self.columns = columns
        self.rows = rows
        self.length = length
        self.area = columns * rows
        self._symmetry = symmetry
        # A track is a whole row, column or diagonal with room for a line.
        self.tracks = [track for track in dict.fromkeys(self._tracks()) if len(track) >= length]
        self._tracks_through: list[list[range]] = [[] for _ in range(self.area)]
        for track in self.tracks:
            for square in track:
                self._tracks_through[square].append(track)
        self._full_lines = [mark * length for mark in MARKS]

    def _tracks(self) -> Iterator[range]:
        """Yield every row, column and diagonal of the board, however short."""
        for (dx, dy), square in product(DIRECTIONS, range(self.area)):
            x, y = self.point(square)
            if not self.contains(x - dx, y - dy):
                count = 1
                while self.contains(x + count * dx, y + count * dy):
                    count += 1
                step = max(1, dy * self.columns + dx)  # It would be 0 on a board of one column.
                yield range(square, square + count * step, step)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows

    def square(self, x: int, y: int) -> int:
        return y * self.columns + x

    def point(self, square: int) -> tuple[int, int]:
        return square % self.columns, square // self.columns

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """Return the step across and the step down that lead from one square towards another."""
        (x, y), (to_x, to_y) = self.point(start), self.point(end)
        return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)

    def label(self, square: int) -> str:
        """Name a square by its column and row, as in "1 2"."""
        return "{} {}".format(*self.point(square))

    def distance_from_centre(self, square: int) -> float:
        x, y = self.point(square)
        return abs(x - (self.columns - 1) / 2) + abs(y - (self.rows - 1) / 2)

    def track_of(self, line: range) -> range:
        """Return the whole row, column or diagonal that a line lies on."""
        return next(track for track in self.tracks if line[0] in track and line[-1] in track)

    def split(self, cells: str) -> list[str]:
        """Cut a board into its rows."""
        return [cells[start : start + self.columns] for start in range(0, self.area, self.columns)]

    @cached_property
    def lines(self) -> dict[range, tuple[int, ...]]:
        """Every stretch of `length` squares, with the squares just beyond its ends."""
        lines = {}
        for track in self.tracks:
            for start in range(len(track) - self.length + 1):
                ends = (start - 1, start + self.length)
                beyond = tuple(track[end] for end in ends if 0 <= end < len(track))
                lines[track[start : start + self.length]] = beyond
        return lines

    def runs(self, cells: str, through: int | None = None) -> list[range]:
        """List the unbroken runs of `length` marks or more, or just those through one square."""
        runs = []
        crosses, noughts = self._full_lines
        for track in self.tracks if through is None else self._tracks_through[through]:
            text = read(cells, track)
            if crosses in text or noughts in text:
                start = 0
                for cell, group in groupby(text):
                    count = len(list(group))
                    if cell in MARKS and count >= self.length:
                        runs.append(track[start : start + count])
                    start += count
        return runs

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        """The turns and reflections that the game allows, starting with the one that does nothing.

        Each says, for every square of the new board, which square of the old one it shows.
        """
        found, is_full = [], self._symmetry is Symmetry.FULL
        swaps = (False, True) if is_full and self.columns == self.rows else (False,)
        x_flips = (False,) if self._symmetry is Symmetry.NONE else (False, True)
        y_flips = (False, True) if is_full else (False,)
        for swap, flip_x, flip_y in product(swaps, x_flips, y_flips):
            sources = []
            for x, y in map(self.point, range(self.area)):
                x = self.columns - 1 - x if flip_x else x
                y = self.rows - 1 - y if flip_y else y
                sources.append(self.square(y, x) if swap else self.square(x, y))
            found.append(tuple(sources))
        return found

    def images(self, cells: str) -> set[str]:
        """Return every board that turning or reflecting this one makes, and the board itself."""
        return {"".join([cells[source] for source in sources]) for sources in self.symmetries}

    def canonical(self, position: Position) -> Position:
        """Return the one position that stands for this one and all its images."""
        return Position(min(self.images(position.cells)), position.side)
