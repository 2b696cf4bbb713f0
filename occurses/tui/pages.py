"""What takes the board's place: the help, the menu and the list of saved games."""

from ..library.mode import Browsing
from ..library.words import saved_game
from ..rules import DRAW
from ..session.phrases import rules_help
from ..study.mode import Studying
from . import help as words
from .board import SHAPES, draw_board
from .frame import GAP, Area, Frame, Text, fitted, window, wrap
from .keys import key_name
from .menu import Menu
from .view import View

LIST_HEADINGS = ("Date", "Game", "Players", "Result", "Moves")


def _help_lines(view: View, width: int) -> list[Text]:
    def table(title: str, rows: list[tuple[str, str]]) -> list[Text]:
        indent = max(len(name) for name, _ in rows) + 2
        lines: list[Text] = [GAP, (title, "bold")]
        for name, text in rows:
            for row, part in enumerate(wrap(text, max(10, width - indent))):
                lines.append((("" if row else name).ljust(indent) + part, "plain"))
        return lines

    mode, commands = view.session.mode, view.session.offered()
    rules, studying = mode.game.rules, isinstance(mode.summary(), Studying)
    keyed = [
        (key_name(each.key), f"{each.name}: {each.explanation}") for each in commands if each.key
    ]
    typed = [(f":{each.usage}", each.explanation) for each in commands if not each.key]
    can_draw = rules.full_board_result() == DRAW
    return [
        ("Rules", "bold"),
        *[(line, "plain") for text in rules_help(rules)[1:] for line in wrap(text, width)],
        *table("Keys", [*words.keys_help(rules, view.may_number), *keyed]),
        *table("Signs", words.signs_help(rules, studying, can_draw)),
        *table("Commands", typed),
    ]


def draw_help(frame: Frame, view: View, room: Area) -> None:
    lines = _help_lines(view, room.width - 2)
    frame.scroll_limit = max(0, len(lines) - room.height)
    first = min(view.help_top or 0, frame.scroll_limit)
    for y, line in enumerate(lines[first : first + room.height], room.top):
        frame.put(y, room.left + 1, *line)
    if first < frame.scroll_limit:
        frame.put(room.bottom - 1, room.left + room.width - 1, "▼", "bold")
    frame.place_caret(room.top, room.left + 1)


def _draw_rows(frame: Frame, rows: dict[int, str], selected: int, area: Area) -> None:
    for y, (index, label) in enumerate(rows.items(), area.top):
        chosen = index == selected
        text = fitted(f"{'►' if chosen else ' '} {label}", area.width)
        frame.put(y, area.left, text, "cursor" if chosen else "plain")
        frame.targets.append((Area(y, area.left, 1, area.width), index))
        if chosen:
            frame.place_caret(y, area.left + 2)


def draw_menu(frame: Frame, menu: Menu, room: Area) -> None:
    labels = list(menu.rows)
    shown = window(len(labels), room.height - 2, menu.selected)
    width = max(map(len, labels)) + 3
    top = room.top + (room.height - len(shown) - 2) // 2
    left = room.left + max(0, room.width - width) // 2
    frame.put(top, left + 2, menu.title, "bold")
    rows = {index: labels[index] for index in shown}
    _draw_rows(frame, rows, menu.selected, Area(top + 2, left, len(rows), width))


def draw_games(frame: Frame, view: View, browsing: Browsing, room: Area) -> None:
    """Only the files on show are read, so a long list opens at once."""
    games, selected = browsing
    grid = view.session.mode.game.rules.grid
    board_height = min(room.height // 2, SHAPES[-1].box(grid, 6, 6)[0])
    shown = window(len(games), max(1, room.height - board_height - 2), selected)
    spare = max(0, room.width - 45)
    widths = (16, spare // 2, spare - spare // 2, 12, 5)

    def row(fields: tuple[str, ...] | list[str]) -> str:
        return "  ".join(map(fitted, fields, widths))

    frame.put(room.top, room.left + 3, row(LIST_HEADINGS), "dim")
    rows = {index: row(saved_game(games[index])) for index in shown}
    _draw_rows(frame, rows, selected, Area(room.top + 1, room.left + 1, len(rows), room.width - 2))
    below = Area(room.bottom - board_height, room.left + 1, board_height, room.width - 2)
    if games and isinstance(contents := games[selected].contents, str):
        for y, line in enumerate(
            wrap(f"{games[selected].path} {contents}", below.width), below.top
        ):
            frame.put(y, below.left, line, "bad")
    elif games and board_height > 3:
        draw_board(frame, view, below, SHAPES[-1], cursor=None)
