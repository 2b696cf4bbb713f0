"""What covers the board: the help and the menu."""

from ..session.commands import COMMANDS, rules_help
from .frame import Area, Frame, window, wrap
from .menu import Menu
from .panels import GAP, Line
from .view import View

KEYS = (
    ("arrows", "move the cursor; so does a click"),
    ("x o", "place that mark"),
    ("Enter", "place your only mark, or pick a piece up and put it down; so does Space"),
    ("0-9", "start a typed move: Enter sends it, Escape clears it, Up recalls"),
    ("m", "the menu: opponents, games, matches, puzzles, saving"),
)
SIGNS = (
    ("[.] (X)", "the cursor; the last move"),
    ("*X*", "the winning run"),
    ("!x! ?x?", "a hint that is proven; one that is a guess"),
    ("█ = ·", "in a review: who is winning; a draw; unproven"),
)


def _help_lines(view: View, width: int) -> list[Line]:
    def table(title: str, rows: list[tuple[str, str]]) -> list[Line]:
        indent = max(len(name) for name, _ in rows) + 2
        lines: list[Line] = [GAP, (title, "bold")]
        for name, text in rows:
            for row, part in enumerate(wrap(text, max(10, width - indent))):
                lines.append((("" if row else name).ljust(indent) + part, "plain"))
        return lines

    commands = COMMANDS.values()
    keyed = [(name, each) for name, each in COMMANDS.items() if each.key]
    _, *paragraphs = rules_help(view.session)
    return [
        ("Rules", "bold"),
        *[(line, "plain") for paragraph in paragraphs for line in wrap(paragraph, width)],
        *table("Keys", [*KEYS, *[(each.key, f"{name}: {each.help}") for name, each in keyed]]),
        *table("Signs", list(SIGNS)),
        *table("Commands", [(f":{each.usage}", each.help) for each in commands]),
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


def draw_menu(frame: Frame, menu: Menu, room: Area) -> None:
    shown = window(len(menu.entries), room.height - 2, menu.selected)
    width = max(len(label) for label, _ in menu.entries) + 2
    top = room.top + (room.height - len(shown) - 2) // 2
    left = room.left + max(0, room.width - width) // 2
    frame.put(top, left + 2, menu.title, "bold")
    for y, index in enumerate(shown, top + 2):
        chosen = index == menu.selected
        label = f"{'▶' if chosen else ' '} {menu.entries[index][0]}"
        frame.put(y, left, label.ljust(width + 1), "cursor" if chosen else "plain")
        frame.mark_target(Area(y, left, 1, width), index)
        if chosen:
            frame.place_caret(y, left + 2)
