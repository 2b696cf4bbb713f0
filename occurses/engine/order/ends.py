"""Order's own pairs: the two empty ends of a track through the centre.

Order can answer a mark on one end with the other mark on the other end, so Chaos gains no time
there. Four equal marks between unlike ends are as good as five, since one end matches them. All
that this costs Order are the targets that cross those two squares.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..targets import Targets, bits


class Ends(NamedTuple):
    """The two end squares of one row, column or diagonal of six."""

    first: int
    last: int
    squares: int  # both squares, as a set
    crosses: int  # the track's two X targets, which are called twins
    noughts: int  # its two O targets
    between: int  # all four of those
    crossing: int  # the other targets that touch them


@lru_cache(maxsize=4)
def ends_of(targets: Targets) -> list[Ends]:
    """List the ends of the tracks that have their middles in the centre. No two share a square."""
    found = []
    for line, (one, other) in enumerate(pairwise(targets.squares[: targets.line_count])):
        if (one & other).bit_count() == targets.length - 1:  # The two lines make up one track.
            first, last = bits(one ^ other)
            crosses, noughts = 0b11 << line, 0b11 << (line + targets.line_count)
            between = crosses | noughts
            crossing = (targets.touches[first] | targets.touches[last]) & ~between
            found.append(Ends(first, last, one ^ other, crosses, noughts, between, crossing))
    inner = [targets.squares[next(bits(e.crosses))] & ~e.squares for e in found]
    border = sum({1 << square for ends in found for square in bits(ends.squares)})
    return [ends for ends, middle in zip(found, inner, strict=True) if not middle & border]


@lru_cache(maxsize=4)
def spoiling_ends(targets: Targets) -> list[int]:
    """For each target, return the moves on ends that kill it, or whose answers do.

    Only ends that it crosses count. Between its own ends, it or its twin always survives.
    """
    moves, area = [0] * targets.count, targets.area
    for ends in ends_of(targets):
        for one, other in ((ends.first, ends.last + area), (ends.first + area, ends.last)):
            for target in bits((targets.kills[one] | targets.kills[other]) & ends.crossing):
                moves[target] |= (1 << one) | (1 << other)
    return moves


def open_ends(every: list[Ends], live: int, empty: int) -> list[Ends]:
    """List the ends that are both empty, and that have a live target between them."""
    return [ends for ends in every if empty & ends.squares == ends.squares and live & ends.between]


def filled(targets: Targets, paired: Sequence[Ends], state: int, empty: int) -> tuple[int, int]:
    """Return the state and empty squares of the smaller game in which these ends are filled.

    Each pair gets an X and an O, and the targets that cross them are dropped. A win there is a real
    win. Order answers any move on an end, and either way round one twin of each mark is left. If
    Chaos never marks the ends, a four between them is open, and wins too.
    """
    for ends in paired:
        state &= ~(ends.crossing * targets.every_need)
        state = targets.play(targets.play(state, ends.first), ends.last + targets.area)
        empty ^= ends.squares
    return state, empty


def with_twins(proof: int, paired: Sequence[Ends]) -> int:
    """Add the twin of each target in a proof, since Chaos chooses which of them is left."""
    for ends in paired:
        if proof & ends.crosses:
            proof |= ends.crosses
        if proof & ends.noughts:
            proof |= ends.noughts
    return proof


def spares_ends(proof: int, paired: Sequence[Ends]) -> bool:
    """Tell whether a proof lets Order answer every one of these ends."""
    return bool(paired) and not any(proof & ends.crossing for ends in paired)
