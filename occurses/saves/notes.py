"""Joining a player's file with the notes on it, which have an automatic save of their own."""

import os

from ..record import Notes, Record
from ..rules import Choice, Refusal
from .catalogue import SavedGame, newest_first
from .copies import without_older_copies
from .files import Loaded, load
from .names import NOTES
from .reader import fingerprint
from .versions import has_moves_and_notes


def add_stored_notes(record: Record, wanted: Notes) -> Loaded | None:
    """Give a file's game the newest notes on it, and return their save if there is one.

    The record's notices point to any other notes on that file.
    """
    on_these_bytes: list[SavedGame] = []
    on_other_bytes: list[SavedGame] = []
    for saved in newest_first(name_part=NOTES):
        if saved.id == NOTES + wanted.fingerprint:
            on_these_bytes.append(saved)
        elif saved.notes and wanted.file and saved.notes.file == wanted.file:
            on_other_bytes.append(saved)
    states = without_older_copies(on_these_bytes)
    if stored := _first_sound(states, record):
        record.take_notes(stored.record)
        record.notices.append("Your earlier notes and side lines are here too.")
    name = os.path.basename(wanted.file) or "this game"
    if len(states) > 1 and _lacks_any(record, states):
        record.notices.append(f"You have other notes on {name}. Open them from :games.")
    elif _lacks_any(record, without_older_copies(on_other_bytes)):
        record.notices.append(
            f"You have notes on an earlier version of {name}. Open them from :games."
        )
    return stored


def _first_sound(saves: list[SavedGame], record: Record) -> Loaded | None:
    """Load the first save that can be read, and name those before it in the record's notices."""
    for saved in saves:
        try:
            return load(saved.path)
        except Refusal as refusal:
            record.notices.append(f"Warning: {refusal}.")
    return None


def _lacks_any(record: Record, saves: list[SavedGame]) -> bool:
    contents = (saved.read() for saved in saves)
    return any(isinstance(it, Record) and not has_moves_and_notes(record, it) for it in contents)


def load_annotated_file(notes: Record, path: str, written: dict[str, bytes]) -> Loaded | None:
    """Load the game file that `notes` annotates. Return None if `path` is not that file.

    `written` maps the real path of each file that these notes were saved to in this run to its
    bytes. Such a file is accepted too.
    """
    if notes.notes is None:
        return None
    try:
        game, real_path, data = loaded = load(path, Choice(*notes.game.rules.spec))
    except Refusal:
        return None
    is_theirs = fingerprint(game, data) == notes.notes.fingerprint or written.get(real_path) == data
    return loaded if is_theirs else None
