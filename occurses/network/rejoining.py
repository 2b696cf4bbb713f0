"""This module finds the earlier save of a network game when the two machines meet again.

Play then continues in that file and not in a second one, so its notes are kept.
"""

from contextlib import suppress

from ..game import Game
from ..record import Record
from ..rules import Refusal
from ..saves.files import load
from ..saves.saver import Saver
from .account import history_of
from .seats import GUEST, HOST, is_named


def continue_in_autosave(saver: Saver, record: Record) -> None:
    """Let a guest who joins again go on in the newest automatic save, if that holds this game."""
    if record.own_seat is None or saver.autosave is None:
        return
    host_seat = 1 - record.own_seat
    for loaded in saver.newest_saves():
        saved = loaded.record
        earlier_host = saved.first_players[host_seat].name
        is_same_host = is_named(record.first_players[host_seat], earlier_host)
        if saved.own_seat != record.own_seat or not _is_same_game(saved, record):
            continue
        if is_same_host or earlier_host in (HOST, GUEST):
            _catch_up(saved, record)
            record.take_moves_from(saved)
            saver.autosave.continue_in(record, loaded)
            return


def continue_in_file(saver: Saver, record: Record, path: str) -> None:
    """Start saving a linked game to the file of `--save`.

    The file may already hold an earlier state of this game. Then play goes on with whichever of the
    two has all the other's notes and side lines. If neither has, the file is refused.
    """
    if not saver.files.is_free(path, record):
        loaded = None
        with suppress(Refusal):
            loaded = load(path)
        if not (loaded and _is_same_game(loaded.record, record)):
            raise Refusal(f"{path} already holds something else; save to a new name")
        saved = loaded.record
        _catch_up(saved, record)
        if not record.includes(saved):
            if not saved.includes(record):
                raise Refusal(f"{path} has other notes or side lines; save to a new name")
            record.take_moves_from(saved)
        saver.files.remember(record, loaded.path, loaded.data)
    saver.also_save_to(path, record)


def _is_same_game(saved: Record, record: Record) -> bool:
    """Tell whether a saved game is an earlier state of the game in `record`.

    The save may be slightly ahead: its last move was never delivered, or has since been undone.
    """
    old, new = list(history_of(saved)), list(history_of(record))
    is_near = len(old) - len(new) <= (1 if saved.finished else 2)
    agree = all(ours == theirs for ours, theirs in zip(old, new, strict=False))
    has_no_later_round = len(saved.rounds) <= len(record.rounds)
    return saved.started and record.started and is_near and agree and has_no_later_round


def _catch_up(saved: Record, record: Record) -> None:
    """Play the moves of `record` into `saved`, so that both stand at the same position.

    Moves that only `saved` has stay in it as a side line.
    """
    if record.first_round and not saved.first_round:
        _replay(record.first_round, saved.game)
        saved.start_second_round()
    _replay(record.game, saved.game)


def _replay(source: Game, game: Game) -> None:
    game.replay_to(source.node)
    if source.resigned is not None:
        game.resign(source.resigned)
