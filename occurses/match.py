"""Who wins a match of two rounds."""

from typing import NamedTuple

from .rules import SIDES, worth
from .tree import Cursor


class MatchResult(NamedTuple):
    winner: int | None  # their side in round two; None for a drawn match
    lengths: tuple[int, ...]  # of the two games, the shorter first, where those decide


def match_result(first: Cursor, result: str, length: int) -> MatchResult:
    """Return the result of a match whose round two ends with this result after so many moves.

    If each player won as the first mover, the quicker win takes the match. A resignation counts
    with the moves made so far, which is never better for the loser.
    """
    assert first.outcome
    lengths: tuple[int, ...] = ()
    # The lead is that of the player who moves first in round two.
    if first.outcome.result == result == "p1":
        lead, lengths = first.ply - length, tuple(sorted((first.ply, length)))
    else:
        lead = worth(result, 0) + worth(first.outcome.result, 1)
    if lead == 0:
        return MatchResult(None, lengths)
    return MatchResult(0 if lead > 0 else 1, lengths)


def sure_winner(first: Cursor, second: Cursor) -> int | None:
    """Return the side that will win the match, however the rest of round two is played."""
    rules = second.rules
    results = [rules.full_board_result()] if rules.is_dead(second.position.cells) else SIDES
    winners = {match_result(first, result, second.ply + 1).winner for result in results}
    return winners.pop() if len(winners) == 1 else None
