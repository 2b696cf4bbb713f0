"""Questions from someone who studies a game: a hint, every move's value, a whole review."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..game import Game
from ..rules import Move, worth
from .clock import Cancelled, Clock
from .explain import explain
from .players import expert, quickest, solver_for
from .solver import Solver, Verdict

NODE_ROUNDS = (100, 1000, 10_000, 1_000_000)  # easy moves are answered before hard ones
QUICK_NODES = 200
# These are in units of the time for one position.
TIME_FOR_ALL_MOVES = 5
TIME_FOR_A_REVIEW = 15


class Advice(NamedTuple):
    verdict: Verdict
    reason: str


class Finding(NamedTuple):
    """What a review knows about the position after `ply` moves."""

    ply: int
    result: str | None
    better: Advice | None = None  # set if the move that led here is proven to be a mistake
    final: bool = True
    ends_game: bool = False


def advice(game: Game, verdict: Verdict) -> Advice:
    return Advice(verdict, verdict.plan or explain(game.rules, game.position, verdict.move))


def advise(game: Game, seconds: float, cancelled: Cancelled) -> Advice:
    solver = solver_for(game.rules, Clock(seconds, cancelled), game.drawing_positions)
    return advice(game, expert(solver, game.position))


def rate_moves(game: Game, seconds: float, cancelled: Cancelled) -> Iterator[tuple[Move, str]]:
    """Each legal move with its result, as it is proven."""
    clock = Clock(seconds * TIME_FOR_ALL_MOVES, cancelled)
    solver = solver_for(game.rules, clock, game.drawing_positions)
    unproven = game.rules.moves(game.position)
    for nodes in NODE_ROUNDS:
        for move in list(unproven):
            with clock.limit(seconds, nodes):
                if result := solver.result_after(game.position, move):
                    unproven.remove(move)
                    yield move, result
            if not clock.seconds_left:
                return


def review(game: Game, seconds: float, cancelled: Cancelled) -> Iterator[Finding]:
    """First what is quick to prove; then a final finding for every position, in order."""
    clock = Clock(seconds * TIME_FOR_A_REVIEW, cancelled)
    game, last, ending = game.copy(), game.ply, game.outcome
    results: list[str | None] = [*[None] * last, ending.result if ending else None]
    verdicts: dict[int, Verdict] = {}

    def solver_at(ply: int) -> Solver:
        game.go_to(ply)
        return solver_for(game.rules, clock, game.drawing_positions)

    def try_to_prove(ply: int, seconds: float, nodes: float = math.inf) -> None:
        if results[ply] is None:
            with clock.limit(seconds, nodes):
                verdicts[ply] = solver_at(ply).solve(game.position)
                results[ply] = verdicts[ply].result

    with clock.limit(clock.seconds_left / 3):
        for ply in range(last, -1, -1):
            try_to_prove(ply, seconds, QUICK_NODES)
            yield Finding(ply, results[ply], final=False)
            clock.tick()

    for ply in range(last + 1):
        if clock.seconds_left:
            try_to_prove(ply, min(seconds, clock.seconds_left / (results[ply:].count(None) or 1)))
        before, after, mover = results[ply - 1], results[ply], (ply - 1) % 2
        better = None
        if ply and before and after and worth(after, mover) < worth(before, mover):
            solver, verdict = solver_at(ply - 1), verdicts[ply - 1]
            if worth(before, mover) > 0:
                verdict = quickest(solver, game.position, verdict)
            better = advice(game, verdict)
        yield Finding(ply, after, better, ends_game=ply == last and ending is not None)
