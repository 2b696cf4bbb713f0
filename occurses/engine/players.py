"""The four levels of play."""

import math
from collections.abc import Callable
from random import Random

from ..rules import SIDES, Move, Position, Rules, worth
from .clock import Clock
from .duel_solver import DuelSolver
from .graph_solver import GraphSolver
from .order_solver import SURE_DEPTH, OrderSolver
from .solver import Solver, Verdict

SOLVERS: dict[str, Callable[[Rules, Clock, frozenset[Position]], Solver]] = {
    "order": OrderSolver,
    "duel": DuelSolver,
    "graph": GraphSolver,
}

# How far a level may happen to see on a move, and how far it strays from the most promising.
# With sight 0 it will not lose by its own hand, and with -1 it sees nothing at all.
AMATEURS = {"easy": ((-1, -1, -1, 1), 15), "medium": ((1,), 4), "hard": ((2, 2, 4), 1)}
NODES_FOR_AN_AMATEUR = 600

# Positions that expert may search to improve on a move, once the result is settled.
NODES_TO_HURRY = 1000
NODES_TO_DELAY = 1000
NODES_TO_TRAP = 2500


def solver_for(rules: Rules, clock: Clock, drawing: frozenset[Position] = frozenset()) -> Solver:
    return SOLVERS[rules.solver](rules, clock, drawing)


def choose(level: str, solver: Solver, position: Position, random: Random) -> Move:
    if level == "expert":
        move = expert(solver, position, random).move
    else:
        sights, spread = AMATEURS[level]
        with solver.clock.limit(nodes=NODES_FOR_AN_AMATEUR):
            move = _amateur(solver, position, random, random.choice(sights), spread)
    return random.choice(solver.equivalents(position, move))


def _amateur(solver: Solver, position: Position, random: Random, sight: int, spread: float) -> Move:
    """See `sight` moves ahead, and otherwise play about the `spread`-th most promising move."""
    moves = solver.shuffled(position, random, spread)
    with solver.clock.limit(nodes=NODES_FOR_AN_AMATEUR / 2):
        for moves_to_win in range(1, sight + 1):
            if move := solver.win_within(position, moves_to_win):
                return move
    return _longest_lasting(solver, position, moves, sight)[0][0]


def expert(solver: Solver, position: Position, random: Random | None = None) -> Verdict:
    verdict = solver.solve(position)
    if verdict.result == SIDES[position.side]:
        return quickest(solver, position, verdict)
    moves = solver.shuffled(position, random, 0) if random else solver.candidates(position)
    if verdict.result is None:
        # The search may have been stopped before it saw even one move ahead.
        move = _longest_lasting(solver, position, [verdict.move, *moves], 1)[0][0]
    elif worth(verdict.result, position.side) < 0:
        move = _most_stubborn(solver, position, moves)
    else:
        move = _trickiest_draw(solver, position, [*moves, verdict.move], verdict)
    return verdict._replace(move=move)


def quickest(solver: Solver, position: Position, verdict: Verdict) -> Verdict:
    # A sure win is traded only for one that is sure again after the next move.
    limit = SURE_DEPTH + 1 if verdict.sure else len(position.cells)
    with solver.clock.limit(nodes=NODES_TO_HURRY):
        for length in range(1, min(limit + 1, verdict.moves_to_win or limit + 1)):
            if move := solver.win_within(position, length):
                return verdict._replace(move=move, moves_to_win=length, plan="")
    return verdict


def _longest_lasting(
    solver: Solver, position: Position, moves: list[Move], sight: int
) -> tuple[list[Move], int]:
    """Drop moves from the front until one lasts longest. Also: the replies that it outlasts."""
    outlasted = -1
    with solver.clock.limit():
        for replies in range(sight + 1):
            lasting = (
                index
                for index, move in enumerate(moves)
                if not solver.loses_within(position, move, replies)
            )
            if (first := next(lasting, None)) is None:
                break
            moves, outlasted = moves[first:], replies
    return moves, outlasted


def _most_stubborn(solver: Solver, position: Position, moves: list[Move]) -> Move:
    """In a lost position: the longest way, and among those the fewest ways."""
    with solver.clock.limit(nodes=NODES_TO_DELAY):
        moves, outlasted = _longest_lasting(solver, position, moves, len(position.cells))
    best, fewest = moves[0], math.inf
    with solver.clock.limit(nodes=NODES_TO_TRAP):
        for move in moves:
            if solver.ending(position, move) or solver.loses_within(position, move, outlasted):
                continue
            after = solver.rules.play(position, move)
            ways = _count_ways(solver, after, solver.rules.moves(after), 1, fewest)
            if ways < fewest:
                best, fewest = move, ways
    return best


def _trickiest_draw(solver: Solver, position: Position, moves: list[Move], drawn: Verdict) -> Move:
    """The draw where the least share of the opponent's plausible replies also draws."""
    best, least = drawn.move, math.inf
    with solver.clock.limit(nodes=NODES_TO_TRAP):
        for move in moves:
            if solver.ending(position, move) or solver.result_after(position, move) != drawn.result:
                continue
            after = solver.rules.play(position, move)
            replies = [r for r in solver.rules.moves(after) if not solver.loses_within(after, r, 1)]
            share = _count_ways(solver, after, replies, 0, math.inf) / len(replies)
            if share < least:
                best, least = move, share
    return best


def _count_ways(
    solver: Solver, position: Position, moves: list[Move], wanted: int, enough: float
) -> int:
    """How many of the moves are worth `wanted` to the side to move, counting up to `enough`."""
    ways = 0
    for move in moves:
        result = solver.result_after(position, move)
        solver.clock.tick()  # also ends the count if that result came too late
        ways += result is None or worth(result, position.side) >= wanted
        if ways >= enough:
            break
    return ways
