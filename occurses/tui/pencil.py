"""Marks, frames and strokes on the board's squares, at any size."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..rules.grid import DIRECTIONS, Grid
from ..session.scene import Style, Text
from .frame import Area, Frame


class Border(NamedTuple):
    """The characters of one kind of frame around squares."""

    top: str  # its left corner, its edge and its right corner
    bottom: str
    side: str
    brackets: str  # These stand in for the frame where no lines are ruled between the squares.


CURSOR = Border("╔═╗", "╚═╝", "║", "[]")
LAST_MOVE = Border("╭─╮", "╰─╯", "│", "()")
CHOSEN = Border("┏━┓", "┗━┛", "┃", "<>")

# What a stroke leaves on each line of the screen, in the order of DIRECTIONS.
THIN = ("─", "│", "╲", "╱")
THICK = ("━", "┃", "▀▄", "▄▀")
THICK_IN_FLAT_SQUARES = ("━", "┃", "▀■▄", "▄■▀")
THICK_IN_ASCII = ("=", "#", "\\\\\\", "///")

LARGE_MARKS = {  # by the mark, and the height of its square
    ("X", 3): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    ("O", 3): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    ("X", 5): ("▄     ▄", " ▀▄ ▄▀ ", "   █   ", " ▄▀ ▀▄ ", "▀     ▀"),
    ("O", 5): ("  ▄▄▄  ", "▄▀   ▀▄", "█     █", "▀▄   ▄▀", "  ▀▀▀  "),
}


@cache
def _large_mark(symbol: str, height: int, ascii_only: bool) -> list[tuple[int, int, str]]:
    """Break a large X or O into the pieces of text that draw it inside a square.

    Each piece comes with its row and its distance from the square's middle. The list is empty if
    the symbol is no mark, or if its square is too small.
    """
    # A stroke may show through the gaps of the largest marks, but would blot the smaller ones.
    piece = r"\S+" if height > 3 else r"\S(.*\S)?"
    mark = symbol.upper().replace("0", "O")
    pieces = []
    for row, line in enumerate(LARGE_MARKS.get((mark, height), ())):
        if symbol.islower():
            line = re.sub(r"\S", "░", line)
        elif ascii_only:
            line = re.sub(r"\S", symbol, line)
        for found in re.finditer(piece, line):
            pieces.append((row, found.start() - len(line) // 2, found[0]))
    return pieces


class Pencil(NamedTuple):
    frame: Frame
    grid: Grid
    cells: dict[int, Area]  # the squares in view, which on a ruled board is all of them
    is_ruled: bool

    def write(self, square: int, texts: Sequence[Text], highlight: Style) -> None:
        """Write a square's contents: a mark or sign with perhaps a label, or a row of three signs.

        A mark is as large as its square allows, and one in lower case is drawn as a ghost.
        `highlight` is the style of a background for a small mark, or is empty.
        """
        cell = self.cells[square]
        symbol, style = texts[0]
        is_row_of_signs = len(texts) > 2
        y, x = cell.centre
        pieces = [] if is_row_of_signs else _large_mark(symbol, cell.height, self.frame.ascii_only)
        for row, offset, piece in pieces:
            self.frame.put(cell.top + row, x + offset, piece, style)
        if pieces and not symbol.islower():
            self.frame.write(cell.top, cell.left, texts[1:])  # The label goes into the corner.
            return
        if highlight and not pieces:
            margin = 1 if self.is_ruled else 0
            self.frame.put(y, x - margin, " " * (1 + 2 * margin), highlight)
            texts = [(text, highlight) for text, _ in texts]
        width = sum(len(text) for text, _ in texts)
        if width > cell.width:  # A move's long number takes the place of its mark.
            (_, mark_style), (number, _) = texts[0], texts[1]
            texts, width = [(number, mark_style)], width - 1
        left = x - 1 if is_row_of_signs else x
        self.frame.write(y, min(left, cell.left + cell.width - width), texts)

    def ring(self, first: int, last: int, border: Border, style: Style) -> None:
        """Draw a frame around the squares from an upper left one to a lower right one."""
        if not self.is_ruled:
            across = (last - first) % self.grid.columns
            for square in range(first, last + 1, self.grid.columns):
                self._beside(square, -1, border.brackets[0], style)
                self._beside(square + across, 1, border.brackets[1], style)
            return
        start, end = self.cells[first], self.cells[last]
        left, inside = start.left - 1, end.left + end.width - start.left
        for y, pieces in ((start.top - 1, border.top), (end.bottom, border.bottom)):
            self.frame.put(y, left, pieces[0] + pieces[1] * inside + pieces[2], style)
        for y in range(start.top, end.bottom):
            self.frame.put(y, left, border.side, style)
            self.frame.put(y, left + inside + 1, border.side, style)

    def stroke(self, squares: Sequence[int], style: Style, is_thick: bool = False) -> None:
        """Draw a stroke right through a line of squares, or just between the middles of two."""
        first, last = squares[0], squares[-1]
        dx, dy = self.grid.heading(first, last) if first != last else (1, 0)
        direction = DIRECTIONS.index((dx, dy))
        if not self.is_ruled:
            is_diagonal = dx != 0 and dy != 0  # A thick diagonal has no room here.
            ink = THICK[direction] if is_thick and not is_diagonal else THIN[direction]
            for square in range(first, last + 1, dy * self.grid.columns + dx):
                self._beside(square, -1, ink, style)
                self._beside(square, 1, ink, style)
            return
        cell = self.cells[first]
        ink = self._inks(cell, is_thick)[direction]
        (top, left), (bottom, right) = cell.centre, self.cells[last].centre
        is_pair = len(squares) == 2
        if dy == 0:
            overhang = 0 if is_pair else cell.width // 2
            self.frame.put(top, left - overhang, ink * (right - left + 2 * overhang + 1), style)
            return
        overhang = -1 if is_pair else cell.height // 2
        for y in range(top - overhang, bottom + overhang + 1):
            x = left + round((y - top) * (right - left) / (bottom - top))
            self.frame.put(y, x - len(ink) // 2, ink, style)

    def _inks(self, cell: Area, is_thick: bool) -> tuple[str, ...]:
        if not is_thick:
            return THIN
        if self.frame.ascii_only:
            return THICK_IN_ASCII
        return THICK if cell.height > 3 else THICK_IN_FLAT_SQUARES

    def _beside(self, square: int, offset: int, text: str, style: Style) -> None:
        if cell := self.cells.get(square):
            y, x = cell.centre
            self.frame.put(y, x + offset, text, style)
