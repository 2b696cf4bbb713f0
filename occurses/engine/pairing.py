"""Defence by pairs.

A defender who owns a pair of empty squares on a line stops it for good: when one is marked,
he spoils the other. Giving every line a pair of its own is a bipartite matching.
"""

from itertools import combinations

from .targets import Targets, bits, mask_of

# Lines that one pair can serve: their shared empty squares, all that they touch, the lines.
Group = list[int]


def unpaired(targets: Targets, lines: int, empty: int) -> tuple[int, int]:
    """The lines that matter, and their empty squares.

    Every other line gets a pair of squares that none of these lines touches.
    """
    groups = _groups(targets, lines, empty)
    kept = taken = 0
    while (crowded := _crowded_squares(groups, taken, {})) is not None:
        rest = []
        for group in groups:
            room = group[0] & ~crowded
            if room & (room - 1):
                rest.append(group)
            else:
                taken |= group[1]
                kept |= group[2]
        groups = rest
    return kept, taken & empty


def pairs(targets: Targets, lines: int, empty: int) -> list[tuple[int, ...]]:
    """Disjoint pairs of squares, one on each of these lines; or none if that cannot be.

    Each is as close together as the rest allow, which makes it easier to see and to remember.
    """
    groups = _groups(targets, lines, empty)
    if _crowded_squares(groups, 0, {}) is not None:
        return []
    found: list[tuple[int, ...]] = []
    taken = 0
    while groups:
        choices = combinations(bits(groups.pop()[0] & ~taken), 2)
        for pair in sorted(choices, key=lambda pair: pair[1] - pair[0]):
            if _crowded_squares(groups, taken | mask_of(pair), {}) is None:
                found.append(pair)
                taken |= mask_of(pair)
                break
    return sorted(found)


def _groups(targets: Targets, lines: int, empty: int) -> list[Group]:
    """Lines of one row, column or diagonal are numbered in sequence, and may share a pair."""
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
            group[0] = shared
            group[1] |= targets.reach[line]
            group[2] |= bit
        else:
            shared = gaps
            groups.append([gaps, targets.reach[line], bit])
    return groups


def _crowded_squares(
    groups: list[Group], taken: int, choices_of_owner: dict[int, int]
) -> int | None:
    """None if every group gets two squares; else those that too many of the groups want."""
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
    """Take a square whose owner can move on. Gives the free square used up, and those seen."""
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
