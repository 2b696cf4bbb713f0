"""Order's own pairs: the two empty ends of a row, column or diagonal through the centre.

Order can answer a mark on one end with the other mark on the other, so four between them are as
good as five. All that this costs are the lines which cross those two squares.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..targets import Targets, bits


class Ends(NamedTuple):
    first: int
    last: int
    squares: int  # both, as a mask
    crosses: int  # the two X targets between them, which are twins
    noughts: int
    between: int  # all four
    crossing: int  # the other targets that touch them


@lru_cache(maxsize=4)
def ends_of(targets: Targets) -> list[Ends]:
    """No two share a square."""
    found = []
    for line, (one, other) in enumerate(pairwise(targets.squares[: targets.line_count])):
        if (one & other).bit_count() == targets.length - 1:
            first, last = bits(one ^ other)
            crosses, noughts = 3 << line, 3 << line + targets.line_count
            between = crosses | noughts
            crossing = (targets.touches[first] | targets.touches[last]) & ~between
            found.append(Ends(first, last, one ^ other, crosses, noughts, between, crossing))
    inner = [targets.squares[next(bits(e.crosses))] & ~e.squares for e in found]
    border = sum({1 << square for ends in found for square in bits(ends.squares)})
    return [ends for ends, middle in zip(found, inner, strict=True) if not middle & border]


@lru_cache(maxsize=4)
def spoiling_ends(targets: Targets) -> list[int]:
    """By target: the moves on ends that cross it and kill it, or whose answers do."""
    moves, area = [0] * targets.count, targets.area
    for ends in ends_of(targets):
        for one, other in ((ends.first, ends.last + area), (ends.first + area, ends.last)):
            for target in bits((targets.kills[one] | targets.kills[other]) & ends.crossing):
                moves[target] |= 1 << one | 1 << other
    return moves


def open_ends(every: list[Ends], live: int, empty: int) -> list[Ends]:
    return [ends for ends in every if empty & ends.squares == ends.squares and live & ends.between]


def filled(targets: Targets, paired: Sequence[Ends], state: int, empty: int) -> tuple[int, int]:
    """As if these held an X and an O. That game is much smaller, and its wins are real."""
    for ends in paired:
        state &= ~(ends.crossing * targets.every_need)
        state = targets.play(targets.play(state, ends.first), ends.last + targets.area)
        empty ^= ends.squares
    return state, empty


def with_twins(proof: int, paired: Sequence[Ends]) -> int:
    """A win that answers an end needs both fives, since Chaos chooses which one is left."""
    for ends in paired:
        if proof & ends.crosses:
            proof |= ends.crosses
        if proof & ends.noughts:
            proof |= ends.noughts
    return proof


def spares_ends(proof: int, paired: Sequence[Ends]) -> bool:
    """Whether a win lets Order answer every one of these ends."""
    return bool(paired) and not any(proof & ends.crossing for ends in paired)
