"""The levels below expert, and the moves that expert makes without thought."""

from itertools import islice
from random import Random
from typing import NamedTuple

from ..rules import EMPTY, SIDES, Move, Position
from .solver import TINY_BOARD, Solver, width_at

NODES_FOR_AN_AMATEUR = 600
TINY_SIGHTS = (1, 2, 3, 4)  # On a tiny board, seeing further would be perfect play.
NODES_TO_FIND_A_FORCED_MOVE = 100


class Amateur(NamedTuple):
    """A level that sees only so far, and strays from the most promising move.

    Its sight for a move is the number of the opponent's replies that it checks. With 0 it only
    avoids losing by its own move, and with -1 it checks nothing. A side that wins by lasting, as
    Chaos does, uses its whole sight. Any other side sees half as far.
    """

    sights: tuple[int, ...]  # One of these is drawn for each move.
    first_sight: int  # for its first move on a tiny board, which a person would know by heart
    spread: float  # about how many places it strays down the list of moves
    spoiler_spread: float  # the same for a side that wins by lasting, where a slip costs more


AMATEURS = {
    "easy": Amateur((-1, -1, -1, 1), first_sight=-1, spread=30, spoiler_spread=30),
    "medium": Amateur((1,), first_sight=1, spread=6, spoiler_spread=1.4),
    "hard": Amateur((4, 6, 6), first_sight=5, spread=2, spoiler_spread=0.2),
}


def amateur_move(solver: Solver, position: Position, level: Amateur, random: Random) -> Move:
    """Take a win that is within reach. Otherwise take the first move that seems to last longest."""
    rules, moves = solver.rules, solver.candidates(position)
    sight = random.choice(level.sights)
    reach = (sight + 1) // 2  # the length of the longest win that it looks for
    if rules.grid.area <= TINY_BOARD:
        random.shuffle(moves)  # Here a good order of moves alone would be perfect play.
        first_move = position.cells.count(EMPTY) + 1 >= len(position.cells)
        reach = min(sight, random.choice(TINY_SIGHTS))
        sight = level.first_sight if first_move else reach
    else:
        spoils = rules.full_board_result() == SIDES[position.side]
        sight = sight if spoils else reach
        rate = 1 / (level.spoiler_spread if spoils else level.spread)
        places = {move: rank + random.expovariate(rate) for rank, move in enumerate(moves)}
        moves.sort(key=lambda move: places[move])
    with solver.clock.limit(nodes=NODES_FOR_AN_AMATEUR / 2):
        for moves_to_win in range(1, reach + 1):
            if move := solver.win_within(position, moves_to_win, width_at(moves_to_win)):
                return move
    with solver.clock.limit(nodes=NODES_FOR_AN_AMATEUR):
        moves, _ = solver.longest_lasting(position, moves, sight)
    return moves[0]


def forced_move(solver: Solver, position: Position) -> Move | None:
    """Find a win in one, or the only move that does not soon lose, if there is either."""
    if move := solver.win_within(position, 1):
        return move
    moves = solver.candidates(position)
    with solver.clock.limit(nodes=NODES_TO_FIND_A_FORCED_MOVE):
        for replies in (1, 2, 3):
            safe = (move for move in moves if not solver.loses_within(position, move, replies))
            if len(first_two := list(islice(safe, 2))) == 1:
                return first_two[0]
    return None
