"""The layout: from the view and a size to a frame. Drawing changes nothing."""

from collections.abc import Sequence

from ..rules.grid import Grid
from ..session.scene import Scene, Text
from . import panels
from .board import SHAPES, Shape, draw_board
from .frame import GAP, Area, Frame, columns, fitted, wrap, wrap_moves
from .help import draw_help
from .key_bar import draw_keys
from .pages import draw_listing, draw_menu
from .squares import Squares
from .view import INVALID, View

LEAST_HEIGHT, LEAST_WIDTH = 8, 20
USUAL_HEIGHT, USUAL_WIDTH = 24, 80
PANEL_WIDTH, WIDE_PANEL_WIDTH, NARROW_PANEL_WIDTH = 21, 30, 20
BARS_HEIGHT = 5  # the title, two lines of message, the command line and the keys
BENEATH_BOARD = 4  # lines for the strip or the banner


def render(view: View, height: int, width: int, ascii_only: bool = False) -> Frame:
    frame = Frame(height, width, ascii_only)
    if height < LEAST_HEIGHT or width < LEAST_WIDTH:
        for y, line in enumerate(["too small", f"needs {LEAST_WIDTH}x{LEAST_HEIGHT}"]):
            frame.put(y, 0, line)
        return frame
    scene = view.session.scene()
    shape, page = _layout(scene.rules.grid, height, width)
    if scene.listing:  # the page must not change size with the selected row
        page = Area(0, max(0, width - 110) // 2, height, min(width, 110))
    frame.put(page.top, page.left + 1, "─" * (page.width - 2), "dim")
    frame.centre(page.top, f" {scene.title} ", "bold")
    draw_keys(frame, view, scene, page)
    if view.help_top is not None:
        draw_help(frame, view, scene, page._replace(top=page.top + 2, height=page.height - 4))
    elif view.menus:
        draw_menu(frame, view.menus[-1], page._replace(top=page.top + 1, height=page.height - 2))
    else:
        room = page._replace(top=page.top + 1, height=page.height - 3)
        body = room._replace(height=room.height - 1 - (height >= 14))
        banner: Sequence[str] = ()
        if scene.listing:
            draw_listing(frame, view, scene, scene.listing, body)
        else:
            banner = _draw_body(frame, view, scene, body, shape)
        _draw_messages(frame, view, scene, room, banner)
        _draw_command_line(frame, view, page._replace(top=page.bottom - 2, height=1))
    return frame


def _layout(grid: Grid, height: int, width: int) -> tuple[Shape, Area]:
    """The largest squares that leave room for the rest, which stays close around them."""
    for shape in SHAPES:
        tall, wide = shape.box(grid, grid.rows, grid.columns)
        tall += BARS_HEIGHT + BENEATH_BOARD * shape.ruled
        if tall <= height and wide + PANEL_WIDTH * (1 + (shape.height > 1)) <= width:
            break
    used_height = min(height, max(USUAL_HEIGHT, tall + 1))
    used_width = min(width, max(USUAL_WIDTH, wide + 2 * WIDE_PANEL_WIDTH))
    top, left = (height - used_height) // 2, (width - used_width) // 2
    return shape, Area(top, left, used_height, used_width)


def _draw_body(frame: Frame, view: View, scene: Scene, body: Area, shape: Shape) -> Sequence[str]:
    """Gives the banner back if it found no room for it."""
    grid = scene.rules.grid
    tall, wide = shape.box(grid, grid.rows, grid.columns)
    strip = panels.strip(scene, body.width - 2) if tall + 3 <= body.height else []
    if aired := tall + BENEATH_BOARD < body.height:  # a blank line under the title
        body = body._replace(top=body.top + 1)
    spare = body.width - wide
    side = 0  # the width of a single panel
    if spare < 2 * PANEL_WIDTH and (spare >= NARROW_PANEL_WIDTH or body.width >= 60):
        side = max(NARROW_PANEL_WIDTH, min(spare, WIDE_PANEL_WIDTH))
    squares = Squares(view, scene, view.cursor)
    board = draw_board(frame, squares, body._replace(width=body.width - side), shape)
    for y, line in enumerate(strip, board.bottom):
        frame.centre(y, line)
    beside = body._replace(height=board.height) if strip else body
    if spare >= 2 * PANEL_WIDTH:
        width = min(spare // 2, WIDE_PANEL_WIDTH)
        roomy = width > PANEL_WIDTH + 2
        left, right = board.left - width + 1, board.left + board.width + 1 + 2 * roomy
        _draw_panel(frame, panels.status(scene, beside.height, width - 2), beside, left)
        if aired and not roomy:  # all 36 moves must fit above the messages
            beside = beside._replace(top=beside.top - 1, height=beside.height + bool(strip))
        _draw_panel(frame, panels.moves(scene, beside.height, width - 1), beside, right)
    elif side:
        lines = panels.status(scene, beside.height - 4, side - 1)
        moves = panels.moves(scene, beside.height - len(lines) - 1, side - 2)
        lines += [GAP, *[(f" {text}", style) for text, style in moves]]
        _draw_panel(frame, lines, beside, body.left + body.width - side + 1)
    top = board.bottom + len(strip)
    return _draw_banner(frame, scene.banner, board._replace(top=top, height=body.bottom - top - 1))


def _draw_panel(frame: Frame, lines: list[Text], area: Area, left: int) -> None:
    for y, line in enumerate(lines[: area.height], area.top):
        frame.put(y, left, *line)


def _draw_banner(frame: Frame, banner: Sequence[str], room: Area) -> Sequence[str]:
    width = room.width - 1
    lines = [line for text in banner for line in wrap(text, width - 2)]
    if len(lines) > room.height:
        return banner
    for y, line in enumerate(lines, room.top + (len(lines) < room.height)):
        centred = " " * ((width - columns(line)) // 2) + line
        frame.put(y, room.left + 1, fitted(centred, width), "win")
    return []


def _said(view: View, scene: Scene) -> list[Text]:
    """With no news, what the board is showing, and the value of the moves at the cursor."""
    if view.messages or not scene.caption:
        return view.messages
    values = (scene.marks.values or {}).items()
    here = [
        value.sentence
        for move, value in values
        if (move.square, move.origin) == (view.cursor, view.held)
    ]
    return [(text, "plain") for text in (scene.caption, *here)]


def _draw_messages(
    frame: Frame, view: View, scene: Scene, area: Area, banner: Sequence[str]
) -> None:
    """They sit by the command line, and a long one borrows lines from above."""
    width, said = area.width - 2, _said(view, scene)
    news = [(line, "plain") for line in wrap(" ".join(text for text, _ in said), width)]
    urgent = [
        (line, "bold") for text in (*view.warnings, *scene.status) for line in wrap(text, width)
    ]
    ending = [(line.center(width), "win") for line in wrap(" · ".join(banner), width)]
    lines = [*ending, *news[:5], *urgent[:5]]
    if area.height <= 10:
        lines = urgent[:2] or (ending if banner and said[:1] != [INVALID] else news)[:1]
    lines += [(line, "plain") for text in view.copies for line in wrap_moves(text, width)]
    if len(lines) > area.height:
        lines[area.height - 1 :] = [("… :save FILE writes it whole.", "bold")]
    for y, (line, line_style) in enumerate(lines, area.bottom - len(lines)):
        frame.put(y, area.left, fitted(f" {line}", area.width), line_style)
        for text, style in said:
            if style != "plain" and text in line:
                frame.put(y, area.left + 1 + columns(line[: line.index(text)]), text, style)


def _draw_command_line(frame: Frame, view: View, area: Area) -> None:
    editor, request = view.editor, view.session.request
    frame.put(area.top, area.left + 1, ">", "bold" if editor.text else "dim")
    room = area.width - 4
    if editor.text:
        first = max(0, editor.caret - room)
        while columns(editor.text[first : editor.caret]) > room:
            first += 1
        frame.put(area.top, area.left + 3, fitted(editor.text[first : first + room], room))
        frame.place_caret(area.top, area.left + 3 + columns(editor.text[first : editor.caret]))
        return
    label = f"{request.job.busy}…" if request else view.echo and f"sent {view.echo}"
    frame.put(area.top, area.left + 3 + max(0, room - len(label)), label[:room], "dim")
