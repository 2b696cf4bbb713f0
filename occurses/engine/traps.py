"""This module finds the move that sets the hardest problem, for when no move wins.

It only chooses among moves with the same result, and proves nothing.
"""

import math
from collections.abc import Iterable

from ..rules import Move, Position, worth
from .solver import Solver

FADE = 0.75  # Each reply is so much less natural than the one ranked before it.
BLUNDER = 0.2  # Where replies have no ranks, one that loses at once has this weight.
REPLIES = 12
NODES_FOR_A_REPLY, NODES = 200, 3000


def hardest(solver: Solver, position: Position, moves: Iterable[Move], hope: int) -> list[Move]:
    """List the moves that there was time to judge, the hardest to answer first.

    `hope` is what the position is worth to the opponent: 1 for a win, 0 for a draw.
    """
    if (by_trial := solver.by_playouts(position, moves)) is not None:
        return by_trial
    ease: dict[Move, float] = {}
    with solver.clock.limit(nodes=NODES):
        for move in moves:
            if not solver.ending(position, move):
                least = min(ease.values(), default=math.inf)
                ease[move] = _ease(solver, solver.rules.play(position, move), hope, least)
    return sorted(ease, key=lambda move: ease[move])


def _ease(solver: Solver, position: Position, hope: int, enough: float) -> float:
    """Give the share of natural replies that keep the result, or infinity beyond `enough`."""
    replies = solver.candidates(position)
    if solver.ranks_moves:
        weights = {reply: FADE**rank for rank, reply in enumerate(replies[:REPLIES])}
    else:
        weights = {r: BLUNDER if solver.loses_within(position, r, 1) else 1 for r in replies}
    total, share = sum(weights.values()), 0.0
    for reply, weight in weights.items():
        with solver.clock.limit(nodes=NODES_FOR_A_REPLY):
            result = solver.result_after(position, reply)
        solver.clock.tick()  # This ends the count if that result came too late.
        if result is None or worth(result, position.side) >= hope:
            share += weight / total
        if share > enough:
            return math.inf
    return share
