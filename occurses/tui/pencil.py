"""Drawing on squares: marks, frames and strokes. Where no lines part them, brackets must do."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..rules.grid import DIRECTIONS, Grid
from ..session.scene import Style, Text
from .frame import Area, Frame

# The four corners, the two sides, and the brackets.
CURSOR, LAST_MOVE, CHOSEN = "╔╗╚╝═║[]", "╭╮╰╯─│()", "┏┓┗┛━┃<>"
# What a stroke leaves on each line of the screen, in the order of DIRECTIONS.
THIN = ("─", "│", "╲", "╱")
THICK, FLAT = ("━", "┃", "▀▄", "▄▀"), ("━", "┃", "▀■▄", "▄■▀")
THICK_IN_ASCII = ("=", "#", "\\\\\\", "///")
LARGE_MARKS = {  # by the mark, and the height of its square
    ("X", 3): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    ("O", 3): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    ("X", 5): ("▄     ▄", " ▀▄ ▄▀ ", "   █   ", " ▄▀ ▀▄ ", "▀     ▀"),
    ("O", 5): ("  ▄▄▄  ", "▄▀   ▀▄", "█     █", "▀▄   ▄▀", "  ▀▀▀  "),
}


@cache
def _large(symbol: str, height: int, ascii_only: bool) -> list[tuple[int, int, str]]:
    """The pieces of a large mark, each by its line and its distance from the middle."""
    ink = "░" if symbol.islower() else symbol if ascii_only else r"\g<0>"
    # A stroke shows through the largest marks, and would blot the others.
    piece = r"\S+" if height > 3 else r"\S(.*\S)?"
    return [
        (row, part.start() - len(line) // 2, part[0])
        for row, line in enumerate(LARGE_MARKS.get((symbol.upper().replace("0", "O"), height), ()))
        for part in re.finditer(piece, re.sub(r"\S", ink, line))
    ]


class Pencil(NamedTuple):
    frame: Frame
    grid: Grid
    cells: dict[int, Area]  # of the squares in view; a ruled board is never scrolled
    is_ruled: bool

    def write(self, square: int, texts: Sequence[Text], lit: Style) -> None:
        """A mark is as large as its square allows, and one in lower case is a ghost.

        `lit` is the style of a plate to put behind a small one, or empty.
        """
        cell, (symbol, style) = self.cells[square], texts[0]
        y, x = cell.centre
        if len(texts) < 3 and (pieces := _large(symbol, cell.height, self.frame.ascii_only)):
            for row, offset, piece in pieces:
                self.frame.put(cell.top + row, x + offset, piece, style)
            if not symbol.islower():
                self.frame.write(cell.top, cell.left, texts[1:])
                return
        elif lit:
            self.frame.put(y, x - self.is_ruled, " " * (1 + 2 * self.is_ruled), lit)
            texts = [(text, lit) for text, _ in texts]
        width = sum(len(text) for text, _ in texts)
        if width > cell.width:  # a move's number takes the place of its mark
            texts, width = [(texts[1][0], texts[0][1])], width - 1
        self.frame.write(y, min(x - (len(texts) > 2), cell.left + cell.width - width), texts)

    def ring(self, first: int, last: int, kind: str, style: Style) -> None:
        """Around the squares from the upper left one to the lower right."""
        if not self.is_ruled:
            across = (last - first) % self.grid.columns
            for square in range(first, last + 1, self.grid.columns):
                self._beside(square, -1, kind[6], style)
                self._beside(square + across, 1, kind[7], style)
            return
        start, end = self.cells[first], self.cells[last]
        left, inside = start.left - 1, end.left + end.width - start.left
        self.frame.put(start.top - 1, left, kind[0] + kind[4] * inside + kind[1], style)
        self.frame.put(end.bottom, left, kind[2] + kind[4] * inside + kind[3], style)
        for y in range(start.top, end.bottom):
            self.frame.put(y, left, kind[5], style)
            self.frame.put(y, left + inside + 1, kind[5], style)

    def stroke(self, ends: Sequence[int], style: Style, is_thick: bool = False) -> None:
        """Through a line of squares, or just between two."""
        first, last, beyond = ends[0], ends[-1], len(ends) != 2
        heading = dx, dy = self.grid.heading(first, last) if first != last else (1, 0)
        way = DIRECTIONS.index(heading)
        if not self.is_ruled:
            ink = (THICK if is_thick and not dx * dy else THIN)[way]
            for square in range(first, last + 1, dy * self.grid.columns + dx):
                self._beside(square, -1, ink, style)
                self._beside(square, 1, ink, style)
            return
        cell = self.cells[first]
        thick = THICK_IN_ASCII if self.frame.ascii_only else THICK if cell.height > 3 else FLAT
        ink = (thick if is_thick else THIN)[way]
        (top, left), (bottom, right) = cell.centre, self.cells[last].centre
        if not dy:
            more = cell.width // 2 * beyond
            self.frame.put(top, left - more, ink * (right - left + 2 * more + 1), style)
            return
        more = cell.height // 2 if beyond else -1
        for y in range(top - more, bottom + more + 1):
            x = left + round((y - top) * (right - left) / (bottom - top))
            self.frame.put(y, x - len(ink) // 2, ink, style)

    def _beside(self, square: int, offset: int, text: str, style: Style) -> None:
        if cell := self.cells.get(square):
            y, x = cell.centre
            self.frame.put(y, x + offset, text, style)
