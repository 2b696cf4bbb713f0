"""Reading and writing the files that a person names, without ever spoiling one."""

import os
import re
import sys
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from ..players import Player
from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal, Spec
from .disk import file_errors, move_aside, write_atomically
from .limits import MAX_BYTES
from .reader import read_game
from .versions import includes
from .writer import dump

SHELL_ESCAPE = re.compile(r"\\\W")  # a backslash before a space or a sign


def check_name(path: str) -> None:
    if "\0" in path:
        raise Refusal("a file's name cannot hold a NUL")


def read(path: str, allow_pipe: bool = False) -> bytes:
    """Read a file that is small enough to be a saved game.

    Only an argument may name a pipe. Anywhere else, reading one could hold up the game for ever.
    """
    check_name(path)
    if not (allow_pipe or os.path.isfile(path)) and os.path.exists(path):
        raise Refusal("it is not an ordinary file")
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal("it is over 1 MB, which no saved game is")
    return data


class Loaded(NamedTuple):
    """A game that was read from a file, with that file's path and bytes."""

    record: Record
    path: str  # with links resolved
    data: bytes


def load(
    path: str, choice: Choice = NO_CHOICE, default: Spec | None = None, allow_pipe: bool = False
) -> Loaded:
    with file_errors(f"cannot load {path}"):
        data = read(path, allow_pipe)
        record = read_game(data, choice, default)
        record.mark_as_opened()
        return Loaded(record, os.path.realpath(path), data)


class KnownFile(NamedTuple):
    """What a file held when a game last read or wrote it, and the id that the game had then."""

    data: bytes
    id: str


def may_replace(path: str, record: Record, known: KnownFile | None) -> bool:
    """Tell whether an existing file can be replaced by this record without losing anything.

    `known` is what the file held when this game last read or wrote it. If it still holds that, it
    may be replaced: whatever the record now lacks, the player has deleted on purpose.
    """
    try:
        data = read(path)
        if not data or known == (data, record.id) or data == dump(record):
            return True
        earlier = read_game(data, default=record.game.rules.spec)
    except Refusal:
        return False
    if not (earlier.started or earlier.preface or earlier.game.root.comments):
        return data == dump(earlier)
    is_known = known is not None and known.data == data
    return (is_known or _may_be_same_game(earlier, record)) and includes(record, earlier)


def _may_be_same_game(earlier: Record, record: Record) -> bool:
    """Compare two games by their ids, or by their players if the earlier one's file has no id."""
    if earlier.stated_id:
        return earlier.stated_id == record.id
    pairs = zip(earlier.rounds, record.rounds, strict=False)
    return all(all(map(Player.may_be, old.players, new.players)) for old, new in pairs)


class Files:
    """The files that the player names, which are written without destroying anything else.

    It remembers what a file held when each game last read or wrote it, and so can tell that game's
    own earlier save from other contents.
    """

    def __init__(self) -> None:
        self._known: defaultdict[Record, dict[str, KnownFile]] = defaultdict(dict)

    def remember(self, record: Record, real_path: str, data: bytes) -> None:
        self._known[record][real_path] = KnownFile(data, record.id)

    def of(self, record: Record) -> dict[str, bytes]:
        """Return each file that this game was read from or written to, and what it held then."""
        return {path: known.data for path, known in self._known[record].items()}

    def is_free(self, path: str, record: Record) -> bool:
        """Tell whether writing the game there would lose nothing. Refuse an unusable path."""
        with file_errors(f"cannot save to {path}"):
            check_name(path)
            if os.path.basename(path) in ("", ".", ".."):
                raise Refusal("that names a folder; add a file's name")
            real = os.path.realpath(path)
            if not os.path.isdir(os.path.dirname(real)):
                raise Refusal("there is no such folder")
            if not os.path.exists(real):
                return True
            if not os.path.isfile(real):
                raise Refusal("it is not an ordinary file")
            return may_replace(real, record, self._known[record].get(real))

    def save(self, path: str, record: Record) -> None:
        with file_errors(f"cannot save to {path}"):
            real, data = os.path.realpath(path), dump(record)
            if os.path.exists(real) and not os.access(real, os.W_OK):
                raise Refusal("it is read-only")
            write_atomically(real, data)
            self.remember(record, real, data)

    @staticmethod
    def typed(text: str) -> str:
        """Return the path that a typed or dragged-in name means, with its `~` expanded.

        A terminal quotes or escapes a dragged name as one word for the shell. Any other text is the
        name as it stands. On Windows a backslash is never an escape.
        """
        check_name(text)
        is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
        name = text[1:-1] if is_quoted else text
        if sys.platform != "win32" and (is_quoted or SHELL_ESCAPE.search(text)):
            import shlex

            with suppress(ValueError):  # It is not one word.
                (name,) = shlex.split(text)
        return os.path.expanduser(name)


class SaveFile:
    """The file of `--save`, which is written again after every move."""

    def __init__(self, files: Files, path: str, record: Record) -> None:
        if not files.is_free(path, record):
            raise Refusal(f"{path} already holds something else: --load it, or save to a new name")
        self._files, self._path = files, path

    def save(self, record: Record) -> str | None:
        """Write the game. If the file holds another one, move that aside and return a message."""
        path, news = self._path, None
        if not self._files.is_free(path, record):
            if not record.started:
                return None
            with file_errors(f"cannot save to {path}"):
                aside = move_aside(os.path.realpath(path))
            news = f"What {path} held before is now in {os.path.basename(aside)}."
        self._files.save(path, record)
        return news
