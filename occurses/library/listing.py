"""Each saved game as one row, for a person or for `occurses games`."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..record import Record
from ..round import Kind
from ..rules import DEFAULT_GAME, DRAW, SIDES, Rules, find_rules
from ..rules.notation import format_size
from ..saves.catalogue import SavedGame
from ..saves.copies import saved_games
from ..session.phrases import result_line, who_plays, wins
from ..session.results import listed_names
from ..streams import complain
from .printing import print_aligned, print_with_tabs

NO_SAVES = "No game has been saved yet."


class Row(NamedTuple):
    date: str
    game: str
    players: str
    result: str  # For a damaged file, this says why it cannot be read.
    moves: str


def row_of(saved: SavedGame, record: Record | str, is_for_script: bool = False) -> Row:
    """Return a save's row in the list of games.

    `record` is its game, or the reason why it cannot be read. A row for a script uses the words of
    plain mode, such as P1 WINS.
    """
    date = "-"
    with suppress(OSError, OverflowError, ValueError):  # A disk may hold any date.
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.seconds))
    if isinstance(record, str):
        return Row(date, "-", "-", record, "-")
    game = game_name(record.game.rules, is_for_script) + (" match" if record.match else "")
    players = who_plays(record)
    if is_for_script:
        names = listed_names(record, record.present)
        players = " vs ".join(names[record.side_now(seat)] for seat in (0, 1))
    elif saved.kind is Kind.NOTES:
        players = f"notes on {subject_of(saved)}"
    elif record.kind is Kind.PRACTICE or saved.is_spare:
        label = "copy" if saved.is_spare else "practice"
        game = label if game == DEFAULT_GAME else f"{label}, {game}"
    moves = sum(each.ply for each in record.played)
    return Row(date, game, players, _result(record, is_for_script), str(moves))


def subject_of(saved: SavedGame) -> str:
    """Name the file that a save of notes is on."""
    return os.path.basename(saved.notes.file if saved.notes else "") or "a game"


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
    if match := record.match_result:
        winner = match.winner
    elif not (outcome and record.finished):
        return "unfinished"
    elif is_for_script:
        return result_line(record.game.rules, outcome.result)
    else:
        winner = None if outcome.result == DRAW else SIDES.index(outcome.result)
    if winner is None:
        return "DRAW" if is_for_script else "draw"
    return wins(record, winner)


def print_games() -> None:
    """Print a row for each saved game. Warnings about the files go to standard error."""
    notices: list[str] = []

    def rows(is_for_script: bool) -> Iterator[list[str]]:
        for saved in saved_games():
            record = saved.read()
            if isinstance(record, Record):
                notices.extend(f"occurses: {saved.path}: {text}" for text in record.notices)
            row = row_of(saved, record, is_for_script)
            yield [*row, saved.path] if is_for_script else [*row]

    if sys.stdout.isatty():
        print_aligned(list(map(str.capitalize, Row._fields)), rows(is_for_script=False), NO_SAVES)
    else:
        print_with_tabs(rows(is_for_script=True))
    for text in notices:
        complain(text)
