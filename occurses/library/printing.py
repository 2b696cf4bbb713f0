"""The two ways to print a table: with tabs for a script, and aligned for a terminal."""

import shutil
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from ..streams import printable, say
from ..tui.frame import columns, fitted

GAP = "  "
ROWS_MEASURED = 200  # These set the widths, so that a long table starts at once.


def print_with_tabs(rows: Iterable[Sequence[str]]) -> None:
    for row in rows:
        say("\t".join(map(printable, row)))


def print_aligned(headings: Sequence[str], rows: Iterable[Sequence[str]], if_empty: str) -> None:
    """Print rows under their headings. The widest columns are cut until the table fits."""
    rest = ([printable(field) for field in row] for row in rows)
    first = [headings, *islice(rest, ROWS_MEASURED)]
    if len(first) == 1:
        say(if_empty)
        return
    widths = [max(map(columns, fields)) for fields in zip(*first, strict=True)]
    room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1)
    while sum(widths) > max(room, len(widths)):
        widths[widths.index(max(widths))] -= 1
    for row in chain(first, rest):
        say(GAP.join(map(fitted, row, widths)).rstrip())
