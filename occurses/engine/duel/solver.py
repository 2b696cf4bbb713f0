"""The solver for m,n,k: short threats first, then an ever wider search."""

import math
from itertools import count

from ...rules import DRAW, MARKS, SIDES, Move, Position, Rules
from ..clock import Clock
from ..solver import Analysis, Solver
from ..targets import bits, targets_of
from .search import DuelSearch

Stage = tuple[float, int | None, bool]  # a depth, a width, and whether only threats are tried
RUN_OF_FOURS = (math.inf, 0, True)  # with a width of 0 nothing else is tried
THREAT_STAGES = [(depth, None, True) for depth in (2, 3, 4, 5, 7, 9)]
STAGES = [*THREAT_STAGES[:2], RUN_OF_FOURS, *THREAT_STAGES[2:]]
FULL_STAGES = [(math.inf, width, False) for width in (1, 2, 4, None)]  # the last is exact
SHARE_FOR_A_RUN = 0.4
MAX_EMPTY_FOR_FULL_SEARCH = 64  # beyond this it would never end


class DuelSolver(Solver):
    has_plans = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._targets = targets_of(rules)
        self._searches = [DuelSearch(self._targets, self.clock, side) for side in (0, 1)]

    def prepare(self, clock: Clock, repeats: frozenset[Position]) -> None:
        super().prepare(clock, repeats)
        for search in self._searches:
            search.clock = clock

    def candidates(self, position: Position) -> list[Move]:
        state, empty = self._targets.load(position.cells)
        grid, search = self.rules.grid, self._searches[position.side]
        squares = search.ranked(state, sorted(bits(empty), key=grid.distance_from_centre))
        # Whatever ends the game or stops its end comes first.
        urgent = search.gaps(state & self._targets.all, empty)
        squares.sort(key=lambda square: not urgent >> square & 1)
        return [Move(square, MARKS[position.side]) for square in squares]

    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        search = self._searches[position.side]
        search.narrow(width)
        square = search.attack(*self._load(position, position.side), moves)
        return None if square is None else Move(square, MARKS[position.side])

    def proof(self, position: Position, replies: int, width: int | None = None) -> int:
        """This search does not note what it uses, so that is all that could be filled in time."""
        attacker = 1 - position.side
        search, (state, empty) = self._searches[attacker], self._load(position, attacker)
        search.narrow(width)
        near = sum(self._targets.by_need(state)[:replies]) & self._own(attacker)
        return near if search.wins_against_all(state, empty, replies) else 0

    def _own(self, side: int) -> int:
        lines = self._targets.line_count
        return (1 << lines) - 1 << side * lines

    def _load(self, position: Position, attacker: int) -> tuple[int, int]:
        targets = self._targets
        state, empty = targets.load(position.cells)
        counted = self._counted & targets.all | self._own(1 - attacker)
        return state & counted * targets.every_need, empty

    def solve(self, position: Position) -> Analysis:
        side, targets = position.side, self._targets
        if move := self.win_within(position, 1):
            return Analysis(SIDES[side], (move,), 1, 1)
        state, empty = targets.load(position.cells)
        moves = self.candidates(position)
        guess, longest = moves[0], 0
        exact = empty.bit_count() <= MAX_EMPTY_FOR_FULL_SEARCH or not targets.live(state)
        with self.clock.limit():
            for stage in [*STAGES, *(FULL_STAGES if exact else [])]:
                if win := self._win(side, state, empty, stage):
                    return Analysis(SIDES[side], (Move(win[0], MARKS[side]),), 1, win[1])
                while moves:
                    square = moves[0].square
                    after = targets.play(state, side * targets.area + square)
                    if not (win := self._win(1 - side, after, empty ^ 1 << square, stage)):
                        break
                    longest = max(longest, win[1])
                    del moves[0]
                else:
                    return Analysis(SIDES[1 - side], (guess,), 1, longest)
                guess = moves[0]
            if exact:
                return Analysis(DRAW, (guess,))
        return Analysis(None, (moves[0],))

    def _win(self, side: int, state: int, empty: int, stage: Stage) -> tuple[int, int] | None:
        """The first square of a win for the side to move, and the most moves that it takes."""
        search, (depth, width, forcing) = self._searches[side], stage
        search.narrow(width, forcing)
        square, most = None, int(min(depth, (empty.bit_count() + 1) // 2))
        if stage != RUN_OF_FOURS:
            square = search.attack(state, empty, depth)
        else:
            with self.clock.share(SHARE_FOR_A_RUN):  # a crowded board has too many to try
                square = search.attack(state, empty, depth)
                for moves in count(1) if square is not None else ():
                    if (quickest := search.attack(state, empty, moves)) is not None:
                        return quickest, moves
        return None if square is None else (square, most)
