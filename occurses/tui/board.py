"""The board's grid and coordinates, drawn in squares of a given size."""

from typing import NamedTuple

from ..rules.grid import Grid
from ..session.scene import Scene
from .frame import Area, Frame, Spot, window
from .pencil import Pencil
from .squares import draw_squares
from .view import View


class Shape(NamedTuple):
    """The room inside one square, and whether lines are ruled between squares."""

    height: int
    width: int
    ruled: bool

    @property
    def pitch(self) -> tuple[int, int]:
        """The screen rows and columns from the start of one square to that of the next."""
        line = 1 if self.ruled else 0
        return self.height + line, self.width + line

    def box(self, grid: Grid, rows: int, columns: int) -> tuple[int, int]:
        """Return the height and width of so many squares, with their border and coordinates."""
        down, across = self.pitch
        border = 1 if self.ruled else 2  # With ruled lines, the pitch includes one side of it.
        digits = len(str(grid.rows - 1))
        return rows * down + border + 1, columns * across + border + digits


SHAPES = [  # The largest comes first. None looks over half as wide again as it is high.
    Shape(5, 11, ruled=True),
    Shape(3, 9, ruled=True),
    Shape(1, 5, ruled=True),
    Shape(1, 3, ruled=True),
    Shape(1, 3, ruled=False),
]


def draw_board(frame: Frame, view: View, scene: Scene, room: Area, shape: Shape) -> Area:
    """Draw the board at the top of the room, and return the area that it covers.

    If the board does not fit, the part around the cursor is drawn.
    """
    grid = scene.rules.grid
    cursor_x, cursor_y = grid.point(view.cursor)
    down, across = shape.pitch
    extra_height, extra_width = shape.box(grid, 0, 0)
    rows = window(grid.rows, max(1, (room.height - extra_height) // down), cursor_y)
    columns = window(grid.columns, max(1, (room.width - extra_width) // across), cursor_x)
    height, width = shape.box(grid, len(rows), len(columns))
    digits = len(str(grid.rows - 1))
    left = room.left + max(0, room.width - width) // 2 + digits
    box = Area(room.top + 1, left, height - 1, width - digits)  # It leaves out the coordinates.
    _draw_lines(frame, box, shape)
    _draw_scroll_arrows(frame, box, grid, rows, columns)
    cells = {
        grid.square(x, y): Area(
            box.top + 1 + row * down, left + 1 + column * across, shape.height, shape.width
        )
        for row, y in enumerate(rows)
        for column, x in enumerate(columns)
    }

    # At the end the cursor would spoil the picture, so it waits for an arrow key.
    is_over = scene.outcome or scene.banner
    shows_cursor = not scene.listing and (view.cursor_has_moved or not is_over)
    if not scene.rules.numbered:
        for x in columns:
            _, middle = cells[grid.square(x, rows[0])].centre
            style = "accent" if shows_cursor and x == cursor_x else "dim"
            frame.put(room.top, middle + 1 - len(str(x)), str(x), style)
        for y in rows:
            middle, _ = cells[grid.square(columns[0], y)].centre
            style = "accent" if shows_cursor and y == cursor_y else "dim"
            frame.put(middle, left - len(str(y)), str(y), style)
    pencil = Pencil(frame, grid, cells, shape.ruled)
    draw_squares(pencil, view, scene, view.cursor if shows_cursor else None)
    if not scene.listing:
        frame.targets += [(cell, Spot(square, 0)) for square, cell in cells.items()]
        frame.place_caret(*cells[view.cursor].centre)
    return box._replace(top=room.top, height=height)


def _draw_lines(frame: Frame, box: Area, shape: Shape) -> None:
    down, across = shape.pitch
    for row in range(box.height):
        if row == 0:
            pieces = "┌┬┐─"
        elif row == box.height - 1:
            pieces = "└┴┘─"
        elif shape.ruled and row % down == 0:
            pieces = "├┼┤─"
        else:
            pieces = "│││ "
        left, joint, right, fill = list(pieces)
        if shape.ruled:
            inside = joint.join([fill * shape.width] * (box.width // across))
        else:
            inside = fill * (box.width - 2)
        frame.put(box.top + row, box.left, left + inside + right, "dim")


def _draw_scroll_arrows(frame: Frame, box: Area, grid: Grid, rows: range, columns: range) -> None:
    middle_y, middle_x = box.centre
    for hidden, y, x, arrow in (
        (rows.start > 0, box.top, middle_x, "▲"),
        (rows.stop < grid.rows, box.bottom - 1, middle_x, "▼"),
        (columns.start > 0, middle_y, box.left, "◄"),
        (columns.stop < grid.columns, middle_y, box.left + box.width - 1, "►"),
    ):
        if hidden:
            frame.put(y, x, arrow, "bold")
