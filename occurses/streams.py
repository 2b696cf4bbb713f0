"""Text from and to the outside, which may be of any size and hold anything."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from .rules import Refusal

MAX_LINE_BYTES = 4096
JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji are spelt with them
# Whether the first four bytes are UTF-16, as PowerShell can send. Its text starts with ASCII.
UTF_16 = {
    rb"(?:\xff\xfe|[^\0]\0)[^\0]\0": "utf-16-le",
    rb"(?:\xfe\xff|\0[^\0])\0[^\0]": "utf-16-be",
}


class OutputClosed(Exception):
    """Whoever was reading standard output has gone."""


def _as_utf8(stream: io.BufferedIOBase) -> Iterator[bytes]:
    chunks = iter(partial(stream.read1, 16384), b"")
    start = next(chunks, b"")
    # A short line must not wait for more, but the start of a byte order mark can.
    while len(start) < 4 and (start[:1] >= b"\xef" or b"\0" in start) and b"\n" not in start:
        if not (more := next(chunks, b"")):
            break
        start += more
    for pattern, encoding in UTF_16.items():
        if re.match(pattern, start):
            texts = codecs.iterdecode(chain([start], chunks), encoding, "replace")
            start, chunks = next(texts, "").encode(), map(str.encode, texts)
            break
    yield start.removeprefix(codecs.BOM_UTF8)
    yield from chunks


def read_lines(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Each line. One that is too long is cut, but stays too long for `decode`."""
    line = b""
    for chunk in _as_utf8(stream):
        for piece in io.BytesIO(chunk):
            if len(line) <= MAX_LINE_BYTES:
                line += piece
                if len(line) > MAX_LINE_BYTES:
                    line = re.sub(rb"[ \t]+", b" ", line)  # padding never makes a line long
            if piece.endswith(b"\n"):
                yield line[: MAX_LINE_BYTES + 1]
                line = b""
    if line:
        yield line[: MAX_LINE_BYTES + 1]


def input_lines() -> Iterator[bytes]:
    if sys.stdin is not None:
        # A buffer of its own, since Python cannot exit while a thread waits on that of `stdin`.
        # A terminal that has gone is the end of the input.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            yield from read_lines(stream)


def decode(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise Refusal(f"the line is longer than {MAX_LINE_BYTES} bytes")
    try:
        return line.decode()
    except UnicodeDecodeError:
        raise Refusal("the line is not UTF-8 text") from None


def printable(text: str) -> str:
    """The text with nothing that a terminal would take for an order."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in JOINERS else "?" for c in text)


def quoted(text: str) -> str:
    """Somebody's text, short and safe enough for a message."""
    text = " ".join(text[:200].split())
    return f'"{printable(text[:60])}{"..." * (len(text) > 60)}"'


def cause_of(error: Exception) -> str:
    """The system's own words, to follow a colon."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def say(*lines: str) -> None:
    try:
        print(*lines, sep="\n", flush=True)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise OutputClosed from None
        raise


def complain(text: str, end: str = "\n") -> None:
    if sys.stderr is not None:
        with suppress(OSError):  # with nowhere to complain, the game can still go on
            print(printable(text), end=end, file=sys.stderr, flush=True)


def at_terminal() -> bool:
    streams = (sys.stdin, sys.stdout)
    if not all(stream is not None and stream.isatty() for stream in streams):
        return False
    # Windows calls every device a terminal, NUL too. Only a console gets this kind of stream.
    kinds = {type(getattr(each.buffer, "raw", each.buffer)).__name__ for each in streams}
    return sys.platform != "win32" or kinds == {"_WindowsConsoleIO"}


def prepare_output() -> None:
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The protocol's lines end alike on every system, and a file's name may hold anything.
        sys.stdout.reconfigure(errors="replace", newline=None if sys.stdout.isatty() else "\n")


def drop_output() -> None:
    """Or Python would try a failed write again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
