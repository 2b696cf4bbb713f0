"""Writing files so that no crash can spoil one, and locking them while in use."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from typing import BinaryIO

from ..rules import Refusal
from ..streams import cause_of

if sys.platform != "win32":
    import fcntl

DRAFT = r"\.occurses-[0-9a-f]{8}\.tmp"  # A draft is written in full, and then replaces a file.
RETRY_WAITS = (0.01, 0.03, 0.1, 0.3)  # seconds


@contextmanager
def file_errors(what: str) -> Iterator[None]:
    """Turn a failure in this block into a Refusal, whose message starts with `what`."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{what}: {cause_of(error)}") from None
    except ValueError as error:  # This is a Refusal, or a name that no file can have.
        raise Refusal(f"{what}: {error}") from None


def lock_file(path: str) -> BinaryIO | None:
    """Lock a file until the result is closed or the process ends.

    Return None if another process holds the lock, or the file cannot be opened.
    """
    try:
        if sys.platform == "win32":
            os.rename(path, path)  # This fails while anybody has the file open.
        file = open(path, "r+b")  # noqa: SIM115 - NFS locks only files that are open to write.
    except OSError:
        return None
    if _lock(file, admits_readers=True):
        return file
    file.close()
    return None


def is_in_use(path: str) -> bool:
    """Tell whether anybody holds the lock on a file, in this process or another."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK)):
        return False
    if held := lock_file(path):
        held.close()
    return held is None


def _lock(file: BinaryIO, admits_readers: bool = False) -> bool:
    """Lock an open file, and tell whether it was free.

    Only an exclusive lock shows that the file is free, but on SMB it bars every reader. So with
    `admits_readers` it is then exchanged for a shared one.
    """
    if sys.platform != "win32":
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if admits_readers:
                fcntl.flock(file, fcntl.LOCK_UN)
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:  # Any other error means a disk without locks, so play goes on.
            return not isinstance(error, BlockingIOError | PermissionError)
    return True


@cache
def remove_old_drafts(folder: str) -> None:
    """Remove the drafts that killed programs left. The cache makes this happen once in a run."""
    with suppress(OSError):
        for name in os.listdir(folder):
            path = os.path.join(folder, name)
            if re.fullmatch(DRAFT, name) and os.path.isfile(path) and (held := lock_file(path)):
                held.close()
                with suppress(OSError):
                    os.remove(path)


def write_atomically(path: str, data: bytes) -> None:
    """Write a file so that, if this is interrupted, it is either as it was or complete."""
    remove_old_drafts(os.path.dirname(path))
    for wait in RETRY_WAITS:
        try:
            return _write_by_draft(path, data)
        except FileNotFoundError:  # Another terminal took the closed draft for an old one.
            pass
        except PermissionError:
            if not os.access(os.path.dirname(path), os.W_OK):
                raise
            time.sleep(wait)  # On Windows, a scanner or an editor may hold the file for a moment.
    return _write_by_draft(path, data)


def _write_by_draft(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".occurses-{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            _lock(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, or the disk may have no permissions.
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def move_aside(path: str) -> str:
    """Rename a file so that a new one can take its place, and return the old file's new path.

    The new name is the old one plus `.1`, or `.2` and so on if that is taken.
    """
    names = (f"{path}.{number}" for number in count(1))
    new_path = next(name for name in names if not os.path.lexists(name))
    os.rename(path, new_path)
    return new_path


def make_private_folder(folder: str | os.PathLike[str]) -> None:
    """Make a folder with mode 0700 at every new level, as the XDG specification asks.

    On Windows it inherits its parent's access instead. There that mode admits only the folder's
    owner, which from an elevated shell is not the user.
    """
    from pathlib import Path

    mode = 0o777 if sys.platform == "win32" else 0o700
    for level in [*reversed(Path(folder).parents), Path(folder)]:
        if not level.exists():
            level.mkdir(mode, exist_ok=True)
