"""The help: the rules of the game on show, and the commands that apply."""

import sys

from ..rules import OrderChaos, Rules
from ..session.phrases import rules_help
from ..session.scene import Scene, Text
from .frame import GAP, Area, Frame, wrap
from .keys import key_name
from .view import View

Entries = list[tuple[str, str]]  # each key, sign or command, with its meaning

KEYS_OF_EVERY_MODE = [
    (":", "start a command"),
    ("m Tab", "open or close the menu"),
    ("Ctrl-P", "bring back the last line"),
    ("Ctrl-L", "draw the screen again"),
    *([] if sys.platform == "win32" else [("Ctrl-Z", "suspend the program")]),
    ("Ctrl-C", "leave the program"),
]
COMMAND_LINE_KEYS = [
    (": 0-9", "start a command; start a move"),
    ("Enter", "send the line"),
    ("Esc Ctrl-U", "clear it"),
    ("Ctrl-W", "erase a word"),
    ("Backspace Del Ctrl-D", "erase a character"),
    ("Left Right", "move along the line"),
    ("Home Ctrl-A", "go to its start"),
    ("End Ctrl-E", "go to its end"),
    ("Up Ctrl-P", "an earlier line"),
    ("Down Ctrl-N", "a later line"),
]
MENU_KEYS = [
    ("Up Down", "choose a row; scroll the help"),
    ("Enter Space Right", "open the row"),
    ("PgUp PgDn Space", "scroll the help by ten lines"),
    ("Esc Left Backspace", "go back"),
]


def _board_keys(view: View, scene: Scene) -> Entries:
    """List the keys that move the cursor and place a mark."""
    rules, keys = scene.rules, [("arrows", "move the cursor")]
    if view.session.context.has_vi_keys:
        keys.append(("h j k l", "move it too"))
    if rules.either_mark:
        keys += [("x o", "place that mark"), ("mouse", "click a square, then its x or its o")]
    else:
        moving = ", or pick a piece up and put it down" if rules.moves_pieces else ""
        keys += [("Enter Space", f"place your mark{moving}"), ("x o", "place it too")]
        keys.append(("mouse", "click twice"))
    keys.append(("0-9", "start a typed move, which Enter sends"))
    if scene.may_number:
        keys.append(("#", "number the marks in the order of play"))
    return keys


def _commands(view: View) -> tuple[Entries, Entries]:
    """Return the help's entries for the commands that have a key, and for those that have none."""
    keymap, keyed, typed = view.session.keymap(), [], []
    for command in view.session.offered():
        # Another command may have taken a key of this one's.
        if keys := [key_name(key) for key in command.keys.split() if keymap[key] == command.name]:
            keyed.append((" ".join(keys), f":{command.name}, {command.meaning}"))
        else:
            typed.append((f":{command.usage}", command.meaning))
    return keyed, typed


def _signs(rules: Rules) -> Entries:
    """List each sign, as a large and as a small square draws it, with its meaning."""
    signs = [
        ("╔═╗ [.]", "the cursor"),
        ("╭─╮ (X)", "the last move"),
        ("━X━", "the winning run, struck through"),
        ("x x?", "a ghost mark: the best move; a guess at it"),
        ("x1 o2", "the moves of a plan, as :why shows them"),
        ("─X─", "the line that the message speaks of, in its mark's colour"),
        ("2 + = - ?", "a move's value: wins in two, wins, draws, loses, unproven"),
    ]
    if rules.moves_pieces:
        signs.append(("┏━┓ <X> +", "a piece that is picked up; where it may go"))
    else:
        signs.append(("░.░", "a square that no line needs any more; a mark there fades"))
    if isinstance(rules, OrderChaos):
        signs.append(("•─• → ←", "Chaos's pairs, side by side or apart; the cursor's is lit"))
        signs.append(("┏━┓ <.>", "the area where a puzzle's move is"))
    if rules.either_mark:
        signs.append(("x│o", "a square that was clicked"))
    return [*signs, ("X7", "a mark and its move's number"), ("► ▼", "who is to move; more to see")]


def _table(title: str, rows: Entries, width: int) -> list[Text]:
    indent = max(len(name) for name, _ in rows) + 2
    lines: list[Text] = [(title, "bold")]
    for name, text in rows:
        for part in wrap(text, max(10, width - indent)):
            lines.append((name.ljust(indent) + part, "plain"))
            name = ""
    return lines


def _help_lines(view: View, scene: Scene, width: int) -> list[Text]:
    keyed, typed = _commands(view)
    lines: list[Text] = []
    if scene.listing:  # Rules and signs are about a board that is played on.
        vi_keys = [("j k", "as Down and Up")] if view.session.context.has_vi_keys else []
        tables = {"Keys": [*keyed, *vi_keys, *KEYS_OF_EVERY_MODE]}
    else:
        rules = [line for text in rules_help(scene.rules)[1:] for line in wrap(text, width)]
        lines = [("Rules", "bold"), *((line, "plain") for line in rules), GAP]
        tables = {
            "Keys": [*_board_keys(view, scene), *keyed, *KEYS_OF_EVERY_MODE],
            "Signs": [*_signs(scene.rules), *scene.legend],
        }
    tables["On the command line"] = COMMAND_LINE_KEYS
    tables["In the menu and the help"] = MENU_KEYS
    tables["Commands"] = typed
    for title, rows in tables.items():
        lines += [*_table(title, rows, width), GAP]
    return lines[:-1]


def draw_help(frame: Frame, view: View, scene: Scene, room: Area) -> None:
    lines = _help_lines(view, scene, room.width - 2)
    frame.scroll_limit = max(0, len(lines) - room.height)
    first = min(view.help_top or 0, frame.scroll_limit)
    for y, line in enumerate(lines[first : first + room.height], room.top):
        frame.put(y, room.left + 1, *line)
    if first < frame.scroll_limit:
        frame.put(room.bottom - 1, room.left + room.width - 1, "▼", "bold")
    frame.place_caret(room.top, room.left + 1)
