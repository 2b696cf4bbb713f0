"""Lines as bits.

A target is a line together with the mark that would fill it. A set of targets is an integer:
the X targets in the low bits, the O targets above them. A `state` stacks such sets by the marks
that each live target still needs, those needing one at the bottom, so that a move is two masks
and a shift. A move is a number too: its square, plus the board's area if the mark is O.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules import EMPTY, MARKS, Move, Rules


class Five(NamedTuple):
    """A target, for those who do not count in bits. In m,n,k it has another length."""

    line: range
    mark: str


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(squares: Sequence[int]) -> int:
    return sum(1 << square for square in squares)


class Targets:
    def __init__(self, area: int, spoilers: Mapping[range, Sequence[int]]) -> None:
        """`spoilers` maps each line to the squares off it that must not take its mark."""
        self.area = area
        self.length = len(next(iter(spoilers)))
        self.line_count = len(spoilers)
        self.count = 2 * self.line_count
        self.all = (1 << self.count) - 1
        self.every_need = sum(1 << need * self.count for need in range(self.length))

        self._fives = [Five(line, mark) for mark in MARKS for line in spoilers]
        self.squares = [mask_of(line) for line in spoilers] * 2  # by target
        self.reach = [mask_of([*line, *beyond]) for line, beyond in spoilers.items()]
        # By target: the moves that bring it nearer.
        self.fillers = [
            squares << area * (target >= self.line_count)
            for target, squares in enumerate(self.squares)
        ]
        self.killers = [0] * self.count  # by target: the moves that kill it
        self.helps = [0] * (2 * area)  # by move: the targets that it brings nearer
        self.kills = [0] * (2 * area)
        for mark in (0, 1):
            own, other = mark * area, (1 - mark) * area
            for target, (line, beyond) in enumerate(spoilers.items(), mark * self.line_count):
                for square in line:
                    self.helps[own + square] |= 1 << target
                for move in [other + square for square in line] + [own + end for end in beyond]:
                    self.kills[move] |= 1 << target
                    self.killers[target] |= 1 << move
        self.touches = [self.kills[square] | self.kills[area + square] for square in range(area)]

        self._sinks = [helped * self.every_need for helped in self.helps]
        self._stays = [
            (self.all & ~(helped | killed)) * self.every_need
            for helped, killed in zip(self.helps, self.kills, strict=True)
        ]

    def play(self, state: int, move: int) -> int:
        return state & self._stays[move] | (state & self._sinks[move]) >> self.count

    def load(self, cells: str) -> tuple[int, int]:
        """The state of a board, and its empty squares."""
        state = self.all << (self.length - 1) * self.count
        empty = 0
        for square, cell in enumerate(cells):
            if cell == EMPTY:
                empty |= 1 << square
            else:
                state = self.play(state, square + self.area * MARKS.index(cell))
        return state, empty

    def by_need(self, state: int) -> list[int]:
        """The targets that need one more mark, two more, and so on."""
        return [state >> need * self.count & self.all for need in range(self.length)]

    def live(self, state: int) -> int:
        return sum(self.by_need(state))

    def lines(self, targets: int) -> int:
        """The lines of these targets, whatever their marks."""
        return (targets | targets >> self.line_count) & self.all >> self.line_count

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
