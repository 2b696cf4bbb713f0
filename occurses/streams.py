"""Text from and to the outside, which may be of any size and hold anything."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress

from .rules import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAX_LINE_BYTES = 4096
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. One that is too long is cut, but stays too long for `decode`."""
    import re

    prefix = BYTE_ORDER_MARK
    while line := stream.readline(MAX_LINE_BYTES):
        chunk = line
        while len(chunk) == MAX_LINE_BYTES and not chunk.endswith(b"\n"):
            chunk = stream.readline(MAX_LINE_BYTES)
            if len(line) <= MAX_LINE_BYTES:
                line = re.sub(rb"[ \t]+", b" ", line + chunk)  # padding never makes a line long
        if len(line) <= MAX_LINE_BYTES:
            line = line.removeprefix(prefix)
        prefix = b""
        if line:
            yield line


def input_lines() -> Iterator[bytes]:
    if sys.stdin is not None:
        with suppress(OSError):  # a terminal that has gone is the end of the input
            yield from read_lines(sys.stdin.buffer)


def decode(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise Refusal(f"the line is longer than {MAX_LINE_BYTES} bytes")
    try:
        return line.decode()
    except UnicodeDecodeError:
        raise Refusal("the line is not UTF-8 text") from None


def printable(text: str) -> str:
    """The text with nothing that a terminal would take for an order."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def complain(text: str, end: str = "\n") -> None:
    if sys.stderr is not None:
        with suppress(OSError):  # with nowhere to complain, the game can still go on
            print(printable(text), end=end, file=sys.stderr, flush=True)


def at_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
