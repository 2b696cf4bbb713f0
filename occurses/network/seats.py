"""Who sits where in a game that goes on, and which files already hold it."""

from contextlib import suppress

from ..players import Player, parse_name
from ..record import Record, seated
from ..rules import Refusal
from ..saves.saver import Saver
from ..saves.twin import adopt, take_in
from ..streams import printable
from .account import history_of

HOST, GUEST = "Host", "Guest"
# A comment, so that the format stays. By the seat in round one.
NOTES = [f"# Played on two machines; this one had the {n} move." for n in ("first", "second")]


def safe_name(text: str) -> str:
    with suppress(Refusal):
        return parse_name(printable(text)[:30])
    return ""


def is_named(player: Player, name: str) -> bool:
    return bool(name) and safe_name(player.name).casefold() == safe_name(name).casefold()


def noted_seat(record: Record) -> int | None:
    return next((NOTES.index(text) for text in record.preface if text in NOTES), None)


def note_seat(record: Record, side: int) -> None:
    others = [text for text in record.preface if text not in NOTES]
    note = [NOTES[side ^ (len(record.rounds) - 1)]] if record.started else []
    record.preface = (*note, *others)


def own_seat(record: Record, name: str, friend: str) -> int:
    """In round one: by the names if they tell, or else as this machine's person last sat."""

    def fit(seat: int) -> tuple[bool, ...]:
        own, other = seated(*record.first_players, seat)
        by_name = is_named(own, name), is_named(other, friend)
        is_free = bool(name) and own.name in ("", HOST, GUEST)
        return *by_name, seat == noted_seat(record), own.is_here and not own.program, is_free

    return max((0, 1), key=fit)


def go_on_in_autosave(saver: Saver, record: Record, side: int) -> None:
    """For a guest who has had this seat before, and whom the host has told the game afresh."""
    note_seat(record, side)
    if (seat := noted_seat(record)) is None or saver.autosave is None:
        return

    def is_same(saved: Record) -> bool:
        host, then = record.first_players[1 - seat], saved.first_players[1 - seat].name
        return _goes_on_as(saved, record) and (then in (HOST, GUEST) or is_named(host, then))

    adopt(saver, record, lambda data: NOTES[seat].encode() in data, is_same)
    saver.autosave.saved[record] = b""  # the file may be some moves behind


def go_on_in_file(saver: Saver, record: Record, path: str) -> None:
    """The file of `--save` may hold this game as it stood earlier."""
    files = saver.files
    if not files.is_free(path, record):
        saved = None
        with suppress(Refusal):
            saved = files.load(path)
        if not (saved and _goes_on_as(saved, record)):
            raise Refusal(f"{path} already holds something else; save to a new name")
        take_in(record, saved)
        saver.known[record] |= saver.known[saved]
    saver.file = files.follow(path, record)


def _goes_on_as(saved: Record, record: Record) -> bool:
    """The saved game may be ahead, by a move that was never delivered or an undo that was."""
    old, new = list(history_of(saved)), list(history_of(record))
    is_near = len(old) - len(new) <= (1 if saved.finished else 2)
    agree = all(ours == theirs for ours, theirs in zip(old, new, strict=False))
    return saved.started and record.started and is_near and agree
