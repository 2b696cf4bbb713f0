"""The search for a defence by pairs of squares.

A defender who has a pair of empty squares on a line stops that line for good: when one is marked,
the defender spoils the line on the other. Giving every line a pair of its own is a bipartite
matching. Sets of squares and of lines are integers, with a bit for each. `x & -x` is the lowest bit
of a set, and `x & (x - 1)` is true if the set has two or more.
"""

from itertools import combinations

from .targets import Targets, bits, mask_of

# A group is the lines that one pair can serve. It is a plain list, which is the quickest to make.
Group = list[int]
SHARED, TOUCHED, LINES = range(3)  # their shared empty squares, all that they touch, and the lines


def unpaired(targets: Targets, lines: int, empty: int) -> tuple[int, int]:
    """Return the lines that pairs cannot stop, and their empty squares.

    Every other line gets a pair of squares that none of these lines touches. So play on those pairs
    cannot change these lines, and the search may leave the other lines out.
    """
    groups = _groups(targets, lines, empty)
    kept = taken = 0
    while (crowded := _crowded_squares(groups, taken)) is not None:
        # A group with no pair of its own outside the crowded squares is given up. All that it
        # touches is then closed to the others, and the matching is tried again.
        rest = []
        for group in groups:
            room = group[SHARED] & ~crowded
            if room & (room - 1):
                rest.append(group)
            else:
                taken |= group[TOUCHED]
                kept |= group[LINES]
        groups = rest
    return kept, taken & empty


def pairs(targets: Targets, lines: int, empty: int) -> list[tuple[int, ...]]:
    """Find a defence by pairs: two empty squares on each of these lines, none in two pairs.

    The list is empty if there is no such defence. The squares of each pair are as close together as
    the rest allow, which makes it easier to see and to remember.
    """
    groups = _groups(targets, lines, empty)
    if _crowded_squares(groups, 0) is not None:
        return []
    found: list[tuple[int, ...]] = []
    taken = 0
    while groups:
        choices = combinations(bits(groups.pop()[SHARED] & ~taken), 2)
        for pair in sorted(choices, key=lambda pair: pair[1] - pair[0]):
            if _crowded_squares(groups, taken | mask_of(pair)) is None:
                found.append(pair)
                taken |= mask_of(pair)
                break
    return sorted(found)


def _groups(targets: Targets, lines: int, empty: int) -> list[Group]:
    """Group the lines that can share a pair. Those of one track are numbered in sequence."""
    groups: list[Group] = []
    shared = 0
    while lines:
        bit = lines & -lines
        lines ^= bit
        line = bit.bit_length() - 1
        gaps = targets.squares[line] & empty
        shared &= gaps
        if shared & (shared - 1):
            group = groups[-1]
            group[SHARED] = shared
            group[TOUCHED] |= targets.reach[line]
            group[LINES] |= bit
        else:
            shared = gaps
            groups.append([gaps, targets.reach[line], bit])
    return groups


def _crowded_squares(groups: list[Group], taken: int) -> int | None:
    """Try to give every group two squares that are not taken.

    Return None if that succeeds. Otherwise return the squares that too many groups want.
    """
    choices_of_owner: dict[int, int] = {}  # for each square given out, all that its group could use
    free = ~taken
    for choices, _, _ in groups:
        for _ in range(2):
            if spare := choices & free:
                square = spare & -spare
                choices_of_owner[square] = choices
            else:
                square, seen = _make_room(choices, choices_of_owner, free, taken)
                if not square:
                    return seen
            free ^= square
    return None


def _make_room(
    choices: int, choices_of_owner: dict[int, int], free: int, seen: int
) -> tuple[int, int]:
    """Take one of these squares from an owner who can move to another, by an augmenting path.

    Return the free square that this uses up, or 0, and the squares that were looked at.
    """
    if spare := choices & free:
        choices_of_owner[spare & -spare] = choices
        return spare & -spare, seen
    owned = choices & ~seen
    seen |= choices
    while owned:
        square = owned & -owned
        owned ^= square
        used, seen = _make_room(choices_of_owner[square], choices_of_owner, free, seen)
        if used:
            choices_of_owner[square] = choices
            return used, seen
    return 0, seen
