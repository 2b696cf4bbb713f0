"""The bottom line: the keys that matter now."""

from .frame import Area, Frame
from .view import View


def _key_hints(view: View) -> list[str]:
    session = view.session
    game = session.game
    if view.editor.text:
        return ["Enter send", "Esc clear", "Up history"]
    if view.help_top is not None:
        return ["arrows scroll", "Esc back", "q quit"]
    if view.menus:
        return ["arrows choose", "Enter select", "Esc back", "q quit"]
    always = ["m menu", "? help", "q quit"]
    if session.review:
        return ["arrows step", "t turning point", "c play on", "Esc back", *always]
    if session.activity.is_puzzle:
        return ["arrows move", "x o place", "u retry", "h hint", "n next", "Esc back", *always[1:]]
    if game.outcome:
        return ["n new game", "v review", "u undo", "p puzzle", *always]
    rules = game.rules
    place = "x o place" if len(rules.marks(game.position.side)) > 1 else "Enter place"
    if rules.moves_pieces and rules.moves(game.position)[0].origin is not None:
        place = "Enter pick up" if view.held is None else "Enter put down"
    typed = f"1-{rules.grid.area}" if rules.numbered else f"0-{min(9, rules.grid.columns - 1)}"
    return ["arrows move", place, f"{typed} type", "u undo", "h hint", *always]


def draw_keys(frame: Frame, view: View, page: Area) -> None:
    hints = _key_hints(view)
    while len("  ".join(hints)) > page.width - 2:
        del hints[max(0, len(hints) - 3)]
    x = page.left + 1
    gap = 3 if len("   ".join(hints)) <= page.width - 2 else 2
    for hint in hints:
        key = "x o" if hint.startswith("x o") else hint.split()[0]
        frame.put(page.bottom - 1, x, hint, "dim")
        frame.put(page.bottom - 1, x, key, "bold")
        x += len(hint) + gap
