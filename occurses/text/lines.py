"""Standard input as lines, which may be of any size and hold anything."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ..rules import Refusal
from ..streams import MAX_LINE_BYTES

# Whether the first four bytes are UTF-16, as PowerShell can send. Its text starts with ASCII.
UTF_16 = {
    rb"(?:\xff\xfe|[^\0]\0)[^\0]\0": "utf-16-le",
    rb"(?:\xfe\xff|\0[^\0])\0[^\0]": "utf-16-be",
}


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
