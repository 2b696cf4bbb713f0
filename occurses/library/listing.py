"""This module describes each saved game in one row of a table."""

import time
from contextlib import suppress

from ..record import Record
from ..rules import find_rules
from ..rules.notation import format_size
from ..saves.autosave import SavedGame, saved_games
from ..session.phrases import result_line, wins
from ..streams import printable, say


def saved_game(saved: SavedGame) -> list[str]:
    """Give a game's date, kind, players, result and number of moves."""
    date, record = "-", saved.contents
    with suppress(OSError, OverflowError, ValueError):  # A disk may hold any date.
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.modified))
    if isinstance(record, str):  # This says why the file cannot be read.
        return [date, "-", "-", record, "-"]
    players = " vs ".join(player.label or player.kind for player in record.first_players)
    moves = sum(game.ply for game in record.rounds)
    return [date, _kind(record), players, _result(record), str(moves)]


def _kind(record: Record) -> str:
    """Name the game, with its size if that can vary, or its rule if that is not the usual one."""
    rules = record.game.rules
    kind = rules.name
    if rules.resizable:
        kind += f" {format_size(rules.size)}"
    elif rules.rule != find_rules(rules.name).rule:
        kind += f" {rules.rule}"
    return f"{kind} match" if record.match else kind


def _result(record: Record) -> str:
    if match := record.match_result:
        return "DRAW" if match.winner is None else wins(record, match.winner)
    if record.game.outcome and record.finished:
        return result_line(record.game.rules, record.game.outcome.result)
    return "unfinished"


def print_games() -> None:
    """Print a line for each automatic save, as `occurses games` does."""
    for saved in saved_games():
        say("\t".join(map(printable, [*saved_game(saved), saved.path])))
