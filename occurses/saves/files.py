"""Reading and writing the files that a person names, without ever spoiling one."""

import os
from contextlib import suppress
from itertools import count

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from .disk import file_errors, write_atomically
from .reader import parse
from .writer import MAX_BYTES, dump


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


def load(
    path: str, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE, ordinary: bool = True
) -> Record:
    with file_errors(f"cannot load {path}"):
        data = read(path, ordinary)
        record = parse(data, choice, default)
        record.files[os.path.realpath(path)] = data
    return record


def is_free(path: str, record: Record) -> bool:
    """Whether writing this game there would lose nothing. Refuses a path that can take no game."""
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
            if data in (b"", record.files.get(real)) or data == dump(record):
                return True
            other = parse(data)
            has_comments = other.preface or other.game.root.comments
            return not (other.started or has_comments) and data == dump(other)
        return False


def save(path: str, record: Record) -> None:
    with file_errors(f"cannot save to {path}"):
        real, data = os.path.realpath(path), dump(record)
        if os.path.exists(real) and not os.access(real, os.W_OK):
            raise Refusal("it is read-only")
        write_atomically(real, data)
        record.files[real] = data


class SaveFile:
    """The file of `--save`, rewritten after every move."""

    def __init__(self, path: str, record: Record) -> None:
        if not is_free(path, record):
            raise Refusal(f"{path} already holds something else: --load it, or save to a new name")
        self.path = path

    def save(self, record: Record) -> str | None:
        """What the file held of another game is moved aside, to the name that this returns."""
        aside = None
        if not is_free(self.path, record):
            if not record.started:
                return None
            real = os.path.realpath(self.path)
            aside = next(f"{real}.{n}" for n in count(1) if not os.path.lexists(f"{real}.{n}"))
            with file_errors(f"cannot save to {self.path}"):
                os.rename(real, aside)
        save(self.path, record)
        return aside and os.path.basename(aside)
