"""Drawing the board, in the largest squares that fit."""

from typing import NamedTuple

from ..rules.grid import Grid
from ..session.scene import Scene
from .frame import Area, Frame, Spot, window
from .pencil import Pencil
from .squares import draw_squares
from .view import View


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


def draw_board(frame: Frame, view: View, scene: Scene, room: Area, shape: Shape) -> Area:
    """At the top of the room, scrolled to the cursor if need be. Gives the part that it covers."""
    grid = scene.rules.grid
    focus_x, focus_y = grid.point(view.cursor)
    # At the end the cursor would spoil the picture, so it waits for an arrow key.
    shows_cursor = not scene.listing and (view.is_pointing or not scene.outcome)
    (down, across), (head, margin) = shape.pitch, shape.box(grid, 0, 0)
    rows = window(grid.rows, max(1, (room.height - head) // down), focus_y)
    columns = window(grid.columns, max(1, (room.width - margin) // across), focus_x)
    height, width = shape.box(grid, len(rows), len(columns))
    digits = len(str(grid.rows - 1))
    left = room.left + max(0, room.width - width) // 2 + digits
    box = Area(room.top + 1, left, height - 1, width - digits)
    _draw_lines(frame, box, shape)
    _draw_arrows(frame, box, grid, rows, columns)
    cells = {
        grid.square(x, y): Area(box.top + 1 + row * down, left + 1 + column * across, *shape[:2])
        for row, y in enumerate(rows)
        for column, x in enumerate(columns)
    }
    if not scene.rules.numbered:
        styles = ["dim", "accent" if shows_cursor else "dim"]
        for x in columns:
            middle = cells[grid.square(x, rows[0])].centre[1]
            frame.put(room.top, middle + 1 - len(str(x)), str(x), styles[x == focus_x])
        for y in rows:
            middle = cells[grid.square(columns[0], y)].centre[0]
            frame.put(middle, left - len(str(y)), str(y), styles[y == focus_y])
    pencil = Pencil(frame, grid, cells, shape.ruled)
    draw_squares(pencil, view, scene, view.cursor if shows_cursor else None)
    if not scene.listing:
        frame.targets += [(cell, Spot(square, 0)) for square, cell in cells.items()]
        frame.place_caret(*cells[view.cursor].centre)
    return box._replace(top=room.top, height=height)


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


def _draw_arrows(frame: Frame, box: Area, grid: Grid, rows: range, columns: range) -> None:
    middle_y, middle_x = box.centre
    for hidden, y, x, arrow in (
        (rows.start > 0, box.top, middle_x, "▲"),
        (rows.stop < grid.rows, box.bottom - 1, middle_x, "▼"),
        (columns.start > 0, middle_y, box.left, "◄"),
        (columns.stop < grid.columns, middle_y, box.left + box.width - 1, "►"),
    ):
        if hidden:
            frame.put(y, x, arrow, "bold")
