"""Reading and writing `puzzles.jsonl`, the log of a player's lessons and puzzles.

Lines are only added to it, so two terminals can share it. A cache holds the sum of its older lines,
so that a long log is read as quickly as a short one.
"""

import json
import os
import zlib
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from ..rules import Refusal
from ..saves.disk import file_errors, make_private_folder, move_aside, write_atomically
from ..saves.location import OLD_PROGRESS, PUZZLE_LOG, state_folder
from ..saves.saver import warning
from ..session.context import Context
from ..session.events import Alert
from .formats import DAMAGE, format_entry, parse_entry, with_old_file
from .progress import Act, Entry, Progress
from .puzzle import Puzzle

CACHE = "puzzles.cache"
CACHE_VERSION = 1  # Raise this with any change to Progress, so that old caches are not used.
LINES_UNCACHED = 100  # With more lines than this after the cached ones, the cache is written anew.


def today() -> str:
    return date.today().isoformat()


class Log:
    """The file of tries. What cannot be written to it lasts for the run.

    A damaged file is moved aside, and never overwritten. Without `mends`, it is left where it is.
    """

    def __init__(self, on_disk: bool, mends: bool = True) -> None:
        self._path = Path(state_folder(), PUZZLE_LOG) if on_disk else None
        self._mends = mends
        self._unsaved: list[Entry] = []
        self._news: list[str] = []

    def take_alerts(self) -> list[Alert]:
        """Return the warnings that have not been shown yet, such as that the disk is full."""
        news, self._news = self._news, []
        return list(map(Alert, dict.fromkeys(news)))

    def add(
        self, act: Act, puzzle: Puzzle | None = None, daily: str = "", lesson: str = ""
    ) -> None:
        entry = Entry(today(), act, puzzle, daily, lesson)
        if self._path is None:
            self._unsaved.append(entry)
            return
        try:
            with file_errors(f"cannot save {self._path}"):
                _append(self._path, format_entry(entry))
        except Refusal as refusal:
            self._news.append(warning(refusal))
            self._unsaved.append(entry)

    def read(self) -> Progress:
        """Add up the log as it stands today, with whatever another terminal has added."""
        progress = self._read_files(self._path) if self._path else Progress()
        for entry in self._unsaved:
            progress.add(entry)
        progress.turn_to(today())
        return progress

    def _read_files(self, path: Path) -> Progress:
        progress, checksum = self._read_old_files()
        try:
            data = _read(path) if os.path.lexists(path) else b""
        except OSError:
            self._keep_aside(path)
            return progress
        cache = path.with_name(CACHE)
        progress, length = _read_cache(cache, data, checksum) or (progress, 0)
        lines = [line for line in data[length:].splitlines() if line.strip()]
        sound = []
        for line in lines:
            with suppress(*DAMAGE):
                progress.add(parse_entry(line))
                sound.append(line + b"\n")
        if len(sound) < len(lines):
            self._keep_aside(path, data[:length] + b"".join(sound))
        elif len(lines) > LINES_UNCACHED and data.endswith(b"\n"):
            _write_cache(cache, data, checksum, progress)
        return progress

    def _read_old_files(self) -> tuple[Progress, int]:
        """Return the progress that releases up to 1.3 stored, and a checksum of their files."""
        progress, checksum = Progress(), CACHE_VERSION
        for path in _old_progress_files():
            try:
                data = _read(path)
                progress = with_old_file(progress, data)
            except (OSError, *DAMAGE):
                self._keep_aside(path)
            else:
                checksum = zlib.crc32(data, checksum)
        return progress, checksum

    def _keep_aside(self, path: Path, sound_part: bytes = b"") -> None:
        """Move a damaged file away, and let any sound part of it take its place."""
        if not self._mends:
            return
        try:
            with file_errors(f"cannot use {path}"):
                aside = move_aside(str(path), ".damaged")
                self._news.append(f"What {path} held before is now in {aside}.")
                if sound_part:
                    _append(path, sound_part)
        except Refusal as refusal:
            self._news.append(warning(refusal))
            self._mends = False  # It would fail again at each reading.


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
    """Append lines in one write, so that they cannot mix with another terminal's.

    If the file ends in the middle of a line, they start on a new one.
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
    return Log(on_disk=context.keeps_progress)
