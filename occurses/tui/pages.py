"""What takes the board's place: a menu, or a scene's listing."""

from collections.abc import Iterable

from ..session.scene import Listing, Scene
from .board import SHAPES, draw_board
from .frame import Area, Frame, fitted, window
from .menu import Menu
from .view import View


def _draw_rows(
    frame: Frame, rows: dict[int, str], selected: int, area: Area, command: str = ""
) -> None:
    """Draw rows that can be clicked. A click sends `command` with the row's number, if given."""
    for y, (index, label) in enumerate(rows.items(), area.top):
        if index == selected:
            frame.put(y, area.left, fitted(f"► {label}", area.width), "lit bold")
            frame.place_caret(y, area.left + 2)
        else:
            frame.put(y, area.left, fitted(f"  {label}", area.width))
        target = f":{command} {index + 1}" if command else index
        frame.targets.append((Area(y, area.left, 1, area.width), target))


def draw_menu(frame: Frame, menu: Menu, room: Area) -> None:
    labels = list(menu.rows)
    shown = window(len(labels), room.height - 2, menu.selected)
    width = max(map(len, labels)) + 3
    top = room.top + (room.height - len(shown) - 2) // 2
    left = room.left + max(0, room.width - width) // 2
    frame.put(top, left + 2, menu.title, "bold")
    rows = {index: labels[index] for index in shown}
    _draw_rows(frame, rows, menu.selected, Area(top + 2, left, len(rows), width))


def draw_listing(frame: Frame, view: View, scene: Scene, listing: Listing, room: Area) -> None:
    """Draw a table, and perhaps a small board under it with the position of the selected row."""
    usual_height, _ = SHAPES[-1].box(scene.rules.grid, 6, 6)
    board_height = min(room.height // 2, usual_height) if listing.has_board else 0
    shown = window(listing.length, max(1, room.height - board_height - 2), listing.selected)
    given = list(listing.columns.values())
    spare = max(0, room.width - 2 - sum(width + 2 for width in given))
    widths = [width or spare // given.count(0) for width in given]

    def row(fields: Iterable[str]) -> str:
        return "  ".join(map(fitted, fields, widths))

    frame.put(room.top, room.left + 3, row(listing.columns), "dim")
    rows = {index: row(listing.row(index)) for index in shown}
    area = Area(room.top + 1, room.left + 1, len(rows), room.width - 2)
    _draw_rows(frame, rows, listing.selected, area, "select")
    if shown.stop < listing.length:
        frame.put(area.bottom, area.left, "▼", "bold")
    below = area._replace(top=room.bottom - board_height, height=board_height)
    if scene.node.position != scene.rules.start and board_height > 3:
        draw_board(frame, view, scene, below, SHAPES[-1])
