"""The plan of a win: the targets of its proof, less those that it can spare.

A target is dropped only after the win has been proven again without it. So a plan is always sound,
though with too little time it is not the smallest.
"""

from collections import defaultdict

from ..rules import SIDES, Move, Position
from .distance import EVER_WIDER, best_line
from .solver import Analysis, Plan, Solver
from .targets import bits, targets_of

LONGEST_PLAN = 9  # moves
LONGEST_THREAT = 5  # moves
MOST_LINES = 9  # A plan with more rows, columns and diagonals is not given.
NODES_FOR_A_TRY = 400


def with_plan(solver: Solver, position: Position, found: Analysis) -> Analysis:
    """Add a plan to the analysis. If it has many lines, try other moves that win as quickly."""

    def size(each: Analysis) -> int:
        return len({(solver.rules.grid.track_of(line), mark) for line, mark in each.plan})

    found, moves = found._replace(plan=plan_of(solver, position, found)), found.at_most or 0
    if found.result != SIDES[position.side] or size(found) <= moves + 1:
        return found
    for move in solver.candidates(position):
        other = found._replace(line=(move,), plan=())
        with solver.clock.limit(nodes=NODES_FOR_A_TRY):
            if solver.proof(solver.rules.play(position, move), moves - 1):
                other = other._replace(plan=plan_of(solver, position, other))
        if 0 < size(other) <= moves + 1:
            return other
        if not solver.clock.seconds_left:
            break
    return found


def plan_of(solver: Solver, position: Position, found: Analysis) -> Plan:
    """Find fives with which alone the win is as quick, and starts with the same move.

    The plan is empty if the win is long or rests on many lines, or if there was no time.
    """
    if not (solver.has_plans and found.at_most and found.at_most <= LONGEST_PLAN):
        return ()
    targets = targets_of(solver.rules)
    if found.result != SIDES[position.side]:
        return Trimming(solver, position, found.at_most).plan()
    if found.at_most > 1:
        return Trimming(solver, solver.rules.play(position, found.move), found.at_most - 1).plan()
    state, _ = targets.load(position.cells)
    completed = state & targets.helps[targets.number(found.move)]
    return (targets.five(next(bits(completed))),)


class Trimming:
    """A search that drops the targets which a win can do without. The loser is to move."""

    def __init__(self, solver: Solver, position: Position, replies: int) -> None:
        self._solver, self._position, self._replies = solver, position, replies
        self._targets = targets = targets_of(solver.rules)
        state, _ = targets.load(position.cells)
        # The live targets, each as a set of one, with the fullest first.
        self._fives = [1 << target for each in targets.by_need(state) for target in bits(each)]
        tracks: defaultdict[tuple[range, str], int] = defaultdict(int)
        for five in self._fives:
            line, mark = targets.five(five.bit_length() - 1)
            tracks[solver.rules.grid.track_of(line), mark] |= five
        self._lines = list(tracks.values())  # the same targets, in a set for each track and mark

    def plan(self) -> Plan:
        """Drop whole rows, columns and diagonals first, and then single fives."""
        kept = 0
        with self._solver.clock.limit():
            kept = self._without(self._lines, self._proof(self._targets.all))
        if sum(bool(line & kept) for line in self._lines) > MOST_LINES:
            return ()
        kept = self._without(self._fives, kept)
        return tuple(self._targets.five(t.bit_length() - 1) for t in self._fives if t & kept)

    def _proof(self, counted: int) -> int:
        """Prove the win with only these targets, and return those that it used, or 0."""
        with self._solver.counting(counted):
            for width in EVER_WIDER:
                if proof := self._solver.proof(self._position, self._replies, width):
                    return proof & counted
        return 0

    def _try(self, counted: int) -> int:
        with self._solver.clock.limit(nodes=NODES_FOR_A_TRY):
            return self._proof(counted) if counted else 0
        return 0

    def _without(self, parts: list[int], kept: int) -> int:
        """Shrink a plan by dropping the parts that the win does not need, and return what is left.

        `kept` and each part are sets of targets. If the parts cannot all go at once, each half of
        them is tried in the same way, the later half first.
        """
        parts = [part for part in parts if part & kept]
        if parts and (proof := self._try(kept & ~sum(parts))):
            return proof
        if half := len(parts) // 2:
            return self._without(parts[:half], self._without(parts[half:], kept))
        return kept


def threat_broken(solver: Solver, position: Position, move: Move) -> Analysis | None:
    """Find the quick win that the opponent would have after a pass, if this move breaks its plan.

    Its line runs to the end, if time allows. A win in one needs no search, and is left out.
    """
    passed = Position(position.cells, 1 - position.side)
    if not solver.has_plans or solver.win_within(passed, 1):
        return None
    with solver.clock.limit():
        for moves in range(2, LONGEST_THREAT + 1):
            if first := solver.win_within(passed, moves, 2):
                threat = Analysis(SIDES[passed.side], (first,), 2, moves)
                plan = plan_of(solver, passed, threat)
                with solver.counting(targets_of(solver.rules).of(plan)):
                    holds = not plan or solver.loses_within(position, move, moves)
                return None if holds else _played_out(solver, passed, threat._replace(plan=plan))
    return None


def _played_out(solver: Solver, position: Position, win: Analysis) -> Analysis:
    """Extend a win's first move to a whole line of play, or leave it if time runs out."""
    with solver.clock.limit():
        return win._replace(line=best_line(solver, position, win))
    return win
