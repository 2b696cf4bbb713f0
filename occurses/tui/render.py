"""The layout of the whole screen, from the View to a Frame. Drawing changes nothing."""

from collections.abc import Sequence

from ..rules.grid import Grid
from ..session.phrases import example_move
from ..session.scene import MARK_STYLES, MOVING, Scene, Text
from . import panels
from .board import SHAPES, Shape, draw_board
from .frame import MOVE, Area, Frame, abridged, columns, fitted, wrap, wrap_moves
from .help import draw_help
from .key_bar import draw_keys
from .pages import draw_listing, draw_menu
from .view import INVALID, View

LEAST_HEIGHT, LEAST_WIDTH = 8, 20
USUAL_HEIGHT, USUAL_WIDTH = 24, 80
PANEL_WIDTH, WIDE_PANEL_WIDTH = 21, 30
WIDEST_TEXT = 110  # columns, for the help and a listing
MAX_NEWS_LINES, MAX_URGENT_LINES = 9, 5
FREE_LINES = 4  # At 80x24, so many lines of messages fit beneath a study's graph.
BARS_HEIGHT = 5  # the title, two lines of message, the command line and the keys
STRIP_HEIGHT = 3  # lines beneath the board, for a graph, the banner or the welcome
SPACING = 2  # blank lines above the board and below the strip, where there is room
NUMBERS_GAP = 3  # columns between the players' panel and the board's row numbers
COMMAND_EXAMPLE = "a command like :help"


def render(view: View, height: int, width: int, ascii_only: bool = False) -> Frame:
    """Draw the title and the key bar, and between them the help, a menu or the game."""
    frame = Frame(height, width, ascii_only)
    if height < LEAST_HEIGHT or width < LEAST_WIDTH:
        for y, line in enumerate(["too small", f"needs {LEAST_WIDTH}x{LEAST_HEIGHT}"]):
            frame.put(y, 0, line)
        return frame
    scene = view.session.scene()
    shape, page = _layout(scene.rules.grid, height, width)
    if scene.listing or view.help_top is not None:  # These do not depend on the board's size.
        page = Area(0, max(0, width - WIDEST_TEXT) // 2, height, min(width, WIDEST_TEXT))
    frame.put(page.top, page.left + 1, "─" * (page.width - 2), "dim")
    frame.centre(page.top, [(f" {scene.title} ", "bold")])
    draw_keys(frame, view, scene, page)
    if view.help_top is not None:
        draw_help(frame, view, scene, page._replace(top=page.top + 2, height=page.height - 4))
    elif view.menus:
        draw_menu(frame, view.menus[-1], page._replace(top=page.top + 1, height=page.height - 2))
    else:
        room = page._replace(top=page.top + 1, height=page.height - 3)
        message_lines = 2 if height >= 14 else 1
        body = room._replace(height=room.height - message_lines)
        banner: Sequence[str] = ()
        if scene.listing:
            draw_listing(frame, view, scene, scene.listing, body)
        else:
            banner = _draw_body(frame, view, scene, body, shape)
        _draw_messages(frame, view, scene, room, banner)
        _draw_command_line(frame, view, scene, page._replace(top=page.bottom - 2, height=1))
    is_board_covered = view.help_top is not None or view.menus
    if view.advice and is_board_covered:  # The help and the menu have no other messages.
        frame.put(page.bottom - 2, page.left + 1, fitted(view.advice, page.width - 2))
    return frame


def _layout(grid: Grid, height: int, width: int) -> tuple[Shape, Area]:
    """Choose the largest squares that leave room for the rest, and the area that all takes."""
    for shape in SHAPES:
        board_height, board_width = shape.box(grid, grid.rows, grid.columns)
        needed_height = board_height + BARS_HEIGHT + STRIP_HEIGHT
        panel_count = 1 if shape.width == SHAPES[-1].width else 2
        if needed_height <= height and board_width + panel_count * PANEL_WIDTH <= width:
            break
    used_height = min(height, max(USUAL_HEIGHT, needed_height + SPACING))
    used_width = min(width, max(USUAL_WIDTH, board_width + 2 * WIDE_PANEL_WIDTH))
    top, left = (height - used_height) // 2, (width - used_width) // 2
    return shape, Area(top, left, used_height, used_width)


def _draw_body(frame: Frame, view: View, scene: Scene, body: Area, shape: Shape) -> Sequence[str]:
    """Draw the board and all around it. Return the banner if it found no room."""
    grid = scene.rules.grid
    board_height, board_width = shape.box(grid, grid.rows, grid.columns)
    spare_height = body.height - board_height - STRIP_HEIGHT
    if spare_height > (SPACING if scene.chart else 1):  # A blank line fits under the title.
        body = body._replace(top=body.top + 1, height=body.height - 1)
    strip = panels.strip(scene, body.width - 2) if spare_height >= 0 else []

    spare_width = body.width - board_width
    has_two_panels = spare_width >= 2 * PANEL_WIDTH
    one_panel_width = 0
    if not has_two_panels and (spare_width >= PANEL_WIDTH - 1 or body.width >= 60):
        one_panel_width = max(PANEL_WIDTH - 1, min(spare_width - 4, WIDE_PANEL_WIDTH))
    board_room = body._replace(width=body.width - one_panel_width)
    board = draw_board(frame, view, scene, board_room, shape)
    beneath = body._replace(top=board.bottom, height=body.bottom - board.bottom)
    # What is drawn beneath the board is taken out of the scene, or the panel would show it too.
    welcome = panels.welcome(view, scene.welcome, beneath.height, beneath.width - 2)
    if 0 < len(welcome) <= beneath.height:
        _draw_welcome(frame, welcome, beneath, board.left)
        scene = scene._replace(welcome=())
    if strip:
        scene = scene._replace(chart=None)
    for y, texts in enumerate(strip, board.bottom):
        frame.centre(y, texts)
    beside = body._replace(height=board.height) if strip else body
    if has_two_panels:
        _draw_two_panels(frame, view, scene, beside, board, spare_width // 2)
    elif one_panel_width:
        _draw_one_panel(frame, view, scene, beside, one_panel_width)
    top = board.bottom + len(strip)
    return _draw_banner(frame, scene, board._replace(top=top, height=body.bottom - top))


def _draw_welcome(frame: Frame, rows: panels.Rows, room: Area, board_left: int) -> None:
    """Draw the welcome beneath the board, from the board's left edge if it is short enough."""
    width = max(sum(columns(text) for text, *_ in row) for row in rows)
    _draw_panel(frame, rows, room, min(board_left, room.left + room.width - 1 - width))


def _draw_two_panels(
    frame: Frame, view: View, scene: Scene, area: Area, board: Area, margin: int
) -> None:
    """Draw the players' panel left of the board and the list of moves right of it.

    This is the layout for a wide screen. `margin` is the free width on each side of the board.
    """
    width = min(margin, WIDE_PANEL_WIDTH)
    status = panels.status(scene, area.height, width - NUMBERS_GAP - 1)
    _draw_panel(frame, status, area, area.left + margin - width + 1)
    gap = 3 if width > PANEL_WIDTH + 2 else 1
    moves = panels.moves(view, scene, area.height, width - gap - 1)
    _draw_panel(frame, moves, area, board.left + board.width + gap)


def _draw_one_panel(frame: Frame, view: View, scene: Scene, area: Area, width: int) -> None:
    """Draw the players above the list of moves, on a screen too narrow for two panels."""
    status = panels.status(scene, area.height - 4, width - 2)
    moves = panels.moves(view, scene, area.height - len(status) - 1, width - 3)
    rows = [*status, [], *[[(" ", "plain"), *row] for row in moves]]
    _draw_panel(frame, rows, area, area.left + area.width - width + 1)


def _draw_panel(frame: Frame, rows: panels.Rows, area: Area, left: int) -> None:
    for y, texts in enumerate(rows[: area.height], area.top):
        frame.write(y, left, texts)


def _draw_banner(frame: Frame, scene: Scene, room: Area) -> Sequence[str]:
    lines = [line for text in scene.banner for line in wrap(text, room.width - 2)]
    if len(lines) > room.height:
        return scene.banner
    top = room.top + 1 if len(lines) < room.height else room.top
    for y, line in enumerate(lines, top):
        centred = " " * ((room.width - columns(line)) // 2) + line
        frame.put(y, room.left, fitted(centred, room.width), f"lit {scene.ending_style}")
    return []


def _messages(view: View, scene: Scene) -> list[Text]:
    """Return the news, or else the caption and the meaning of the cursor's sign."""
    if view.advice:
        return [(view.advice, "plain")]
    if view.messages or not (caption := scene.caption.on_screen(view.key_for)):
        return view.messages
    sign = scene.marks.signs.get((view.held, view.cursor))
    return [(f"{caption} {sign.sentence}" if sign else caption, "plain")]


def _draw_messages(
    frame: Frame, view: View, scene: Scene, area: Area, banner: Sequence[str]
) -> None:
    """Draw the messages just above the command line. Long ones cover what is above them."""
    width, said = area.width - 2, _messages(view, scene)
    news = [(line, "plain") for line in wrap(" ".join(text for text, _ in said), width)]
    urgent = [
        (line, "bold") for text in (*view.warnings, *scene.status) for line in wrap(text, width)
    ]
    ending = [
        (line.center(width), f"lit {scene.ending_style}")
        for line in wrap(" · ".join(banner), width)
    ]
    if scene.comment:
        height = max(1, FREE_LINES - len(news) - len(urgent))
        urgent += [(line, "bold") for line in abridged(f"Note: {scene.comment}", height, width)]
    lines = [*ending, *news[:MAX_NEWS_LINES], *urgent[:MAX_URGENT_LINES]]
    if area.height <= 10:  # A small screen gets only what matters most.
        is_refusal = said[:1] == [INVALID]
        lines = urgent[:2] or (ending if banner and not is_refusal else news)[:1]
    lines += [(line, "plain") for text in view.copyable_lines for line in wrap_moves(text, width)]
    if len(lines) > area.height:
        lines[area.height - 1 :] = [("… :save FILE writes it whole.", "bold")]
    for y, (line, line_style) in enumerate(lines, area.bottom - len(lines)):
        # The empty command keeps a click from reaching a square that the message covers.
        frame.write(y, area.left, [(fitted(f" {line}", area.width), line_style, "")])
        for text, style in said:  # This paints words such as INVALID in their own style.
            if style != "plain" and text in line:
                frame.put(y, area.left + 1 + columns(line[: line.index(text)]), text, style)
        if (line, line_style) in news:
            _emphasise_moves(frame, y, area.left + 1, line)


def _emphasise_moves(frame: Frame, y: int, left: int, line: str) -> None:
    """Paint each move in a line of news again, in bold and with its mark in its colour."""
    for move in MOVE.finditer(line):
        x = left + columns(line[: move.start()])
        frame.put(y, x, move[0], "bold")
        if mark := move["mark"]:
            frame.put(y, x + len(move[0]) - 1, mark, MARK_STYLES[mark.replace("0", "O")])


def _draw_command_line(frame: Frame, view: View, scene: Scene, area: Area) -> None:
    """Draw what is being typed. Otherwise draw a prompt, and the last move or the present job."""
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
    label = "" if view.advice else view.echo
    if request and request.job.label:
        label = f"{request.job.label}…"
    prompt = f"type {COMMAND_EXAMPLE}"
    if MOVING in scene.commands:
        move = example_move(scene.rules, scene.node.position)
        prompt = f"type a move like {move}, or {COMMAND_EXAMPLE}"
    if view.is_pasting:
        prompt = "receiving a paste; Esc gives it up"
    if len(prompt) + len(label) + 2 <= room and (view.is_pasting or not view.session.question):
        frame.put(area.top, area.left + 3, prompt, "dim")
    frame.put(area.top, area.left + 3 + max(0, room - len(label)), label[:room], "dim")
