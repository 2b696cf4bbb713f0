"""Order's own pairs: the two empty ends of a row, column or diagonal of six.

Order can answer a mark on one end with the other mark on the other, so four between them are as
good as five. The game is then played as if the ends already held an X and an O, without the lines
that cross them. That game is much smaller, and Order's wins in it are real.
"""

from itertools import pairwise
from typing import NamedTuple

from ..targets import Targets, bits


class Ends(NamedTuple):
    first: int
    last: int
    squares: int  # both, as a mask
    crosses: int  # the two X targets between them
    noughts: int
    crossing: int  # the other targets that touch them, at every need


def ends_of(targets: Targets) -> list[Ends]:
    """Those of the tracks through the centre. No two share a square."""
    found = []
    for line, (one, other) in enumerate(pairwise(targets.squares[: targets.line_count])):
        if (one & other).bit_count() == targets.length - 1:
            first, last = bits(one ^ other)
            crosses, noughts = 3 << line, 3 << line + targets.line_count
            crossing = (targets.touches[first] | targets.touches[last]) & ~(crosses | noughts)
            found.append(Ends(first, last, one ^ other, crosses, noughts, crossing))
    inner = [targets.squares[next(bits(e.crosses))] & ~e.squares for e in found]
    border = sum({1 << square for ends in found for square in bits(ends.squares)})
    return [
        ends._replace(crossing=ends.crossing * targets.every_need)
        for ends, between in zip(found, inner, strict=True)
        if not between & border
    ]
