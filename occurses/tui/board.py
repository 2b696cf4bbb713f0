"""Drawing the board, in the largest squares that fit."""

from itertools import product
from typing import NamedTuple

from ..rules.grid import Grid
from ..session.scene import Text
from .frame import Area, Frame, Spot, window
from .squares import IDLE, Squares

LARGE_MARKS = {
    "X": ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    "O": ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
}
LARGE_ASCII_MARKS = {
    "X": (" \\ / ", "  X  ", " / \\ "),
    "O": (" .-. ", "| O |", " '-' "),
}


class Shape(NamedTuple):
    """The room inside one square, and whether lines part the squares."""

    height: int
    width: int
    ruled: bool

    @property
    def pitch(self) -> tuple[int, int]:
        return self.height + self.ruled, self.width + self.ruled

    def box(self, grid: Grid, rows: int, columns: int) -> tuple[int, int]:
        """The height and width of so many squares, with their border and coordinates."""
        (down, across), border = self.pitch, 2 - self.ruled
        return rows * down + border + 1, columns * across + border + len(str(grid.rows - 1))


SHAPES = [Shape(5, 11, ruled=True), Shape(3, 9, ruled=True), Shape(1, 5, ruled=True)]
SHAPES += [Shape(1, 5, ruled=False), Shape(1, 3, ruled=False)]


def draw_board(frame: Frame, squares: Squares, room: Area, shape: Shape) -> Area:
    """At the top of the room, scrolled to the cursor if need be. Gives the part used."""
    grid, cursor = squares.rules.grid, squares.cursor
    focus_x, focus_y = grid.point(cursor or 0)
    (down, across), (head, margin) = shape.pitch, shape.box(grid, 0, 0)
    rows = window(grid.rows, max(1, (room.height - head) // down), focus_y)
    columns = window(grid.columns, max(1, (room.width - margin) // across), focus_x)
    height, width = shape.box(grid, len(rows), len(columns))
    board = Area(room.top, room.left + max(0, room.width - width) // 2, height, width)
    digits = len(str(grid.rows - 1))
    _draw_lines(frame, Area(board.top + 1, board.left + digits, height - 1, width - digits), shape)
    _draw_arrows(frame, board, grid, rows, columns)

    lefts = {x: board.left + digits + 1 + column * across for column, x in enumerate(columns)}
    for x, left in lefts.items():
        style = "accent" if x == focus_x and cursor is not None else "dim"
        frame.put(board.top, left + shape.width // 2 + 1 - len(str(x)), str(x), style)
    for row, y in enumerate(rows):
        top = board.top + 2 + row * down
        style = "accent" if y == focus_y and cursor is not None else "dim"
        frame.put(top + shape.height // 2, board.left, f"{y:>{digits}}", style)
        for x, left in lefts.items():
            square, cell = grid.square(x, y), Area(top, left, shape.height, shape.width)
            _draw_square(frame, squares, square, cell, selected=square == cursor)
            if cursor is not None:
                frame.targets.append((cell, Spot(square, 0)))
            if square == cursor:
                frame.place_caret(top + shape.height // 2, left + shape.width // 2)
    return board


def _draw_lines(frame: Frame, box: Area, shape: Shape) -> None:
    (down, across), last = shape.pitch, box.height - 1
    for row in range(box.height):
        on_line = row in (0, last) or (shape.ruled and row % down == 0)
        left, joint, right = list({0: "┌┬┐", last: "└┴┘"}.get(row, "├┼┤" if on_line else "│││"))
        fill = "─" if on_line else " "
        inside = fill * (box.width - 2)
        if shape.ruled:
            inside = joint.join([fill * shape.width] * (box.width // across))
        frame.put(box.top + row, box.left, left + inside + right, "dim")


def _draw_arrows(frame: Frame, board: Area, grid: Grid, rows: range, columns: range) -> None:
    middle_y, middle_x = board.top + board.height // 2, board.left + board.width // 2
    for hidden, y, x, arrow in (
        (rows.start > 0, board.top + 1, middle_x, "▲"),
        (rows.stop < grid.rows, board.bottom - 1, middle_x, "▼"),
        (columns.start > 0, middle_y, board.left + len(str(grid.rows - 1)), "◄"),
        (columns.stop < grid.columns, middle_y, board.left + board.width - 1, "►"),
    ):
        if hidden:
            frame.put(y, x, arrow, "bold")


def _draw_square(frame: Frame, squares: Squares, square: int, cell: Area, selected: bool) -> None:
    content, middle = squares.content(square), cell.top + cell.height // 2
    mark, style = content[0]
    if square in squares.winning or (mark == IDLE and cell.width > 3):
        for y in range(cell.top, cell.bottom):
            frame.put(y, cell.left, (IDLE if mark == IDLE else " ") * cell.width, style)
    is_mark, number = len(content) == 1 and mark in "XO0", str(squares.numbers.get(square, ""))
    rows: dict[int, list[Text]] = {middle: content}
    if is_mark and cell.height > 1:
        art = (LARGE_ASCII_MARKS if frame.ascii_only else LARGE_MARKS)[mark.replace("0", "O")]
        rows = {y: [(line, style)] for y, line in enumerate(art, middle - 1)}
    elif is_mark and number:
        rows = {middle: [((mark + number)[-cell.width :], style)]}
    for y, texts in rows.items():
        _draw_bracketed(frame, squares, square, cell._replace(top=y), texts, y == middle, selected)
    if selected and cell.height > 1:
        right, bottom = cell.left + cell.width - 1, cell.bottom - 1
        for corner, (y, x) in zip(
            "┌┐└┘", product((cell.top, bottom), (cell.left, right)), strict=True
        ):
            frame.put(y, x, corner, "win" if square in squares.winning else "accent")
    if is_mark and number and cell.height > 1:
        frame.put(cell.top, cell.left, number, "win" if square in squares.winning else "bold")


def _draw_bracketed(
    frame: Frame,
    squares: Squares,
    square: int,
    row: Area,
    texts: list[Text],
    bracketed: bool,
    selected: bool,
) -> None:
    used = sum(len(text) for text, _ in texts)
    room = (row.width - used) // 2
    if selected and not room:
        texts = [(text, "cursor") for text, _ in texts]
    for pair, style in squares.brackets(square, room) if bracketed else ():
        texts, used = [(pair[0], style), *texts, (pair[1], style)], used + 2
    x = row.left + (row.width - used) // 2
    for text, style in texts:
        frame.put(row.top, x, text, style)
        x += len(text)
