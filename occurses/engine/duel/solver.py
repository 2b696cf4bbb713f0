"""The solver of m,n,k, which looks for short threats first, and then ever more widely.

Where that proves nothing, the look-ahead chooses the move.
"""

import math
from itertools import count
from random import Random
from typing import NamedTuple

from ...rules import DRAW, EMPTY, MARKS, SIDES, Move, Position, Rules
from ...tree import Repeats
from ..clock import Clock
from ..solver import Analysis, Solver
from ..targets import bits, targets_of
from .lookahead import LookAhead
from .search import DuelSearch


class SearchStage(NamedTuple):
    """One search in the sequence that `solve` goes through."""

    depth: float
    width: int | None
    forcing: bool  # whether the attacker tries only threats


class Win(NamedTuple):
    square: int
    at_most: int  # moves


RUN_OF_FOURS = SearchStage(math.inf, 0, forcing=True)  # With a width of 0, only chains are tried.
THREAT_STAGES = [SearchStage(depth, None, forcing=True) for depth in (2, 3, 4, 5, 7, 9)]
STAGES = [*THREAT_STAGES[:2], RUN_OF_FOURS, *THREAT_STAGES[2:]]
FULL_STAGES = [SearchStage(math.inf, width, forcing=False) for width in (1, 2, 4, None)]
SHARE_FOR_A_RUN = 0.4
MAX_EMPTY_FOR_FULL_SEARCH = 64  # With more, it would never end.

# Each share is of the time that is left. The first two are for the proofs before the look-ahead.
SHARE_FOR_THREATS = 0.2
SHARE_FOR_FULL_PROOFS = 0.8
SHARE_FOR_LOOKING_AHEAD = 0.95


def _is_small(position: Position) -> bool:
    """Tell whether so few squares are empty that a search of every move may end."""
    return position.cells.count(EMPTY) <= MAX_EMPTY_FOR_FULL_SEARCH


def _at_most(depth: float, empty: int) -> int:
    """Return the most moves that a win can take: `depth`, or fewer if the board fills first."""
    return int(min(depth, (empty.bit_count() + 1) // 2))


class DuelSolver(Solver):
    has_plans = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._targets = targets_of(rules)
        self._searches = [DuelSearch(self._targets, self.clock, side) for side in (0, 1)]

    def prepare(self, clock: Clock, repeats: Repeats) -> None:
        super().prepare(clock, repeats)
        for search in self._searches:
            search.clock = clock

    def candidates(self, position: Position) -> list[Move]:
        state, empty = self._targets.load(position.cells)
        grid, search = self.rules.grid, self._searches[position.side]
        squares = search.ranked(state, sorted(bits(empty), key=grid.distance_from_centre))
        # Whatever ends the game or stops its end comes first.
        urgent = search.gaps(state & self._targets.all, empty)
        squares.sort(key=lambda square: not urgent & (1 << square))
        return [Move(square, MARKS[position.side]) for square in squares]

    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        search = self._searches[position.side]
        search.narrow(width)
        square = search.attack(*self._load(position, position.side), moves)
        return None if square is None else Move(square, MARKS[position.side])

    def proof(self, position: Position, replies: int, width: int | None = None) -> int:
        """Return the targets that the opponent's win may use, or 0 if it has no win.

        This search does not note which it uses, so those are all that could be filled in time.
        """
        attacker = 1 - position.side
        search, (state, empty) = self._searches[attacker], self._load(position, attacker)
        search.narrow(width)
        near = sum(self._targets.by_need(state)[:replies]) & self._own(attacker)
        return near if search.wins_against_all(state, empty, replies) else 0

    def _own(self, side: int) -> int:
        lines = self._targets.line_count
        return ((1 << lines) - 1) << (side * lines)

    def _load(self, position: Position, attacker: int) -> tuple[int, int]:
        """Return the state and empty squares, without the attacker's targets that do not count."""
        targets = self._targets
        state, empty = targets.load(position.cells)
        counted = (self._counted & targets.all) | self._own(1 - attacker)
        return state & (counted * targets.every_need), empty

    def solve(self, position: Position) -> Analysis:
        return self._prove(position, self.candidates(position))

    def solve_or_guess(self, position: Position, random: Random | None) -> Analysis:
        """Return the proven result, or else the move that the look-ahead rates highest.

        The search for a proof runs before the look-ahead, and again in the time left after it.
        If it then proves that the chosen move loses, the next one is taken.
        """
        # On an empty board all moves look alike, and the centre gives the most chances.
        if position == self.rules.start:
            return self.solve(position)
        moves = self.candidates(position)
        with self.clock.share(SHARE_FOR_FULL_PROOFS if _is_small(position) else SHARE_FOR_THREATS):
            found = self._prove(position, moves)
        if found.result:
            return found
        open_moves = moves[moves.index(found.move) :]  # Those before it are proven to lose.
        with self.clock.share(SHARE_FOR_LOOKING_AHEAD):
            look_ahead = LookAhead(self.rules.grid, self.clock)
            squares = look_ahead.ranked(position, [move.square for move in open_moves], random)
        best = [Move(square, MARKS[position.side]) for square in squares]
        return self._prove(position, list(dict.fromkeys(best + open_moves + moves)))

    def _prove(self, position: Position, candidates: list[Move]) -> Analysis:
        """At each stage, look for a win, and then drop the first moves for as long as they lose.

        The last of FULL_STAGES tries everything, so a move that survives it is proven to draw.
        """
        side, targets = position.side, self._targets
        if move := self.win_within(position, 1):
            return Analysis(SIDES[side], (move,), 1, 1)
        state, empty = targets.load(position.cells)
        moves = list(candidates)
        guess, longest = moves[0], 0
        exact = _is_small(position) or not targets.live(state)
        with self.clock.limit():
            for stage in STAGES + FULL_STAGES if exact else STAGES:
                if win := self._win(side, state, empty, stage):
                    return Analysis(SIDES[side], (Move(win.square, MARKS[side]),), 1, win.at_most)
                while moves:
                    square = moves[0].square
                    after = targets.play(state, side * targets.area + square)
                    refutation = self._win(1 - side, after, empty ^ (1 << square), stage)
                    if refutation is None:
                        break
                    longest = max(longest, refutation.at_most)
                    del moves[0]
                if not moves:
                    return Analysis(SIDES[1 - side], (guess,), 1, longest)
                guess = moves[0]
            if exact:
                return Analysis(DRAW, (guess,))
        # A win that was proven a move ago may lie beyond the stage at which time ran out.
        if remembered := self._searches[side].remembered_win(state, empty):
            depth, square = remembered
            return Analysis(SIDES[side], (Move(square, MARKS[side]),), 1, _at_most(depth, empty))
        return Analysis(None, (moves[0],))

    def _win(self, side: int, state: int, empty: int, stage: SearchStage) -> Win | None:
        """Search one stage for a win of the side to move."""
        search = self._searches[side]
        search.narrow(stage.width, stage.forcing)
        square = None
        if stage is RUN_OF_FOURS:
            with self.clock.share(SHARE_FOR_A_RUN):  # A crowded board has too many runs to try.
                square = search.attack(state, empty, stage.depth)
                if square is not None:  # Then find the shortest run, if there is time.
                    for moves in count(1):
                        if (quickest := search.attack(state, empty, moves)) is not None:
                            return Win(quickest, moves)
        else:
            square = search.attack(state, empty, stage.depth)
        return None if square is None else Win(square, _at_most(stage.depth, empty))
