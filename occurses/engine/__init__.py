"""The computer's knowledge. The rest of the program uses only this file.

`Engine.analyse` gives proven facts about a position, and `Engine.choose` plays at a level.
docs/engine.md teaches the ideas.
"""

from random import Random
from typing import NamedTuple

from ..rules import DRAW, SIDES, Move, Position, Rules
from ..tree import Repeats
from .analysis import AnalysisScope, analyse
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
from .traps import TougherDefence, tougher_defence
from .verdict import Verdict, plan_as_text, verdict_of

__all__ = [
    "Analysis",
    "AnalysisScope",
    "Cancelled",
    "Clock",
    "Engine",
    "Five",
    "Pairs",
    "Plan",
    "TougherDefence",
    "Verdict",
    "plan_as_text",
    "strategy_moves",
    "verdict_of",
]

SOLVERS: dict[str, type[Solver]] = {"graph": GraphSolver, "duel": DuelSolver, "order": OrderSolver}
OVERTIME = 3  # seconds to find a proven win again
NODES_FOR_A_THREAT = 600  # A node is one position that a search visits.


class ProvenWin(NamedTuple):
    """What expert knew after its last move."""

    position: Position
    moves_left: int


class Engine:
    """The analyser and player of one game.

    It remembers what it has searched, so only one thread at a time may use it.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._new_solver = SOLVERS[rules.solver]
        self._solver = self._new_solver(rules)
        self._proven_win: ProvenWin | None = None

    def analyse(
        self,
        position: Position,
        clock: Clock,
        scope: AnalysisScope = AnalysisScope.LINE,
        repeats: Repeats = frozenset(),
    ) -> Analysis:
        """Prove what the scope asks for, as far as the clock allows."""
        if outcome := self.rules.outcome(position):
            distance = 0 if outcome.runs and outcome.result != DRAW else None
            return Analysis(outcome.result, (), distance, distance)
        self._solver.prepare(clock, repeats)
        return analyse(self._solver, position, scope)

    def settle(
        self, position: Position, winner: str, moves: int, clock: Clock, repeats: Repeats
    ) -> Analysis:
        """Find whether this side wins within so many moves, without proving the result."""
        self._solver.prepare(clock, repeats)
        return settle(self._solver, position, winner, moves)

    def defence(
        self, position: Position, move: Move, cancelled: Cancelled
    ) -> tuple[Analysis | None, Pairs]:
        """Return the threat that a move breaks, and the pairs that it leaves, if there are any."""
        solver = self._solver
        solver.prepare(Clock(cancelled=cancelled, nodes=NODES_FOR_A_THREAT), frozenset())
        return threat_broken(solver, position, move), solver.pairs_after(position, move)

    def tougher_defence(
        self, position: Position, played: Move, clock: Clock, repeats: Repeats
    ) -> TougherDefence | None:
        """Find a move that is proven to leave clearly fewer winning replies than the played one."""
        self._solver.prepare(clock, repeats)
        return tougher_defence(self._solver, position, played)

    def choose(
        self,
        level: str,
        position: Position,
        clock: Clock,
        random: Random,
        repeats: Repeats = frozenset(),
    ) -> Move:
        if level in AMATEURS:
            solver = self._new_solver(self.rules)  # An amateur gets no help from earlier searches.
            solver.prepare(clock, repeats)
            move = amateur_move(solver, position, AMATEURS[level], random)
            return random.choice(solver.equivalents(position, move))
        self._solver.prepare(clock, repeats)
        return forced_move(self._solver, position) or self._expert_move(position, random)

    def _expert_move(self, position: Position, random: Random) -> Move:
        solver = self._solver
        found = analyse(solver, position, AnalysisScope.MOVE, random)
        if found.result is None:
            found = self._find_win_again(position) or found
        move = random.choice(solver.equivalents(position, found.move))
        self._proven_win = None
        is_win = found.result == SIDES[position.side]
        if is_win and found.at_most and found.at_most <= DEEPEST_NARROW:
            self._proven_win = ProvenWin(self.rules.play(position, move), found.at_most - 1)
        return move

    def _find_win_again(self, position: Position) -> Analysis | None:
        """Search on in overtime for a win that was proven a move ago, so that it is not lost."""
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
