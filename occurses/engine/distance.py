"""How quick a proven win is: bounds from both sides, and the line of best play."""

from ..rules import SIDES, Move, Position
from .solver import Analysis, Solver
from .targets import targets_of

CHEAP_DEPTH = 3
NARROW_WIDTHS, DEEPEST_NARROW = (1, 2, 3), 9
SHARE_FOR_NARROW = 0.25
WIDTHS = (5, 12)
GROWTH = 8  # ruling out one move more takes at least so many times as long


class Distance:
    """The bounds close in as the search goes on, and hold wherever the clock stops it."""

    def __init__(self, solver: Solver, position: Position, proven: Analysis) -> None:
        self._solver, self._position = solver, position
        self._winning = proven.result == SIDES[position.side]
        self.found = proven

    def close_in(self, deepest: int) -> Analysis:
        """Look no further than wins of this length."""
        clock = self._solver.clock
        with clock.limit():
            for depth in range(1, min(CHEAP_DEPTH, deepest) + 1):
                self._try(depth, None)
            with clock.share(SHARE_FOR_NARROW):
                for width in NARROW_WIDTHS:
                    for depth in range(CHEAP_DEPTH + 1, min(DEEPEST_NARROW, deepest) + 1):
                        self._try(depth, width)
            last_took = 0.0
            for depth in range(CHEAP_DEPTH + 1, deepest + 1):
                if depth > CHEAP_DEPTH + 1:
                    for width in WIDTHS:
                        self._try(depth, width)
                if last_took * GROWTH > clock.seconds_left:
                    break
                start = clock.seconds_spent
                self._try(depth, None)
                last_took = clock.seconds_spent - start
        return self.found

    def _try(self, depth: int, width: int | None) -> None:
        found, solver = self.found, self._solver
        if not (found.at_least or 0) <= depth < (found.at_most or 0):
            return
        ask = solver.win_within if self._winning else solver.escape
        move = ask(self._position, depth, width)
        if self._winning == (move is not None):
            found = found._replace(at_most=depth, line=(move,) if move else found.line)
        elif width is None:
            found = found._replace(at_least=depth + 1, line=(move,) if move else found.line)
        self.found = found


def settle(solver: Solver, position: Position, winner: str, moves: int) -> Analysis:
    """Whether this side wins within so many moves. One bound says which, or none for no time."""
    winning = winner == SIDES[position.side]
    ask = solver.win_within if winning else solver.escape
    with solver.clock.limit():
        for width in (2, None):
            move = ask(position, moves, width)
            line = (move,) if move else ()
            if winning == (move is not None):
                return Analysis(winner, line, at_most=moves)
        return Analysis(None, line, at_least=moves + 1)
    return Analysis(None)


def best_line(solver: Solver, position: Position, found: Analysis) -> tuple[Move, ...]:
    """From its move on, the quickest attack of its plan against the longest defence.

    Where the distance is not exact, they only look so. May raise OutOfTime.
    """
    line, moves_left = [found.move], found.at_most or 0
    counted = targets_of(solver.rules).of(found.plan) if found.plan else 0
    while not solver.ending(position, line[-1]):
        moves_left -= SIDES[position.side] == found.result
        position = solver.rules.play(position, line[-1])
        if SIDES[position.side] == found.result:
            depths = [moves_left] if found.is_exact else range(1, moves_left + 1)
            tries = ((depth, width) for width in (2, *WIDTHS, None) for depth in depths)
            with solver.counting(counted):
                wins = (solver.win_within(position, *each) for each in tries)
                line.append(next(filter(None, wins)))
        else:
            width = None if found.is_exact else 2
            escapes = (solver.escape(position, n, width) for n in range(moves_left - 1, 0, -1))
            line.append(next(filter(None, escapes), None) or _last_stand(solver, position))
    return tuple(line)


def _last_stand(solver: Solver, position: Position) -> Move:
    """All is lost, but a block shows why: there is a second threat, or the block makes one."""
    threat = solver.win_within(Position(position.cells, 1 - position.side), 1)
    moves = [move for move in solver.rules.moves(position) if not solver.ending(position, move)]
    blocks = [move for move in moves if threat and move.square == threat.square]
    return next(iter(blocks or moves), None) or solver.candidates(position)[0]
