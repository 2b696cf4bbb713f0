"""Standard input as lines, which may be of any size and hold anything."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from ..rules import Refusal
from ..streams import MAX_LINE


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Yield each line. One that is too long is cut, but only so far that it is still refused."""
    if not (start := stream.peek()):  # This takes what has arrived, and waits for no more.
        return
    with io.TextIOWrapper(stream, json.detect_encoding(start), "replace", newline="\n") as text:
        line = ""
        while piece := text.readline(MAX_LINE):
            if len(line) <= MAX_LINE:
                line += piece
                if len(line) > MAX_LINE:
                    line = re.sub(r"[ \t]+", " ", line)  # Padding does not count towards the limit.
            if piece.endswith("\n"):
                yield line[: MAX_LINE + 1]
                line = ""
        if line:
            yield line[: MAX_LINE + 1]


def input_lines() -> Iterator[str]:
    if sys.stdin is not None:
        # This opens a second buffer, since Python cannot exit while a thread waits on `stdin`'s.
        # An OSError means that the terminal has gone, which ends the input.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            yield from read_lines(stream)


def check_line(line: str) -> str:
    """Return a line from `read_lines`, or refuse it if it is too long or is not text."""
    if len(line) > MAX_LINE:
        raise Refusal(f"the line is longer than {MAX_LINE} characters")
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise Refusal("the line is not UTF-8 text")
    return line
