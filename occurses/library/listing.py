"""This module describes each saved game in one row, for a person or for `occurses games`."""

import time
from contextlib import suppress
from typing import NamedTuple

from ..record import Record
from ..rules import DRAW, SIDES, Rules, find_rules
from ..rules.notation import format_size
from ..saves.catalogue import SavedGame, saved_games
from ..session.phrases import result_line, who_plays, wins
from ..streams import printable, say


class Row(NamedTuple):
    """A Row describes one saved game, with a field for each column of the list."""

    date: str
    game: str
    players: str
    result: str  # For a damaged file, this says why it cannot be read.
    moves: str


def row_of(saved: SavedGame, is_for_script: bool = False) -> Row:
    """Describe a save. A script gets the names of the line protocol, such as P1 WINS."""
    date, record = "-", saved.read()
    with suppress(OSError, OverflowError, ValueError):  # A disk may hold any date.
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.nanoseconds / 1e9))
    if isinstance(record, str):
        return Row(date, "-", "-", record, "-")
    game = game_name(record.game.rules, is_for_script)
    players = " vs ".join(player.listed_name for player in record.first_players)
    return Row(
        date,
        f"{game} match" if record.match else game,
        players if is_for_script else who_plays(record),
        _result(record, is_for_script),
        str(record.length),
    )


def game_name(rules: Rules, is_for_script: bool = False) -> str:
    """Name a game, with its size if that can vary, or its rule if that is not the usual one."""
    if rules.nickname and not is_for_script:
        return rules.nickname
    if rules.resizable:
        return f"{rules.name} {format_size(rules.size)}"
    is_usual = rules.rule == find_rules(rules.name).rule
    return rules.name if is_usual else f"{rules.name} {rules.rule}"


def _result(record: Record, is_for_script: bool) -> str:
    outcome = record.game.outcome
    if not (outcome and record.finished):
        return "unfinished"
    if match := record.match_result:
        winner = match.winner
    elif is_for_script:
        return result_line(record.game.rules, outcome.result)
    else:
        winner = None if outcome.result == DRAW else SIDES.index(outcome.result)
    if winner is None:
        return "DRAW" if is_for_script else "draw"
    return wins(record, winner)


def print_games() -> None:
    """Print a line for each automatic save, as `occurses games` does."""
    for saved in saved_games():
        say("\t".join(map(printable, [*row_of(saved, is_for_script=True), saved.path])))
