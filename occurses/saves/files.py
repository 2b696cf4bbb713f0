"""Reading and writing saved games, without ever spoiling a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from .text import dump, parse

MAX_BYTES = 1_000_000


@contextmanager
def file_errors(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{what}: {(error.strerror or str(error)).lower()}") from None
    except ValueError as error:  # a Refusal, or a name that no file can have
        raise Refusal(f"{what}: {error}") from None


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal("it is over 1 MB, which no saved game is")
    return data


def load(path: str, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE) -> Record:
    with file_errors(f"cannot load {path}"):
        data = _read(path)
        record = parse(data, choice, default)
        record.files[os.path.realpath(path)] = data
    return record


def write_atomically(path: str, data: bytes) -> None:
    """Whenever this is interrupted, the file is either as it was or complete."""
    draft = os.path.join(os.path.dirname(path), f".occurses-{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a disk without permissions
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def is_free(path: str, record: Record) -> bool:
    """Whether writing this game there would lose nothing. Refuses a path that can take no game."""
    with file_errors(f"cannot save to {path}"):
        real = os.path.realpath(path)
        if not os.path.isdir(os.path.dirname(real)):
            raise Refusal("there is no such folder")
        if not os.path.exists(real):
            return True
        if not os.path.isfile(real):
            raise Refusal("it is not an ordinary file")
        with suppress(Refusal):
            data = _read(real)
            if data in (b"", record.files.get(real)) or data == dump(record):
                return True
            other = parse(data)
            return not other.started and data == dump(other)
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
        self._path = path

    def keep(self, record: Record) -> str | None:
        """Save the game. What the file held of another is moved aside, and the answer says so."""
        note = None
        if not is_free(self._path, record):
            if not record.started:
                return None
            real = os.path.realpath(self._path)
            aside = next(f"{real}.{n}" for n in count(1) if not os.path.lexists(f"{real}.{n}"))
            with file_errors(f"cannot save to {self._path}"):
                os.rename(real, aside)
            note = f"What {self._path} held before is now in {os.path.basename(aside)}."
        save(self._path, record)
        return note
