"""A saved game in a few words."""

import time
from contextlib import suppress

from ..rules import find_rules
from ..rules.notation import format_size
from ..saves.autosave import SavedGame, saved_games
from ..session.phrases import result_line, wins
from ..streams import printable, say


def saved_game(saved: SavedGame) -> list[str]:
    """Its date, game, players, result and number of moves."""
    date, record = "-", saved.contents
    with suppress(OSError, OverflowError, ValueError):  # a disk may hold any date
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.modified))
    if isinstance(record, str):
        return [date, "-", "-", record, "-"]
    rules, outcome = record.game.rules, record.game.outcome
    detail = format_size(rules.size) if rules.resizable else rules.rule
    usual = not rules.resizable and rules.rule == find_rules(rules.name).rule
    game = rules.name if usual else f"{rules.name} {detail}"
    if record.match:
        game += " match"
    result = result_line(rules, outcome.result) if outcome and record.finished else "unfinished"
    if match := record.match_result:
        result = "DRAW" if match.winner is None else wins(record, match.winner)
    players = " vs ".join(player.label or player.kind for player in record.first_players)
    return [date, game, players, result, str(sum(each.ply for each in record.rounds))]


def print_games() -> None:
    """Print a line for each automatic save, as `occurses games` does."""
    for saved in saved_games():
        say("\t".join(map(printable, [*saved_game(saved), saved.path])))
