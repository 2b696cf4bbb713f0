"""A position packed into integers, so that the searches can make moves quickly.

A target is a line together with the mark that would fill it. It is live until a move kills it. A
set of targets is an integer, with the X targets in the low bits and the O targets above them.

A `state` stacks one such set for each number of marks that a live target may still need. Those that
need one are at the bottom. A move then shifts the targets that it helps down by one set, and clears
those that it kills.

A move is a number too: its square, plus the board's area if the mark is O.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules import EMPTY, MARKS, Move, Rules


class Five(NamedTuple):
    """A target in plain form, for use outside the searches.

    In m,n,k its line may have another length.
    """

    line: range
    mark: str


def bits(mask: int) -> Iterator[int]:
    """Yield the number of each bit that is set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(squares: Sequence[int]) -> int:
    return sum(1 << square for square in squares)


class Targets:
    """The tables that say what each move does to each target."""

    def __init__(self, area: int, spoilers: Mapping[range, Sequence[int]]) -> None:
        """Make the tables.

        `spoilers` maps each line to the squares off it that must not take its mark.
        """
        self.area = area
        self.length = len(next(iter(spoilers)))
        self.line_count = len(spoilers)
        self.count = 2 * self.line_count
        self.all = (1 << self.count) - 1
        # A set of targets times this is that set at every level of a state.
        self.every_need = sum(1 << (need * self.count) for need in range(self.length))

        self._fives = [Five(line, mark) for mark in MARKS for line in spoilers]
        self.squares = [mask_of(line) for line in spoilers] * 2  # by target: its squares
        # By line: its squares and its spoilers.
        self.reach = [mask_of([*line, *beyond]) for line, beyond in spoilers.items()]
        # By target: the moves that bring it nearer.
        self.fillers = [
            squares if target < self.line_count else squares << area
            for target, squares in enumerate(self.squares)
        ]
        self.killers = [0] * self.count  # by target: the moves that kill it
        self.helps = [0] * (2 * area)  # by move: the targets that it brings nearer
        self.kills = [0] * (2 * area)  # by move: the targets that it kills
        for mark in (0, 1):
            own, other = mark * area, (1 - mark) * area
            for target, (line, beyond) in enumerate(spoilers.items(), mark * self.line_count):
                for square in line:
                    self.helps[own + square] |= 1 << target
                for move in [other + square for square in line] + [own + end for end in beyond]:
                    self.kills[move] |= 1 << target
                    self.killers[target] |= 1 << move
        # By square: the targets that a mark there could change.
        self.touches = [self.kills[square] | self.kills[area + square] for square in range(area)]

        # By move: the bits of a state that sink by one level, and those that stay where they are.
        self._sinks = [helped * self.every_need for helped in self.helps]
        self._stays = [
            (self.all & ~(helped | killed)) * self.every_need
            for helped, killed in zip(self.helps, self.kills, strict=True)
        ]

    def play(self, state: int, move: int) -> int:
        """Return the state after a move. A target that it completes drops out unseen."""
        return (state & self._stays[move]) | ((state & self._sinks[move]) >> self.count)

    def load(self, cells: str) -> tuple[int, int]:
        """Return the state of a board, and the set of its empty squares."""
        state = self.all << ((self.length - 1) * self.count)
        empty = 0
        for square, cell in enumerate(cells):
            if cell == EMPTY:
                empty |= 1 << square
            else:
                state = self.play(state, square + self.area * MARKS.index(cell))
        return state, empty

    def by_need(self, state: int) -> list[int]:
        """List the sets of targets that need one more mark, two more, and so on."""
        return [(state >> (need * self.count)) & self.all for need in range(self.length)]

    def live(self, state: int) -> int:
        return sum(self.by_need(state))

    def lines(self, targets: int) -> int:
        """Return the set of lines that these targets lie on, whatever their marks."""
        return (targets | (targets >> self.line_count)) & (self.all >> self.line_count)

    def five(self, target: int) -> Five:
        return self._fives[target]

    def of(self, fives: Iterable[Five]) -> int:
        return sum(1 << self._fives.index(five) for five in fives)

    def number(self, move: Move) -> int:
        return move.square + self.area * MARKS.index(move.mark)

    def move(self, number: int) -> Move:
        return Move(number % self.area, MARKS[number // self.area])


@lru_cache(maxsize=4)
def targets_of(rules: Rules) -> Targets:
    return Targets(rules.grid.area, {line: rules.spoilers(line) for line in rules.grid.lines})
