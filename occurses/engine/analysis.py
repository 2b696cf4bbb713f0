"""Questions from someone who studies a game: a hint, every move's value, a whole review."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game import Game
from ..rules import Move
from .clock import Cancelled, Clock
from .explain import explain
from .players import expert, solver_for
from .solver import Verdict, worth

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


def advise(game: Game, seconds: float, cancelled: Cancelled) -> Advice:
    solver = solver_for(game.rules, Clock(seconds, cancelled), game.drawing_positions)
    verdict = expert(solver, game.position)
    return Advice(verdict, explain(game.rules, game.position, verdict.move))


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
    game = game.copy()
    results: list[str | None] = [None] * (game.ply + 1)

    def prove(ply: int) -> str | None:
        game.go_to(ply)
        if game.outcome:
            return game.outcome.result
        solver = solver_for(game.rules, clock, game.drawing_positions)
        return solver.solve(game.position).result

    with clock.limit(clock.seconds_left / 3):
        for ply in reversed(range(len(results))):
            with clock.limit(seconds, QUICK_NODES):
                results[ply] = prove(ply)
            yield Finding(ply, results[ply], final=False)
            clock.tick()

    for ply in range(len(results)):
        if results[ply] is None and clock.seconds_left:
            with clock.limit(min(seconds, clock.seconds_left / results[ply:].count(None))):
                results[ply] = prove(ply)
        before, after, better = ply and results[ply - 1], results[ply], None
        if before and after:
            game.go_to(ply - 1)
            if worth(after, game.position.side) < worth(before, game.position.side):
                # The proof was found within `seconds`; the margin is for a busy machine.
                advice = advise(game, 2 * seconds, cancelled)
                better = advice if advice.verdict.result else None
        yield Finding(ply, after, better)
