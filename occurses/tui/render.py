"""The layout: from the view and a size to a frame. Drawing changes nothing."""

from collections.abc import Sequence

from ..rules.grid import Grid
from ..session.phrases import example
from ..session.scene import MOVING, Scene, Text
from . import panels
from .board import SHAPES, Shape, draw_board
from .frame import Area, Frame, columns, fitted, wrap, wrap_moves
from .help import draw_help
from .key_bar import draw_keys
from .pages import draw_listing, draw_menu
from .view import INVALID, View

LEAST_HEIGHT, LEAST_WIDTH = 8, 20
USUAL_HEIGHT, USUAL_WIDTH = 24, 80
PANEL_WIDTH, WIDE_PANEL_WIDTH = 21, 30
BARS_HEIGHT = 5  # the title, two lines of message, the command line and the keys
BENEATH_BOARD = 4  # lines for the strip or the banner
COMMAND = "a command like :help"


def render(view: View, height: int, width: int, ascii_only: bool = False) -> Frame:
    frame = Frame(height, width, ascii_only)
    if height < LEAST_HEIGHT or width < LEAST_WIDTH:
        for y, line in enumerate(["too small", f"needs {LEAST_WIDTH}x{LEAST_HEIGHT}"]):
            frame.put(y, 0, line)
        return frame
    scene = view.session.scene()
    shape, page = _layout(scene.rules.grid, height, width)
    if scene.listing or view.help_top is not None:  # they need no room for a board
        page = Area(0, max(0, width - 110) // 2, height, min(width, 110))
    frame.put(page.top, page.left + 1, "─" * (page.width - 2), "dim")
    frame.centre(page.top, [(f" {scene.title} ", "bold")])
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
        _draw_command_line(frame, view, scene, page._replace(top=page.bottom - 2, height=1))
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
    if tall + BENEATH_BOARD + bool(scene.chart) < body.height:  # a blank line under the title
        body = body._replace(top=body.top + 1)
    spare = body.width - wide
    side = 0  # the width of a single panel
    if spare < 2 * PANEL_WIDTH and (spare >= PANEL_WIDTH - 1 or body.width >= 60):
        side = max(PANEL_WIDTH - 1, min(spare - 4, WIDE_PANEL_WIDTH))
    board = draw_board(frame, view, scene, body._replace(width=body.width - side), shape)
    for y, texts in enumerate(strip, board.bottom):
        frame.centre(y, texts)
    beside = body._replace(height=board.height) if strip else body
    if spare >= 2 * PANEL_WIDTH:
        width = min(spare // 2, WIDE_PANEL_WIDTH)
        gap = 1 + 2 * (width > PANEL_WIDTH + 2)
        status = panels.status(scene, beside.height, width - gap - 1)
        _draw_panel(frame, status, beside, body.left + spare // 2 - width + 1)
        moves = panels.moves(scene, beside.height, width - gap - 1)
        _draw_panel(frame, moves, beside, board.left + board.width + gap)
    elif side:
        lines = panels.status(scene, beside.height - 4, side - 2)
        moves = panels.moves(scene, beside.height - len(lines) - 1, side - 3)
        lines = [*lines, [], *[[(" ", "plain"), *row] for row in moves]]
        _draw_panel(frame, lines, beside, body.left + body.width - side + 1)
    top = board.bottom + len(strip)
    return _draw_banner(frame, scene, board._replace(top=top, height=body.bottom - top - 1))


def _draw_panel(frame: Frame, rows: panels.Rows, area: Area, left: int) -> None:
    for y, texts in enumerate(rows[: area.height], area.top):
        frame.write(y, left, texts)


def _draw_banner(frame: Frame, scene: Scene, room: Area) -> Sequence[str]:
    lines = [line for text in scene.banner for line in wrap(text, room.width - 2)]
    if len(lines) > room.height:
        return scene.banner
    for y, line in enumerate(lines, room.top + (len(lines) < room.height)):
        centred = " " * ((room.width - columns(line)) // 2) + line
        frame.put(y, room.left, fitted(centred, room.width), f"lit {scene.ending_style}")
    return []


def _said(view: View, scene: Scene) -> list[Text]:
    """With no news, what the board is showing, and what its sign at the cursor means."""
    if view.messages or not (caption := scene.caption.on_screen(view.key_for)):
        return view.messages
    sign = scene.marks.signs.get((view.held, view.cursor))
    return [(f"{caption} {sign.sentence}" if sign else caption, "plain")]


def _draw_messages(
    frame: Frame, view: View, scene: Scene, area: Area, banner: Sequence[str]
) -> None:
    """They sit by the command line, and a long one borrows lines from above."""
    width, said = area.width - 2, _said(view, scene)
    news = [(line, "plain") for line in wrap(" ".join(text for text, _ in said), width)]
    urgent = [
        (line, "bold") for text in (*view.warnings, *scene.status) for line in wrap(text, width)
    ]
    ending = [
        (line.center(width), f"lit {scene.ending_style}")
        for line in wrap(" · ".join(banner), width)
    ]
    lines = [*ending, *news[:9], *urgent[:5]]
    if area.height <= 10:
        lines = urgent[:2] or (ending if banner and said[:1] != [INVALID] else news)[:1]
    lines += [(line, "plain") for text in view.copyable_lines for line in wrap_moves(text, width)]
    if len(lines) > area.height:
        lines[area.height - 1 :] = [("… :save FILE writes it whole.", "bold")]
    for y, (line, line_style) in enumerate(lines, area.bottom - len(lines)):
        frame.write(y, area.left, [(fitted(f" {line}", area.width), line_style, "")])
        for text, style in said:
            if style != "plain" and text in line:
                frame.put(y, area.left + 1 + columns(line[: line.index(text)]), text, style)


def _draw_command_line(frame: Frame, view: View, scene: Scene, area: Area) -> None:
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
    label = f"{request.job.label}…" if request else view.echo and f"sent {view.echo}"
    prompt = f"type {COMMAND}"
    if MOVING in scene.commands:
        prompt = f"type a move like {example(scene.rules, scene.node.position)}, or {COMMAND}"
    if view.is_pasting:
        prompt = "receiving a paste; Esc gives it up"
    if view.waiting_keys:
        frame.put(area.top, area.left + 3, view.waiting_keys)
    elif len(prompt) + len(label) + 2 <= room and (view.is_pasting or not view.session.question):
        frame.put(area.top, area.left + 3, prompt, "dim")
    frame.put(area.top, area.left + 3 + max(0, room - len(label)), label[:room], "dim")
