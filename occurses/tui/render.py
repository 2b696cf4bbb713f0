"""The layout: from the view and a size to a frame. Drawing changes nothing."""

from . import panels
from .board import SHAPES, draw_board
from .frame import Area, Frame, wrap
from .key_bar import draw_keys
from .panels import Line
from .view import View

LEAST_HEIGHT, LEAST_WIDTH = 8, 20
USUAL_HEIGHT, USUAL_WIDTH = 24, 80
PANEL_WIDTH, NARROW_PANEL_WIDTH = 22, 18
BARS_HEIGHT = 5  # the title, two lines of message, the command line and the keys


def render(view: View, height: int, width: int, ascii_only: bool = False) -> Frame:
    frame = Frame(height, width, ascii_only)
    if height < LEAST_HEIGHT or width < LEAST_WIDTH:
        for y, line in enumerate(["too small", f"needs {LEAST_WIDTH}x{LEAST_HEIGHT}"]):
            frame.put(y, 0, line)
        return frame
    page = _page(view, height, width)
    rules = view.session.game.rules
    frame.centre(page.top, f"{rules.title} · {rules.subtitle}", "bold")
    draw_keys(frame, view, page)
    if view.help_top is not None:
        from .pages import draw_help

        draw_help(frame, view, page._replace(top=page.top + 2, height=page.height - 4))
        return frame
    if view.menus:
        from .pages import draw_menu

        draw_menu(frame, view.menus[-1], page._replace(top=page.top + 1, height=page.height - 2))
        return frame
    message_rows = 2 if page.height >= 14 else 1
    body = page._replace(top=page.top + 1, height=page.height - 3 - message_rows)
    _draw_body(frame, view, body)
    _draw_messages(frame, view, page._replace(top=body.bottom, height=message_rows))
    _draw_command_line(frame, view, page._replace(top=page.bottom - 2, height=1))
    return frame


def _page(view: View, height: int, width: int) -> Area:
    """On a large terminal everything stays together in the middle."""
    grid = view.session.game.rules.grid
    tallest, widest = SHAPES[0].box(grid, grid.rows, grid.columns)
    used_height = min(height, max(USUAL_HEIGHT, tallest + BARS_HEIGHT + 4))
    used_width = min(width, max(USUAL_WIDTH, widest + 2 * PANEL_WIDTH + 2))
    return Area((height - used_height) // 2, (width - used_width) // 2, used_height, used_width)


def _draw_body(frame: Frame, view: View, body: Area) -> None:
    session = view.session
    grid = session.game.rules.grid
    strip = panels.strip(session, body.width - 2) if body.height >= 11 else []
    body = body._replace(height=body.height - len(strip) - bool(strip))
    for y, line in enumerate(strip, body.bottom):
        frame.centre(y, line)

    boxes = {shape: shape.box(grid, grid.rows, grid.columns) for shape in SHAPES}
    fitting = (
        shape
        for shape, (height, width) in boxes.items()
        if height <= body.height and width + PANEL_WIDTH <= body.width
    )
    shape = next(fitting, SHAPES[-1])
    spare = body.width - boxes[shape][1]
    if spare >= 2 * PANEL_WIDTH + 2:
        board = draw_board(frame, view, body, shape)
        _draw_panel(frame, panels.status(session, PANEL_WIDTH - 3), body, board, body.left + 1)
        moves = panels.moves(session, body.height, PANEL_WIDTH - 2)
        _draw_panel(frame, moves, body, board, body.left + body.width - PANEL_WIDTH + 1)
    elif spare >= NARROW_PANEL_WIDTH or body.width >= 60:
        width = max(NARROW_PANEL_WIDTH, min(spare, 30))
        board = draw_board(frame, view, body._replace(width=body.width - width), shape)
        lines = panels.status(session, width - 1)
        if len(lines) + 5 > body.height:
            lines = [line for line in lines if line != panels.GAP]
        moves = panels.moves(session, body.height - len(lines) - 1, width - 3)
        lines += [panels.GAP, *[(f"  {text}", style) for text, style in moves]]
        _draw_panel(frame, lines, body, board, body.left + body.width - width + 1)
    else:
        draw_board(frame, view, body, shape)


def _draw_panel(frame: Frame, lines: list[Line], body: Area, board: Area, left: int) -> None:
    """Level with the board, or higher if there is much to show."""
    top = max(body.top, min(board.top + 1, body.bottom - len(lines)))
    for y, line in enumerate(lines[: body.height], top):
        frame.put(y, left, *line)


def _draw_messages(frame: Frame, view: View, area: Area) -> None:
    messages: list[Line] = [*[(text, "bold") for text in view.warnings], *view.messages]
    if view.question:
        messages = [("Leave this game unfinished? y: yes; any other key: no", "bold")]
    elif view.session.review and not messages:
        messages = [(view.session.review.caption(), "plain")]
    messages = [message for message in messages if message[0]]
    lines = wrap(" ".join(text for text, _ in messages), area.width - 2)
    # A long message borrows up to two lines from the board; a short one sits by the command line.
    lines = lines[: area.height + 2 * (area.height > 1)]
    top = area.bottom - len(lines)
    for y, line in enumerate(lines, top):
        frame.put(y, area.left, f" {line}".ljust(area.width))
    for text, style in messages:
        for y, line in enumerate(lines, top):
            if style != "plain" and text in line:
                frame.put(y, area.left + 1 + line.index(text), text, style)


def _draw_command_line(frame: Frame, view: View, area: Area) -> None:
    editor, job = view.editor, view.session.job
    frame.put(area.top, area.left + 1, ">", "bold" if editor.text else "dim")
    room = area.width - 4
    if editor.text:
        first = max(0, editor.caret - room)
        frame.put(area.top, area.left + 3, editor.text[first : first + room])
        frame.place_caret(area.top, area.left + 3 + editor.caret - first)
        return
    label = f"{job.label}…" if job else view.echo and f"sent {view.echo}"
    frame.put(area.top, area.left + 3 + max(0, room - len(label)), label[:room], "dim")
