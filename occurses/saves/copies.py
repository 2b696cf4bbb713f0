"""The rules for a game that has several saves, as after a backup is restored.

Saves with the same id are copies of one game. One copy *includes* another if it has all of its
moves, notes and results. The included one is an *older copy*, and is ignored. Copies that do not
include each other are all listed, and only the first to finish counts in the statistics.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from ..record import Record
from ..round import Kind, now
from ..rules import Refusal
from .catalogue import SavedGame, describe, newest_first, read_recent, save_files, unstated_id
from .disk import file_errors, is_in_use
from .limits import MAX_BYTES
from .names import NOTES, OWN_NAME
from .reader import decoded
from .settings import ID
from .versions import includes


class Copies:
    """All the saves of one game, which can be compared to find the most complete ones."""

    def __init__(self, saves: list[SavedGame]) -> None:
        self.saves = saves

    @cached_property
    def _distinct(self) -> list[SavedGame]:
        """The saves, latest first, with only the likely original from each set of equal files."""
        originals: dict[int, SavedGame] = {}
        for saved in sorted(self.saves, key=lambda each: (each.path.count(os.sep), each.written)):
            originals.setdefault(saved.checksum, saved)
        return sorted(originals.values(), key=_lateness, reverse=True)

    @cached_property
    def records(self) -> dict[int, Record]:
        """The games that can be read, by the checksums of their files."""
        contents = {saved.checksum: saved.read() for saved in self._distinct}
        return {key: each for key, each in contents.items() if isinstance(each, Record)}

    def _includes(self, saved: SavedGame, other: SavedGame) -> bool:
        if saved.checksum == other.checksum:
            return True
        record, other_record = self.records.get(saved.checksum), self.records.get(other.checksum)
        return bool(record and other_record and includes(record, other_record))

    @cached_property
    def _fullest(self) -> list[SavedGame]:
        """The saves that no other one includes. If two include each other, the later is kept."""
        fullest: list[SavedGame] = []
        for saved in self._distinct:
            if not any(self._includes(other, saved) for other in fullest):
                fullest = [other for other in fullest if not self._includes(saved, other)]
                fullest.append(saved)
        return fullest

    def listed(self) -> list[SavedGame]:
        """Return the saves to show in the list of games.

        If several have results, the first to finish counts, and the others have `is_spare` set.
        """
        if len(self._fullest) == 1 or not (ended := list(filter(self._can_count, self._distinct))):
            return self._fullest
        counted = self.fullest(min(ended, key=self._finishing_order))
        return [
            saved._replace(is_spare=saved in ended and saved != counted) for saved in self._fullest
        ]

    def _can_count(self, saved: SavedGame) -> bool:
        record = self.records.get(saved.checksum)
        return bool(record and not record.notes and any(each.counts for each in record.rounds))

    def _finishing_order(self, saved: SavedGame) -> tuple[bool, datetime]:
        """Return a sort key that puts the first save to finish first.

        Unfinished matches come last, ordered by when their first round ended.
        """
        record = self.records[saved.checksum]
        return not record.finished, record.rounds[record.rounds_finished - 1].date or now()

    def fullest(self, saved: SavedGame) -> SavedGame:
        """Return the listed save that includes this one, which may be the same."""
        return next((each for each in self._fullest if self._includes(each, saved)), saved)

    def older_than(self, saved: SavedGame) -> list[SavedGame]:
        """List the other saves that this one includes."""
        others = (each for each in self.saves if each.path != saved.path)
        return [each for each in others if self._includes(saved, each)]


def _lateness(saved: SavedGame) -> tuple[float, int, float]:
    """Return a key that sorts the saves of one game from earliest to latest.

    A hint does not change a game's date, so at equal dates the save with more help is the later.
    """
    return saved.seconds, len(saved.aided), saved.written


class CopyFinder:
    """An index of the state folder by id, for finding copies without parsing every header."""

    def __init__(self) -> None:
        self._found: dict[str, Copies] = {}

    @cached_property
    def _paths(self) -> dict[str, list[str]]:
        """The saves that may have each id, or each fingerprint of notes."""
        paths = defaultdict(list)
        for entry in save_files():
            for save_id in _possible_ids(entry):
                paths[save_id].append(entry.path)
        return paths

    def copies_of(self, save_id: str) -> Copies:
        if save_id not in self._found:
            likely = map(describe, self._paths.get(save_id.removeprefix(NOTES), []))
            self._found[save_id] = Copies([saved for saved in likely if saved.id == save_id])
        return self._found[save_id]


def _possible_ids(entry: os.DirEntry[str]) -> set[str]:
    """Return every id that a save may have, without parsing it.

    A file that `new_name` named is not opened, since its name has its id.
    """
    if own_name := OWN_NAME.fullmatch(entry.name):
        return {own_name["id"]}
    with suppress(OSError, Refusal):
        if entry.is_file():  # Opening a pipe would wait for ever.
            with open(entry.path, "rb", buffering=0) as file:
                data = file.read(MAX_BYTES)
            in_name = unstated_id(entry.name, data).removeprefix(NOTES)
            return {in_name, *re.findall(ID, decoded(data).lower())}
    return set()


def without_older_copies(saves: Iterable[SavedGame]) -> list[SavedGame]:
    """Return the saves that are not older copies of others in `saves`, newest first."""
    by_id = defaultdict(list)
    for saved in saves:
        by_id[saved.id].append(saved)
    listed = (each if len(each) == 1 else Copies(each).listed() for each in by_id.values())
    return sorted((saved for each in listed for saved in each), reverse=True)


def saved_games() -> list[SavedGame]:
    """List the saves of every kind, newest first, leaving out older copies."""
    return without_older_copies(describe(entry.path) for entry in save_files())


def counted_games() -> list[SavedGame]:
    """List the saves whose results may count, newest first."""
    return [saved for saved in saved_games() if saved.kind is Kind.GAME and not saved.is_spare]


def fullest_copies(saves: Iterable[SavedGame]) -> Iterator[SavedGame]:
    """Yield the most complete copy of each save, searching the whole state folder.

    A copy is yielded once, even if several of the saves lead to it.
    """
    finder, given = CopyFinder(), set()
    for saved in saves:
        fullest = finder.copies_of(saved.id).fullest(saved)
        if fullest.path not in given:
            given.add(fullest.path)
            yield fullest


def resumable(only_linked: bool = False) -> Iterator[SavedGame]:
    """Yield the games and practice outside `finished`, newest first, with their older copies.

    With `only_linked`, yield only those that were played on two machines.
    """
    for saved in newest_first(finished_too=False):
        if saved.kind is not Kind.NOTES and (saved.own_seat is not None or not only_linked):
            yield saved


def unfinished_game() -> Record | None:
    """Return the recent game that `resume` would open, without opening it."""
    recent = read_recent(fullest_copies(resumable()))
    return next((record for record in recent if not record.finished), None)


def older_copies(path: str) -> list[str]:
    """Return the paths of the other saves whose moves, notes and results are all in this one."""
    saved = describe(path)
    return [each.path for each in CopyFinder().copies_of(saved.id).older_than(saved)]


def delete_game(path: str) -> None:
    """Delete a save and its older copies, unless some terminal has that game open."""
    paths = [*older_copies(path), path]  # If this is cut short, no older copy takes its place.
    if any(map(is_in_use, paths)):
        raise Refusal(f"cannot delete {path}: that game is open, here or in another terminal")
    for each in paths:
        with file_errors(f"cannot delete {each}"):
            os.remove(each)
