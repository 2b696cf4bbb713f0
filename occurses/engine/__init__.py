"""The computer's knowledge, behind one door: `Engine.analyse` gives facts about a position.

`Engine.choose` is the same knowledge, played at a level. docs/engine.md teaches the ideas.
"""

from random import Random

from ..game import Node, Repeats
from ..rules import DRAW, MNK, SIDES, Move, OrderChaos, Position, Rules
from .analysis import Aim, analyse
from .clock import Cancelled, Clock
from .distance import DEEPEST_NARROW, settle
from .duel.solver import DuelSolver
from .graph import GraphSolver
from .levels import AMATEURS, amateur_move, forced_move
from .order.solver import OrderSolver
from .order.strategy import strategy_moves
from .plan import threat_broken
from .solver import Analysis, Pairs, Plan, Solver
from .targets import Five
from .verdict import Verdict, plan_as_text, verdict_of

__all__ = [
    "Aim",
    "Analysis",
    "Cancelled",
    "Clock",
    "Engine",
    "Five",
    "Pairs",
    "Plan",
    "Verdict",
    "plan_as_text",
    "strategy_moves",
    "verdict_of",
]

SOLVERS: dict[type[Rules], type[Solver]] = {OrderChaos: OrderSolver, MNK: DuelSolver}
OVERTIME = 3  # seconds
NODES_FOR_A_THREAT = 600


class Engine:
    """It remembers what it has searched, so it serves one thread at a time."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._new_solver = SOLVERS.get(type(rules), GraphSolver)
        self._solver = self._new_solver(rules)
        self._proven_win: tuple[Position, int] | None = None  # after expert's move; moves left

    def analyse(
        self, position: Position, clock: Clock, aim: Aim = Aim.LINE, repeats: Repeats = frozenset()
    ) -> Analysis:
        if outcome := self.rules.outcome(position):
            distance = 0 if outcome.runs and outcome.result != DRAW else None
            return Analysis(outcome.result, (), distance, distance)
        self._solver.prepare(clock, repeats)
        return analyse(self._solver, position, aim)

    def settle(
        self, position: Position, winner: str, moves: int, clock: Clock, repeats: Repeats
    ) -> Analysis:
        """Whether this side wins within so many moves, which needs no proof of the result."""
        self._solver.prepare(clock, repeats)
        return settle(self._solver, position, winner, moves)

    def defence(
        self, position: Position, move: Move, cancelled: Cancelled
    ) -> tuple[Analysis | None, Pairs]:
        """The threat that a move breaks, and the pairs that it leaves. Either may be missing."""
        solver = self._solver
        solver.prepare(Clock(cancelled=cancelled, nodes=NODES_FOR_A_THREAT), frozenset())
        return threat_broken(solver, position, move), solver.pairs_after(position, move)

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

    def reply(
        self, level: str, node: Node, seconds: float, seed: str, cancelled: Cancelled
    ) -> Move:
        """`choose`, for a caller that has loaded nothing of the engine's."""
        clock = Clock(seconds, cancelled)
        return self.choose(level, node.position, clock, Random(seed), node.repeats)

    def _expert_move(self, position: Position, random: Random) -> Move:
        solver = self._solver
        found = analyse(solver, position, Aim.MOVE, random)
        if found.result is None:
            found = self._find_win_again(position) or found
        move = random.choice(solver.equivalents(position, found.move))
        self._proven_win = None
        if (
            found.result == SIDES[position.side]
            and found.at_most
            and found.at_most <= DEEPEST_NARROW
        ):
            self._proven_win = (self.rules.play(position, move), found.at_most - 1)
        return move

    def _find_win_again(self, position: Position) -> Analysis | None:
        """A win that was found in time gets overtime on the next move, so as not to be lost."""
        if self._proven_win is None:
            return None
        solver, (before, moves) = self._solver, self._proven_win
        if all(self.rules.play(before, move) != position for move in self.rules.moves(before)):
            return None
        solver.prepare(Clock(OVERTIME, solver.clock.cancelled), solver.repeats)
        with solver.clock.limit():
            for width in (1, 2, 3, 5, 12, None):
                if move := solver.win_within(position, moves, width):
                    return Analysis(SIDES[position.side], (move,), 1, moves)
        return None
