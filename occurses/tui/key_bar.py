"""The bottom line: the keys that matter now. Each can be clicked."""

from ..session.browser import Browsing
from ..session.play import Playing
from ..session.puzzle import Solving, Stage
from ..session.study import Studying
from .frame import Area, Frame
from .view import View

KEY_NAMES = {"Esc": "escape", "Enter": "enter"}
Hint = tuple[str, str]  # the key, and what it does


def _hints(view: View) -> list[Hint]:
    """The menu, help and quit are the last to go on a narrow screen."""
    mode, offered = view.session.mode, view.session.commands()
    if view.editor.text:
        return [("Enter", "send"), ("Esc", "clear")]
    if view.help_top is not None:
        return [("arrows", "scroll"), ("Esc", "back"), ("q", "quit")]
    if view.menus:
        return [("arrows", "choose"), ("Enter", "select"), ("Esc", "back"), ("q", "quit")]
    if mode.dialogue:
        return [("y", "yes"), ("Esc", "no"), ("q", "quit")]
    wanted: list[Hint] = []
    match mode.summary():
        case Playing(record) if mode.game.outcome:
            following = "new match" if record.match else "new game"
            wanted = [("n", "next round" if record.between_rounds else following), ("v", "review")]
            wanted += [("#", "numbers"), ("u", "undo"), ("l", "go back"), ("m", "menu")]
        case Playing():
            wanted = [("e", "end game"), ("c", "continue"), *_move_hints(view), ("u", "undo")]
            wanted += [*[("l", "go back")] * (not mode.is_shared), ("h", "hint"), ("m", "menu")]
        case Studying() if "main" in offered:
            wanted = [("u r", "step"), ("b", "best"), ("g", "game"), ("s", "switch")]
            wanted += [("k", "keep"), ("d", "delete"), ("Esc", "back")]
        case Studying():
            wanted = [("u r", "step"), ("x o", "try"), ("t", "turning"), ("b", "best")]
            wanted += [
                ("s", "side line") if "branch" in offered else ("c", "play on"),
                ("Esc", "back"),
            ]
        case Solving(stage=Stage.OPEN):
            wanted = [*_move_hints(view)[:2], ("h", "hint"), ("n", "skip"), ("Esc", "back")]
        case Solving():
            wanted = [("n", "next"), ("v", "study"), ("u", "try again"), ("Esc", "back")]
        case Browsing():
            wanted = [("arrows", "choose"), ("Enter", "open"), ("d", "delete"), ("Esc", "back")]
    keys = view.session.keys()
    return [
        *(hint for hint in wanted if keys.get(hint[0], "quit") in offered),
        ("?", "help"),
        ("q", "quit"),
    ]


def _move_hints(view: View) -> list[Hint]:
    game = view.session.mode.game
    rules, (cells, side) = game.rules, game.position
    place = ("x o", "place") if len(rules.marks(side)) > 1 else ("Enter", "place")
    if rules.in_hand(cells, side) == 0:
        place = ("Enter", "pick up" if view.held is None else "put down")
    typed = f"1-{rules.grid.area}" if rules.numbered else f"0-{min(9, rules.grid.columns - 1)}"
    return [("arrows", "move"), place, (typed, "type")]


def draw_keys(frame: Frame, view: View, page: Area) -> None:
    hints = _hints(view)

    def width(gap: int) -> int:
        return sum(len(key) + 1 + len(label) + gap for key, label in hints) - gap

    while hints and width(2) > page.width - 2:
        typing = [at for at, (key, _) in enumerate(hints) if key[0].isdigit()]
        kept = 3 if ("m", "menu") in hints[-3:] else 2
        del hints[typing[0] if typing else max(0, len(hints) - kept - 1)]
    gap = 3 if width(3) <= page.width - 2 else 2
    never_clicked = [*_move_hints(view), ("b", "best")]  # one stray click must not place a mark
    y, x = page.bottom - 1, page.left + 1
    for key, label in hints:
        frame.put(y, x, key, "bold")
        frame.put(y, x + len(key) + 1, label, "dim")
        area = Area(y, x, 1, len(key) + 1 + len(label))
        pressed = KEY_NAMES.get(key, key)
        if key == "u r":
            frame.targets += [(area, "r"), (area._replace(width=2), "u")]
        elif (key, label) not in never_clicked and (len(key) == 1 or key in KEY_NAMES):
            frame.targets.append((area, pressed))
        x += area.width + gap
