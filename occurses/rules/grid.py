"""The geometry of a board: its lines and its runs.

Squares are numbered in reading order, so any straight stretch of them is a range.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, product

from .values import MARKS

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))


def read(cells: str, squares: range) -> str:
    return cells[squares.start : squares.stop : squares.step]


class Grid:
    def __init__(self, columns: int, rows: int, length: int) -> None:
        self.columns = columns
        self.rows = rows
        self.length = length
        self.area = columns * rows
        # A track is a whole row, column or diagonal with room for a line.
        self.tracks = [track for track in dict.fromkeys(self._tracks()) if len(track) >= length]
        self._tracks_through: list[list[range]] = [[] for _ in range(self.area)]
        for track in self.tracks:
            for square in track:
                self._tracks_through[square].append(track)
        self._full_lines = [mark * length for mark in MARKS]

    def _tracks(self) -> Iterator[range]:
        for (dx, dy), square in product(DIRECTIONS, range(self.area)):
            x, y = self.point(square)
            if not self.contains(x - dx, y - dy):
                count = 1
                while self.contains(x + count * dx, y + count * dy):
                    count += 1
                step = max(1, dy * self.columns + dx)
                yield range(square, square + count * step, step)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows

    def square(self, x: int, y: int) -> int:
        return y * self.columns + x

    def point(self, square: int) -> tuple[int, int]:
        return square % self.columns, square // self.columns

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """One step across and down, from a square towards another."""
        (x, y), (to_x, to_y) = self.point(start), self.point(end)
        return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)

    def label(self, square: int) -> str:
        return "{} {}".format(*self.point(square))

    def split(self, cells: str) -> list[str]:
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
        """Unbroken runs of `length` marks or more; `through` limits the search to one square."""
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
