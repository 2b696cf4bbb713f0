"""The help: the rules of the game on show, and the commands that apply."""

from ..rules import OrderChaos, Rules
from ..session.phrases import rules_help
from ..session.scene import Scene, Text
from .frame import GAP, Area, Frame, wrap
from .keys import key_name
from .view import View


def _keys(view: View, scene: Scene) -> list[tuple[str, str]]:
    """List the keys that belong to the screen, and not to a command."""
    everywhere = [(":", "start a command"), ("m", "the menu")]
    if scene.listing:
        return everywhere
    rules, keys = scene.rules, [("arrows", "move the cursor")]
    if view.session.context.has_vi_keys:
        keys.append(("h j k l", "move it too"))
    if rules.either_mark:
        keys += [("x o", "place that mark"), ("mouse", "click a square, then its x or its o")]
    else:
        moving = ", or pick a piece up and put it down" if rules.moves_pieces else ""
        keys += [("Enter", f"place your mark{moving}; so does Space"), ("mouse", "click twice")]
    keys.append(("0-9", "start a typed move: Enter sends it, Escape clears it, Up recalls"))
    if scene.may_number:
        keys.append(("#", "number the marks in the order of play"))
    return [*keys, *everywhere]


def _signs(rules: Rules) -> list[tuple[str, str]]:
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


def _table(title: str, rows: list[tuple[str, str]], width: int) -> list[Text]:
    indent = max(len(name) for name, _ in rows) + 2
    lines: list[Text] = [(title, "bold")]
    for name, text in rows:
        for part in wrap(text, max(10, width - indent)):
            lines.append((name.ljust(indent) + part, "plain"))
            name = ""
    return lines


def _help_lines(view: View, scene: Scene, width: int) -> list[Text]:
    keymap, keyed, typed = view.session.keymap(), _keys(view, scene), []
    for command in view.session.offered():
        if keymap.get(command.key) == command.name:  # Another command may have taken its key.
            keyed.append((key_name(command.key), f":{command.name}, {command.meaning}"))
        else:
            typed.append((f":{command.usage}", command.meaning))
    keys, commands = _table("Keys", keyed, width), _table("Commands", typed, width)
    if scene.listing:  # Rules and signs are about a board that is played on.
        return [*keys, GAP, *commands]
    rules = [(line, "plain") for text in rules_help(scene.rules)[1:] for line in wrap(text, width)]
    signs = _table("Signs", [*_signs(scene.rules), *scene.legend], width)
    return [("Rules", "bold"), *rules, GAP, *keys, GAP, *signs, GAP, *commands]


def draw_help(frame: Frame, view: View, scene: Scene, room: Area) -> None:
    lines = _help_lines(view, scene, room.width - 2)
    frame.scroll_limit = max(0, len(lines) - room.height)
    first = min(view.help_top or 0, frame.scroll_limit)
    for y, line in enumerate(lines[first : first + room.height], room.top):
        frame.put(y, room.left + 1, *line)
    if first < frame.scroll_limit:
        frame.put(room.bottom - 1, room.left + room.width - 1, "▼", "bold")
    frame.place_caret(room.top, room.left + 1)
