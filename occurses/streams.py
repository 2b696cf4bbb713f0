"""Standard output and error, and making text from outside safe to show."""

import errno
import io
import os
import sys
from contextlib import suppress

MAX_LINE = 4096  # of standard input, in characters; of a program's answer, in bytes
JOINERS = "\u200c\u200d"  # These are invisible, but some scripts and emoji are spelt with them.


class OutputClosed(Exception):
    """Whoever was reading standard output has gone."""


def printable(text: str) -> str:
    """Replace each character that a terminal might take for a control code with a ?."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in JOINERS else "?" for c in text)


def quoted(text: str) -> str:
    """Quote text from outside in a message, shortened and made printable."""
    text = " ".join(text[:200].split())
    return f'"{printable(text[:60])}..."' if len(text) > 60 else f'"{printable(text)}"'


def cause_of(error: Exception) -> str:
    """Return the system's words for an error, in lower case, to follow a colon."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def say(*lines: str) -> None:
    """Print lines on standard output, or raise OutputClosed if its reader has gone."""
    try:
        print(*lines, sep="\n", flush=True)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise OutputClosed from None
        raise


def complain(text: str, end: str = "\n") -> None:
    """Print a message on standard error. If that fails, the game goes on without it."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(text), end=end, file=sys.stderr, flush=True)


def at_terminal() -> bool:
    """Tell whether standard input and output are both a terminal."""
    streams = (sys.stdin, sys.stdout)
    if not all(stream is not None and stream.isatty() for stream in streams):
        return False
    # Windows calls every device a terminal, NUL too. Only a console gets this kind of stream.
    kinds = {type(getattr(each.buffer, "raw", each.buffer)).__name__ for each in streams}
    return sys.platform != "win32" or kinds == {"_WindowsConsoleIO"}


def prepare_output() -> None:
    """Make printing safe for any character, and the same on every system for a script."""
    sys.stdout = sys.stdout or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def drop_output() -> None:
    """Discard standard output, so that Python does not repeat a failed write as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
