"""Two rounds with the roles swapped. Player A moves first in round one, and B in round two."""

from ..game import Game
from ..record import Record
from ..rules import DRAW, worth
from .words import winner


def player_name(record: Record, side: int) -> str:
    return f"Player {'AB'[side ^ (record.first_round is not None)]}"


def _result(game: Game) -> str:
    assert game.outcome
    return game.outcome.result


def match_result(first: Game, second: Game) -> str:
    lead = worth(_result(first), 0) + worth(_result(second), 1)  # for Player A
    detail = ""
    if _result(first) == _result(second) == "p1":
        lead = second.ply - first.ply
        detail = f", {min(first.ply, second.ply)} moves against {max(first.ply, second.ply)}"
    if lead == 0:
        return f"The match is drawn{detail}."
    return f"Player {'A' if lead > 0 else 'B'} wins the match{detail}."


def match_notes(record: Record) -> list[str]:
    first, game = record.first_round, record.game
    if first is None:
        return ["Round 1 of 2"]
    if game.outcome:
        state = match_result(first, game)
    elif _result(first) == "p1":
        state = f"To beat: {first.ply} moves"
    elif _result(first) == DRAW:
        state = "Round 1 was drawn"
    else:
        state = f"B won round 1 as {winner(game.rules, 'p2')}"
    return ["Round 2 of 2", state]
