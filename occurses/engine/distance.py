"""How quick a proven win is, and the line of best play.

A search of limited width lets the winner try only its best few moves, but still tries every
defence. So a win that it finds is proven, and lowers `at_most`. Only a search of full width can
show that there is no win, and raise `at_least`.
"""

from ..rules import SIDES, Move, Position
from .solver import Analysis, Solver
from .targets import targets_of

CHEAP_DEPTH = 3  # A full search for a win of so many moves is always quick.
NARROW_WIDTHS, DEEPEST_NARROW = (1, 2, 3), 9
SHARE_FOR_NARROW = 0.25  # of the time that is left
WIDTHS = (5, 12)  # tried just before the full width
EVER_WIDER = (2, *WIDTHS, None)  # A win that is known to exist is sought at these widths in turn.
GROWTH = 8  # Ruling out one move more takes at least so many times as long.


class QuickestWinSearch:
    """The search for closer bounds on a win. They hold wherever the clock stops it."""

    def __init__(self, solver: Solver, position: Position, proven: Analysis) -> None:
        self._solver, self._position = solver, position
        self._winning = proven.result == SIDES[position.side]
        self.found = proven

    def close_in(self, deepest: int) -> Analysis:
        """Narrow the bounds, looking for wins of at most this length."""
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
        """Search for a win of this length, unless the bounds already answer that."""
        found, solver = self.found, self._solver
        if not (found.at_least or 0) <= depth < (found.at_most or 0):
            return
        ask = solver.win_within if self._winning else solver.escape
        move = ask(self._position, depth, width)
        # The winner has found a winning move, or the loser has found no escape.
        if self._winning == (move is not None):
            found = found._replace(at_most=depth, line=(move,) if move else found.line)
        elif width is None:
            found = found._replace(at_least=depth + 1, line=(move,) if move else found.line)
        self.found = found


def settle(solver: Solver, position: Position, winner: str, moves: int) -> Analysis:
    """Find whether this side wins within so many moves.

    If it does, the analysis has `at_most`, and if it does not, `at_least`. It has neither if time
    ran out.
    """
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
    """Play the quickest attack within the plan against the longest defence, from the first move.

    Where the distance is not exact, the moves only seem quickest and longest. This may raise
    OutOfTime.
    """
    line, moves_left = [found.move], found.at_most or 0
    counted = targets_of(solver.rules).of(found.plan) if found.plan else 0
    while not solver.ending(position, line[-1]):
        if SIDES[position.side] == found.result:
            moves_left -= 1
        position = solver.rules.play(position, line[-1])
        if SIDES[position.side] == found.result:
            with solver.counting(counted):
                line.append(_quickest_attack(solver, position, moves_left, found.is_exact))
        else:
            line.append(_longest_defence(solver, position, moves_left, found.is_exact))
    return tuple(line)


def _quickest_attack(solver: Solver, position: Position, moves_left: int, is_exact: bool) -> Move:
    for width in EVER_WIDER:
        for depth in [moves_left] if is_exact else range(1, moves_left + 1):
            if move := solver.win_within(position, depth, width):
                return move
    raise AssertionError("a proven win was not found again")


def _longest_defence(solver: Solver, position: Position, moves_left: int, is_exact: bool) -> Move:
    for replies in range(moves_left - 1, 0, -1):
        if move := solver.escape(position, replies, None if is_exact else 2):
            return move
    return _last_stand(solver, position)


def _last_stand(solver: Solver, position: Position) -> Move:
    """Choose a move where every move loses at once. A block shows best why that is so."""
    threat = solver.win_within(Position(position.cells, 1 - position.side), 1)
    moves = [move for move in solver.rules.moves(position) if not solver.ending(position, move)]
    blocks = [move for move in moves if threat and move.square == threat.square]
    return (blocks or moves or solver.candidates(position))[0]
