"""The opening book, which has the results that take too long to prove.

`python -m tests.book` writes its file.
"""

from functools import cache
from pathlib import Path

from ...rules import EMPTY, Move, Position, Rules
from ..solver import Analysis
from .orientations import standard_orientations

FILE = Path(__file__).with_name("book.tsv")
LAST_LINE = "end"  # A file without it has been cut short.
MOST_MARKS = 3
Key = tuple[str, str]  # the rule, and the board in its standard orientation


def look_up(rules: Rules, position: Position) -> Analysis | None:
    marks = len(position.cells) - position.cells.count(EMPTY)
    if marks > MOST_MARKS or position.side != marks % 2:
        return None
    orientation = standard_orientations(position.cells)[0]
    found = entries().get((rules.rule or "", orientation.cells))
    return found._replace(line=(orientation.on_the_board(found.move),)) if found else None


@cache
def entries() -> dict[Key, Analysis]:
    """Read the book. A missing or damaged one is an OSError that tells the player what to do."""
    try:
        return _parse(FILE.read_text("ascii"))
    except (OSError, ValueError):
        raise OSError(f"{FILE} is missing or damaged; install occurses again") from None


def _parse(text: str) -> dict[Key, Analysis]:
    _headings, *rows, last_line = text.splitlines()
    if last_line != LAST_LINE:
        raise ValueError
    found = {}
    for row in rows:
        rule, cells, result, square, mark, *numbers = row.split("\t")
        at_least, at_most, by_ends, _nodes = map(int, numbers)
        if result != "unknown":
            line, bounds = (Move(int(square), mark),), (at_least or None, at_most or None)
            found[rule, cells] = Analysis(result, line, *bounds, by_ends=bool(by_ends))
    return found
