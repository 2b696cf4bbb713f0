"""The move that sets the hardest problem, for when no move wins.

It only chooses among moves, and proves no result.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..rules import SIDES, Move, Position, worth
from .solver import LIKELY_DEPTH, Solver, width_at

FADE = 0.75  # Each reply is so much less natural than the one ranked before it.
BLUNDER = 0.2  # Where replies have no ranks, one that loses at once has this weight.
REPLIES = 12
NODES_FOR_A_REPLY, NODES = 200, 3000
RIVALS = 12  # So many defences are compared with one that was played.
NODES_FOR_A_COUNT = 1000  # for each reply whose result is counted
CLEARLY_FEWER = 2 / 3  # A rival must cut the winning replies down to this share.


class ReplyCount(NamedTuple):
    """Proven bounds on the number of replies that win."""

    at_least: int
    at_most: int

    @property
    def is_exact(self) -> bool:
        return self.at_least == self.at_most


class TougherDefence(NamedTuple):
    """A defence that leaves the opponent fewer winning replies than a played one."""

    move: Move
    leaves: ReplyCount
    instead_of: ReplyCount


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
    """Return the share of natural replies that keep the result, or infinity beyond `enough`."""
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


def tougher_defence(solver: Solver, position: Position, played: Move) -> TougherDefence | None:
    """Find the defence that leaves the fewest winning replies, if it clearly beats the played one.

    Only the likeliest few are compared. If time runs out, the result is the best so far.
    """
    best = None
    with solver.clock.limit():
        instead_of = _winning_replies(solver, position, played, math.inf)
        most = math.floor(instead_of.at_least * CLEARLY_FEWER)
        for move in _rivals(solver, position, played) if instead_of.at_least else []:
            leaves = _winning_replies(solver, position, move, most)
            if leaves.at_most <= most:
                best, most = TougherDefence(move, leaves, instead_of), leaves.at_most - 1
    return best


def _rivals(solver: Solver, position: Position, played: Move) -> Iterator[Move]:
    """Yield the likeliest defences that seem to lose at most one move sooner than the played one.

    One that loses still sooner may leave few winning replies, but those are easy to see.
    """
    _, outlasted = solver.longest_lasting(position, [played], LIKELY_DEPTH)
    replies = max(1, outlasted - 1)
    for move in solver.candidates(position)[:RIVALS]:
        if not solver.loses_within(position, move, replies, width_at(replies)):
            yield move


def _winning_replies(solver: Solver, position: Position, move: Move, most: float) -> ReplyCount:
    """Measure how tough a defence is, by counting the opponent's replies to it that still win.

    The count stops once it may exceed `most`, since such a defence is of no interest to the caller.
    """
    after = solver.rules.play(position, move)
    replies = [] if solver.ending(position, move) else solver.rules.moves(after)
    wins = refuted = 0
    for tried, reply in enumerate(replies):
        if tried - refuted > most:
            break
        with solver.clock.limit(nodes=NODES_FOR_A_COUNT):
            result = solver.result_after(after, reply)
        solver.clock.tick()  # This ends the count if time has run out.
        if result == SIDES[after.side]:
            wins += 1
        elif result:
            refuted += 1
    return ReplyCount(wins, len(replies) - refuted)
