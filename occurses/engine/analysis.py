"""The order of work on a position: its result, its distance, the move and the line.

The distance of a win is the number of moves that the winner needs.
"""

from enum import Enum, auto
from random import Random

from ..rules import DRAW, SIDES, Move, Position
from .distance import CHEAP_DEPTH, QuickestWinSearch, best_line
from .plan import with_plan
from .solver import LIKELY_DEPTH, Analysis, Solver, width_at
from .traps import hardest

NODES_FOR_A_STEP = 150  # for each move of a line whose distance is not exact
OPEN_LINE_LENGTH = 6  # Such a line is cut off after so many moves.


class AnalysisScope(Enum):
    """How much of an analysis is wanted."""

    RESULT = auto()  # the result, and a move that keeps it
    DISTANCE = auto()  # also the closest bounds on the distance
    MOVE = auto()  # the best move to play; a lost side spends its time on traps
    LINE = auto()  # the closest bounds, the line of best play and the plan


def analyse(
    solver: Solver, position: Position, scope: AnalysisScope, random: Random | None = None
) -> Analysis:
    """Analyse an unfinished position. `random` chooses among moves that are about as good.

    Each block below gets a share of the time that is left. If that runs out, the block ends early,
    and what was known before it still holds.
    """
    if scope is AnalysisScope.RESULT:
        return solver.solve(position)
    if scope is AnalysisScope.DISTANCE:
        found = solver.solve(position)
    else:
        found = solver.solve_or_guess(position, random)
    winning = found.result == SIDES[position.side]
    if found.at_most is not None and not found.is_exact:
        with solver.clock.share(0.9 if winning or scope is not AnalysisScope.MOVE else 0.1):
            found = QuickestWinSearch(solver, position, found).close_in(found.at_most)
    if not (winning or scope is AnalysisScope.DISTANCE):
        with solver.clock.share(0.6 if scope is AnalysisScope.LINE else 1):
            move = _best_try(solver, position, found, scope, random)
        if move != found.move:
            found = found._replace(line=(move,))
    if scope is not AnalysisScope.LINE:
        return found
    found = planned = _with_line(solver, position, found)
    with solver.clock.share(0.7):
        planned = with_plan(solver, position, found)
    with solver.clock.limit():
        if planned.plan:  # A plan is only given together with a line that keeps to it.
            return planned._replace(line=best_line(solver, position, planned))
    return found


def _best_try(
    solver: Solver, position: Position, found: Analysis, scope: AnalysisScope, random: Random | None
) -> Move:
    """Choose the move that gives the best chances, for a side that has no proven win.

    That is a safe move if nothing is proven, a trap in a draw, and the best defence in a loss.
    """
    moves = solver.candidates(position)
    if random and not solver.ranks_moves:
        random.shuffle(moves)
    if found.result is None:  # The search may have been stopped before it saw one move ahead.
        moves, _ = solver.longest_lasting(position, [found.move, *moves], sight=1)
        return moves[0]
    if found.result == DRAW:
        drawing = (move for move in moves if solver.result_after(position, move) == DRAW)
        traps = hardest(solver, position, drawing, hope=0)
        return traps[0] if traps else found.move
    return _best_defence(solver, position, found, scope, moves)


def _best_defence(
    solver: Solver, position: Position, found: Analysis, scope: AnalysisScope, moves: list[Move]
) -> Move:
    """Among the moves that put a proven loss off longest, choose the hardest to answer."""
    replies = (found.at_least or 1) - 1  # Some move is proven to survive so many.
    # The chosen move must do as well. In play, that is worth much time only for an exact distance.
    must_match = found.is_exact or scope is AnalysisScope.LINE
    cheap, likely = min(replies, CHEAP_DEPTH), 0
    if not found.is_exact:
        with solver.clock.share(0.3):
            moves, likely = solver.longest_lasting(position, moves, LIKELY_DEPTH)
    lasting = (
        move
        for move in moves
        if not solver.loses_within(position, move, cheap)
        and not solver.loses_within(position, move, likely, width_at(likely))
    )
    with solver.clock.share(0.5 if must_match and replies > cheap else 1):
        moves = hardest(solver, position, lasting, hope=1)
    with solver.clock.limit():
        for move in moves:
            if not (must_match and solver.loses_within(position, move, replies)):
                return move
    return found.move


def _with_line(solver: Solver, position: Position, found: Analysis) -> Analysis:
    """Extend the analysis's move to a line of play, to the end if the distance is exact."""
    if found.is_exact:
        with solver.clock.limit():
            if len(found.line) > 1:  # A small game's solver gives the whole line by itself.
                return found
            return found._replace(line=best_line(solver, position, found))
        # Time ran out. An exact distance is only claimed together with its line.
        return found._replace(at_least=(found.at_most or 1) - 1)
    line, seen = [found.move], {position}
    while found.result and len(line) < OPEN_LINE_LENGTH and not solver.ending(position, line[-1]):
        position = solver.rules.play(position, line[-1])
        if position in seen or not solver.clock.seconds_left:  # A repetition may end the game.
            break
        seen.add(position)
        with solver.clock.limit(nodes=NODES_FOR_A_STEP):
            step = solver.solve(position)
        if step.result is None:
            break
        with solver.clock.limit(nodes=NODES_FOR_A_STEP):
            step = QuickestWinSearch(solver, position, step).close_in(CHEAP_DEPTH)
        line.append(step.move)
    return found._replace(line=tuple(line))
