"""The computer's knowledge, behind one door: `Engine.analyse` gives facts about a position.

`Engine.choose` is the same knowledge, played at a level. docs/engine.md teaches the ideas.
"""

from random import Random

from ..rules import DRAW, MNK, SIDES, Move, OrderChaos, Position, Rules
from .analysis import Aim, analyse
from .clock import Cancelled, Clock
from .distance import DEEPEST_NARROW
from .duel.solver import DuelSolver
from .graph import GraphSolver
from .levels import AMATEURS, amateur_move, forced_move
from .order.solver import OrderSolver
from .order.strategy import strategy_moves
from .solver import Analysis, Solver

__all__ = ["LEVELS", "Aim", "Analysis", "Cancelled", "Clock", "Engine", "strategy_moves"]

LEVELS = (*AMATEURS, "expert")
SOLVERS: dict[type[Rules], type[Solver]] = {OrderChaos: OrderSolver, MNK: DuelSolver}
SECONDS_TO_KEEP_A_PROMISE = 3
Repeats = frozenset[Position]  # positions that would draw the game if they came up again


class Engine:
    """It remembers what it has searched, so it serves one thread at a time."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._new_solver = SOLVERS.get(type(rules), GraphSolver)
        self._solver = self._new_solver(rules)
        self._promise: tuple[Position, int] | None = None  # expert's last move led here, to win

    def analyse(
        self, position: Position, clock: Clock, aim: Aim = Aim.LINE, repeats: Repeats = frozenset()
    ) -> Analysis:
        if outcome := self.rules.outcome(position):
            distance = 0 if outcome.runs and outcome.result != DRAW else None
            return Analysis(outcome.result, (), distance, distance)
        self._solver.prepare(clock, repeats)
        return analyse(self._solver, position, aim)

    def choose(
        self,
        level: str,
        position: Position,
        clock: Clock,
        random: Random,
        repeats: Repeats = frozenset(),
    ) -> Move:
        # An amateur gets no help from what was searched before.
        solver = self._new_solver(self.rules) if level in AMATEURS else self._solver
        solver.prepare(clock, repeats)
        if level in AMATEURS:
            move = amateur_move(solver, position, AMATEURS[level], random)
            return random.choice(solver.equivalents(position, move))
        return forced_move(solver, position) or self._expert_move(position, random)

    def _expert_move(self, position: Position, random: Random) -> Move:
        solver = self._solver
        found = analyse(solver, position, Aim.MOVE, random)
        if found.result is None:
            found = self._keep_promise(position) or found
        move = random.choice(solver.equivalents(position, found.move))
        self._promise = None
        if (
            found.result == SIDES[position.side]
            and found.at_most
            and found.at_most <= DEEPEST_NARROW
        ):
            self._promise = (self.rules.play(position, move), found.at_most - 1)
        return move

    def _keep_promise(self, position: Position) -> Analysis | None:
        """A win that was found in time gets overtime on the next move, so as not to be lost."""
        if self._promise is None:
            return None
        solver, (before, moves) = self._solver, self._promise
        if all(self.rules.play(before, move) != position for move in self.rules.moves(before)):
            return None
        solver.prepare(Clock(SECONDS_TO_KEEP_A_PROMISE, solver.clock.cancelled), solver.repeats)
        with solver.clock.limit():
            for width in (1, 2, 3, 5, 12, None):
                if move := solver.win_within(position, moves, width):
                    return Analysis(SIDES[position.side], (move,), 1, moves)
        return None
