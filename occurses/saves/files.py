"""Reading and writing the files that a person names, without ever spoiling one."""

import os
from contextlib import suppress
from typing import NamedTuple

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from .disk import file_errors, move_aside, write_atomically
from .limits import MAX_BYTES
from .reader import read_game
from .writer import dump


def check_name(path: str) -> None:
    if "\0" in path:
        raise Refusal("a file's name cannot hold a NUL")


def read(path: str, ordinary: bool = True) -> bytes:
    """Only an argument may name a pipe: elsewhere, reading one could wait for ever."""
    check_name(path)
    if ordinary and os.path.exists(path) and not os.path.isfile(path):
        raise Refusal("it is not an ordinary file")
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal("it is over 1 MB, which no saved game is")
    return data


class Loaded(NamedTuple):
    record: Record
    path: str  # with links resolved
    data: bytes


def load(
    path: str, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE, ordinary: bool = True
) -> Loaded:
    with file_errors(f"cannot load {path}"):
        data = read(path, ordinary)
        record = read_game(data, choice, default)
        record.game.mark_as_opened()
        return Loaded(record, os.path.realpath(path), data)


class Files:
    """Files remembers what each game's files held, so that a game overwrites only its own text."""

    def __init__(self) -> None:
        self._seen: dict[tuple[Record, str], bytes] = {}

    def remember(self, record: Record, real_path: str, data: bytes) -> None:
        self._seen[record, real_path] = data

    def last_seen(self, record: Record, real_path: str) -> bytes:
        """Give what the file held when this game was last read from it or written to it."""
        return self._seen.get((record, real_path), b"")

    def is_free(self, path: str, record: Record) -> bool:
        """Whether writing the game there would lose nothing. Refuses a path that can take none."""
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
            with suppress(Refusal):
                data = read(real)
                if data in (b"", self.last_seen(record, real)) or data == dump(record):
                    return True
                other = read_game(data)
                has_comments = other.preface or other.game.root.comments
                return not (other.started or has_comments) and data == dump(other)
            return False

    def save(self, path: str, record: Record) -> None:
        with file_errors(f"cannot save to {path}"):
            real, data = os.path.realpath(path), dump(record)
            if os.path.exists(real) and not os.access(real, os.W_OK):
                raise Refusal("it is read-only")
            write_atomically(real, data)
            self.remember(record, real, data)

    @staticmethod
    def typed(text: str) -> str:
        """A name as typed or dragged in, where no shell has removed quotes or expanded `~`."""
        check_name(text)
        quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
        return os.path.expanduser(text[1:-1] if quoted else text)


class SaveFile:
    """The file of `--save`, rewritten after every move."""

    def __init__(self, files: Files, path: str, record: Record) -> None:
        if not files.is_free(path, record):
            raise Refusal(f"{path} already holds something else: --load it, or save to a new name")
        self._files, self._path = files, path

    def save(self, record: Record) -> str | None:
        """What the file held of another game is moved aside. Gives the sentence that says so."""
        path, news = self._path, None
        if not self._files.is_free(path, record):
            if not record.started:
                return None
            with file_errors(f"cannot save to {path}"):
                aside = move_aside(os.path.realpath(path))
            news = f"What {path} held before is now in {os.path.basename(aside)}."
        self._files.save(path, record)
        return news
