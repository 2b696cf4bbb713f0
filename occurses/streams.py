"""Output that is safe for a terminal, whatever text from outside is in it."""

import errno
import io
import os
import sys
from contextlib import suppress

MAX_LINE = 4096  # of standard input, in characters; of a program's answer, in bytes
JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji are spelt with them


class OutputClosed(Exception):
    """Whoever was reading standard output has gone."""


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
    sys.stdout = sys.stdout or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a file's name may hold anything
            if not stream.isatty():  # a script gets the same bytes on every system
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def drop_output() -> None:
    """Or Python would try a failed write again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
