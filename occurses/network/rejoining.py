"""Finding the earlier save of a network game when the two machines meet again.

Play then continues in that file and not in a second one, so its notes are kept.
"""

from contextlib import suppress

from ..players import Person, Player, Remote
from ..record import Record
from ..rules import Refusal
from ..saves.saver import Saver
from ..saves.versions import absorb, has_moves_and_notes
from .account import history_of


def rejoined(saver: Saver, told: Record, path: str | None) -> Record:
    """Return the record in which a guest goes on with the begun game that the host has told.

    That is the guest's own save of it, or else the file of `--save` at `path`. Without either, the
    moves so far were not played here, so the game is practice.
    """
    assert told.own_seat is not None
    saves = saver.linked_games(told.own_seat)
    path = next((each for each, saved in saves if _is_own_game(saved, told)), path)
    with suppress(Refusal):
        if path is not None and _is_own_game(saved := saver.open(path), told):
            saved.catch_up(told)
            first, second = map(_with_saved_name, told.seated, saved.seated)
            saved.change_seats((first, second))
            return saved
    told.branch_off()
    return told


def _with_saved_name(player: Player, saved: Player) -> Player:
    """Return a linked player, who keeps the name from the save unless they now have one."""
    if player.name or not saved.name:
        return player
    return Person(saved.name) if player.is_here else Remote(saved.name)


def _is_own_game(saved: Record, told: Record) -> bool:
    """Tell whether a save holds the told game, from the same seat and against the same host."""
    if told.own_seat is None or saved.own_seat != told.own_seat:
        return False
    old, new = (each.first_players[1 - told.own_seat] for each in (saved, told))
    return (old.may_be(new) or new.may_be(old)) and _is_same_game(saved, told)


def continue_in_file(saver: Saver, record: Record, path: str) -> None:
    """Start saving a linked game to the file of `--save`.

    The file may already hold an earlier state of this game. Then play goes on with whichever of the
    two has all the other's notes and side lines. If neither has, the file is refused.
    """

    def take_over(saved: Record) -> None:
        if not _is_same_game(saved, record):
            raise Refusal(f"{path} already holds something else; save to a new name")
        saved.catch_up(record)
        if not (has_moves_and_notes(record, saved) or has_moves_and_notes(saved, record)):
            raise Refusal(f"{path} has other notes or side lines; save to a new name")
        absorb(record, saved)

    saver.also_save_to(path, record, take_over)


def _is_same_game(saved: Record, record: Record) -> bool:
    """Tell whether a saved game is an earlier state of the game in `record`.

    The save may be slightly ahead: its last move was never delivered, or has since been undone.
    """
    old, new = list(history_of(saved)), list(history_of(record))
    is_near = len(old) - len(new) <= (1 if saved.finished else 2)
    agree = all(ours == theirs for ours, theirs in zip(old, new, strict=False))
    has_no_later_round = len(saved.rounds) <= len(record.rounds)
    return saved.started and record.started and is_near and agree and has_no_later_round
