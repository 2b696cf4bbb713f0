"""Scores for the empty squares of an m,n,k board, which are updated after each move.

A square has two for each side. Its gain says how strong the lines through it would be with that
side's mark on it. Its threat counts the fours and fives that the mark would make.

Lines have their names from gomoku, whatever their length: a "five" is complete, a "four" lacks one
mark, and a "three" lacks two.

A side's gains are one large integer with a byte for each square, and so are its threats. Each is
the sum of a part for each track, which is a whole row, column or diagonal. A move changes only the
four tracks through it, and each such change is worked out once and then cached.
"""

from functools import lru_cache
from typing import NamedTuple

from ...rules import EMPTY, MARKS, Position
from ...rules.base import MAX_SIDE
from ...rules.grid import Grid
from ..targets import bits, mask_of

# What a mark gains in one direction. The key is the number of marks that its fullest lines would
# still lack, and the values are for one, two and more ways to fill them. So a three that is blocked
# at one end gains 10, and an open one 25 or 29. The sum of four directions must fit in a byte.
GAINS = {0: (63, 63, 63), 1: (34, 60, 60), 2: (10, 25, 29), 3: (0, 4, 7)}

# A square's threat is the number of fours that a mark there would make, plus this for each five.
THREAT_OF_A_FIVE = 0b0001_0000

# These pick out of all squares' threats those that make a five, a four, or two fours or more.
EVERY_SQUARE = int.from_bytes(b"\x01" * MAX_SIDE**2, "little")
FIVES = EVERY_SQUARE * 0b1111_0000
FOURS = EVERY_SQUARE * 0b0000_1111
DOUBLE_FOURS = EVERY_SQUARE * 0b0000_1110

CACHED_CHANGES = 10_000
OWN, OTHER = "+", "-"  # the marks of the side whose prospects are wanted, and of its opponent


class Prospects(NamedTuple):
    """A position as the look-ahead sees it. "Own" is the side to move.

    The marks are sets of squares, and the gains and threats have a byte for each square.
    """

    own_marks: int
    other_marks: int
    own_gains: int
    other_gains: int
    own_threats: int
    other_threats: int


def squares_in(threats: int) -> set[int]:
    """Return the squares whose byte is not zero."""
    return {bit // 8 for bit in bits(threats)}


@lru_cache(maxsize=CACHED_CHANGES)
def gain_and_threat(before: str, after: str, length: int) -> tuple[int, int]:
    """Judge a mark in one direction, from the cells within a line's reach on each side of it.

    For example, a mark between "..++" and "...-" makes an open three.
    """
    cells = before + OWN + after
    ways = set()  # for each line that the opponent has not blocked, its empty squares
    for start in range(len(cells) - length + 1):
        if OTHER not in cells[start : start + length]:
            ways.add(tuple(at for at in range(start, start + length) if cells[at] == EMPTY))
    lacking = min(map(len, ways), default=None)
    if lacking is None or lacking not in GAINS:
        return 0, 0
    count = sum(len(way) == lacking for way in ways)
    threats = {0: THREAT_OF_A_FIVE, 1: min(count, 2)}
    return GAINS[lacking][min(count, 3) - 1], threats.get(lacking, 0)


class ProspectTables:
    """A calculator of gains and threats on one grid, which caches its work for each track."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._masks = [mask_of(track) for track in grid.tracks]
        self._tracks_through: list[list[tuple[int, int]]] = [[] for _ in range(grid.area)]
        for track, mask in enumerate(self._masks):
            for square in bits(mask):
                self._tracks_through[square].append((track, mask))
        self._cached_part = lru_cache(CACHED_CHANGES)(self._part)
        self._cached_change = lru_cache(CACHED_CHANGES)(self._change)

    def load(self, position: Position) -> Prospects:
        own, other = (
            mask_of([square for square, cell in enumerate(position.cells) if cell == MARKS[side]])
            for side in (position.side, 1 - position.side)
        )
        own_gains = other_gains = own_threats = other_threats = 0
        for track, mask in enumerate(self._masks):
            gains, threats = self._cached_part(track, own & mask, other & mask)
            own_gains += gains
            own_threats += threats
            gains, threats = self._cached_part(track, other & mask, own & mask)
            other_gains += gains
            other_threats += threats
        return Prospects(own, other, own_gains, other_gains, own_threats, other_threats)

    def play(self, prospects: Prospects, square: int) -> Prospects:
        """Mark a square for the side to move, and return the new position.

        The turn passes, so the "own" and "other" fields change places.
        """
        own, other, own_gains, other_gains, own_threats, other_threats = prospects
        for track, mask in self._tracks_through[square]:
            change = self._cached_change(track, own & mask, other & mask, square)
            own_gains += change[0]
            own_threats += change[1]
            other_gains += change[2]
            other_threats += change[3]
        own |= 1 << square
        return Prospects(other, own, other_gains, own_gains, other_threats, own_threats)

    def _change(self, track: int, own: int, other: int, square: int) -> list[int]:
        """Work out how a move changes the scores on one track.

        Return the amounts to add to the mover's gains, the mover's threats, the opponent's gains
        and the opponent's threats.
        """
        part, marked = self._cached_part, own | (1 << square)
        before = part(track, own, other) + part(track, other, own)
        after = part(track, marked, other) + part(track, other, marked)
        return [new - old for old, new in zip(before, after, strict=True)]

    def _part(self, track: int, own: int, other: int) -> tuple[int, int]:
        """Return one side's gains and threats on a track, given the two sides' marks on it."""
        squares, length = self._grid.tracks[track], self._grid.length
        cells = "".join(
            [OWN if own >> at & 1 else OTHER if other >> at & 1 else EMPTY for at in squares]
        )
        gains, threats = bytearray(self._grid.area), bytearray(self._grid.area)
        for at, square in enumerate(squares):
            if cells[at] == EMPTY:
                before, after = cells[max(0, at - length + 1) : at], cells[at + 1 : at + length]
                gains[square], threats[square] = gain_and_threat(before, after, length)
        return int.from_bytes(gains, "little"), int.from_bytes(threats, "little")


@lru_cache(maxsize=1)
def tables_for(grid: Grid) -> ProspectTables:
    """Return one shared instance for a grid, so that several engines do not each fill a cache."""
    return ProspectTables(grid)
