"""Reading and writing `puzzles.jsonl`, the log of a player's lessons and puzzles.

Lines are only added to it. It is never renamed or rewritten, so a full disk or a kill cannot take
anything from it. A cache holds the sum of its older lines, so that a long log is read quickly.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path

from ..rules import Refusal
from ..saves.disk import file_errors, make_private_folder, write_atomically
from ..saves.location import OLD_PROGRESS, PUZZLE_LOG, state_folder
from ..saves.saver import warning
from ..session.context import Context
from ..session.events import Alert
from .formats import DAMAGE, format_entry, parse_entry, with_old_file
from .progress import Act, Entry, Progress
from .puzzle import Puzzle

CACHE = "puzzles.cache"
CACHE_VERSION = 2  # Raise this with any change to Progress, so that old caches are not used.
LINES_UNCACHED = 100  # With more lines than this after the cached ones, the cache is written anew.


def today() -> str:
    return date.today().isoformat()


class Log:
    """The puzzle log. A line that cannot be written is kept, and tried again with the next."""

    def __init__(self, on_disk: bool) -> None:
        self._path = Path(state_folder(), PUZZLE_LOG) if on_disk else None
        self._unwritten: list[Entry] = []
        self._failure = ""  # the warning for the last write, until it has been shown
        self._last_reading: tuple[object, Progress] = None, Progress()  # with its version

    def take_alerts(self) -> list[Alert]:
        """Return any warning that has not been shown yet, such as that the disk is full."""
        failure, self._failure = self._failure, ""
        return [Alert(failure)] if failure else []

    def add(
        self, act: Act, puzzle: Puzzle | None = None, daily: str = "", lesson: str = ""
    ) -> None:
        self._unwritten.append(Entry(today(), act, puzzle, daily, lesson))
        self._write()

    def close(self) -> list[str]:
        """Retry any failed write before the program exits, and return the warnings to print."""
        self._write()
        return [alert.text for alert in self.take_alerts()]

    def _write(self) -> None:
        """Append the entries that are not in the file yet, or keep them if that fails.

        A retry may repeat lines that did get written, but a repeated line counts once.
        """
        if not (self._path and self._unwritten):
            return
        try:
            with file_errors(f"cannot save {self._path}"):
                _append(self._path, b"".join(map(format_entry, self._unwritten)))
        except Refusal as refusal:
            self._failure = warning(refusal)
        else:
            self._unwritten, self._failure = [], ""

    def version(self) -> object:
        """Return a value that changes with the date, and with every new line from any terminal."""
        size = 0
        with suppress(OSError):
            size = self._path.stat().st_size if self._path else 0
        return today(), size, len(self._unwritten)

    def read(self) -> Progress:
        """Return the player's progress as of today. The result is cached, so do not change it."""
        last_version, progress = self._last_reading
        if (version := self.version()) == last_version:
            return progress
        progress = _read_files(self._path) if self._path else Progress()
        for entry in self._unwritten:
            progress.add(entry)
        progress.turn_to(today())
        self._last_reading = version, progress
        return progress


def _read_files(log: Path) -> Progress:
    """Compute the progress from any `puzzles.json` of releases up to 1.3, and then from the log.

    A file that cannot be read is skipped, and named in the result's `unreadable_files`.
    """
    progress, checksum, unreadable = Progress(), CACHE_VERSION, []
    for path in _old_progress_files():
        try:
            data = _read(path)
            progress, checksum = with_old_file(progress, data), zlib.crc32(data, checksum)
        except (OSError, *DAMAGE):
            unreadable.append(path.name)
    if os.path.lexists(log):
        try:
            progress = _with_log(progress, log, checksum)
        except OSError:
            unreadable.append(log.name)
    return replace(progress, unreadable_files=unreadable)


def _with_log(progress: Progress, log: Path, checksum: int) -> Progress:
    """Apply the log's lines to `progress`, using the cache if possible, and return the result.

    `checksum` covers the older files that `progress` came from. If it changes, the cache is stale.
    """
    data, cache = _read(log), log.with_name(CACHE)
    progress, length = _read_cache(cache, data, checksum) or (progress, 0)
    lines = [line for line in data[length:].splitlines() if line.strip()]
    unreadable = progress.unreadable_lines
    for line in lines:
        try:
            progress.add(parse_entry(line))
        except DAMAGE:
            unreadable += 1
    progress = replace(progress, unreadable_lines=unreadable)
    # Without its newline, the last line may be one that another terminal is still writing.
    if len(lines) > LINES_UNCACHED and data.endswith(b"\n"):
        _write_cache(cache, data, checksum, progress)
    return progress


def _old_progress_files() -> list[Path]:
    """List the puzzle progress files that releases up to 1.3 left, with puzzles.json last.

    On Windows, the progress that was made under other Pythons comes in numbered files.
    """
    folder = Path(state_folder())
    paths = [*sorted(folder.glob("puzzles-*.json")), folder / OLD_PROGRESS]
    return list(filter(os.path.lexists, paths))


def _read(path: Path) -> bytes:
    if not path.is_file():  # Opening a pipe would wait for ever.
        raise OSError(f"{path} is not an ordinary file")
    return path.read_bytes()


def _append(path: Path, lines: bytes) -> None:
    """Append lines in one write. If the file ends in the middle of a line, start on a new one.

    They cannot overwrite another terminal's, except on Windows (CPython issue 86772).
    """
    make_private_folder(path.parent)
    with open(path, "a+b") as file:
        file.seek(max(0, file.tell() - 1))
        file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)


def _read_cache(cache: Path, data: bytes, checksum: int) -> tuple[Progress, int] | None:
    """Return the cached Progress and how many bytes of the log it covers, or None if stale."""
    with suppress(OSError, *DAMAGE):
        heading, _, body = _read(cache).partition(b"\n")
        length, wanted = map(int, heading.split())
        if zlib.crc32(body, zlib.crc32(memoryview(data)[:length], checksum)) == wanted:
            return Progress.from_json(json.loads(body)), length
    return None


def _write_cache(cache: Path, data: bytes, checksum: int, progress: Progress) -> None:
    body = json.dumps(progress.as_json()).encode()
    heading = f"{len(data)} {zlib.crc32(body, zlib.crc32(data, checksum))}\n"
    with suppress(OSError):  # Without a cache, reading is only slower.
        write_atomically(str(cache), heading.encode() + body)


@lru_cache(maxsize=1)
def log_in(context: Context) -> Log:
    """Return the run's one Log. With a seed it has no file, since the puzzles must repeat."""
    log = Log(on_disk=context.keeps_progress)
    context.closers.append(log.close)
    return log
