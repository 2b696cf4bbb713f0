"""Events in, lines out: every key that changes the game becomes text for the one parser."""

from ..rules import EMPTY, Move, Refusal
from ..rules.notation import format_move
from ..session.commands import COMMANDS, execute
from .frame import Frame
from .keys import Click, Event, Paste
from .menu import Menu, main_menu
from .view import View

COMMAND_KEYS = {command.key: f":{name}" for name, command in COMMANDS.items() if command.key}
HOT_KEYS = "xoXOQmy" + "".join(COMMAND_KEYS)
REVIEW_KEYS = {
    "left": ":back",
    "up": ":back",
    "right": ":next",
    "down": ":next",
    "enter": ":continue",
}
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SCROLLS = {"up": -1, "down": 1, "page-up": -10, "page-down": 10, " ": 10}
ENDS_THE_GAME = (":new", ":match", ":game")


def handle(view: View, event: Event, frame: Frame) -> None:
    """`frame` is what the player sees, and so what a click lands on."""
    if isinstance(event, Paste):
        _paste(view, event.text)
    elif isinstance(event, Click):
        _click(view, frame.targets.get(event))
    elif view.editor.text:
        if event == "enter":
            _send_typed(view)
        else:
            view.editor.press(event)
    elif event in ("q", "Q"):
        send(view, "q")
    elif view.question:
        question, view.question = view.question, None
        if event in ("y", "Y"):
            send(view, question)
    elif view.help_top is not None:
        scrolled = view.help_top + SCROLLS.get(event, 0)
        view.help_top = max(0, min(scrolled, frame.scroll_limit)) if event in SCROLLS else None
    elif view.menus:
        _menu_key(view, event)
    else:
        _board_key(view, event)


def send(view: View, line: str) -> None:
    view.clear_messages()
    if line[0].isdigit():
        view.echo = line
        view.editor.remember(line)
    try:
        execute(view.session, line, commands=line.startswith(":"))
    except Refusal as refusal:
        view.messages = [("INVALID:", "bad"), (str(refusal), "plain")]


def _send_typed(view: View) -> None:
    line = view.editor.text.strip()
    view.editor.set("")
    if line:
        view.editor.remember(line)
        send(view, line)


def _request(view: View, command: str) -> None:
    """From a key or the menu, where a slip must not cost a game."""
    session = view.session
    next_puzzle = command == ":new" and session.activity.is_puzzle
    at_stake = session.record.started and not session.record.game.outcome and not next_puzzle
    if command.endswith(" "):
        view.editor.set(command)
        named = COMMANDS[command[1:].split()[0]]
        _advise(view, f"{named.usage}: {named.help}.")
    elif command.startswith(ENDS_THE_GAME) and at_stake:
        view.question = command
    else:
        send(view, command)


def _paste(view: View, text: str) -> None:
    view.menus, view.help_top, view.question = [], None, None
    for character in text:
        if character == "\n":
            _send_typed(view)
        else:
            view.editor.insert(character)


def _click(view: View, target: int | None) -> None:
    if view.menus:
        if target is None:
            view.menus = []
        else:
            view.menus[-1].selected = target
            _menu_key(view, "enter")
    elif target is not None:
        view.cursor = target


def _menu_key(view: View, key: str) -> None:
    menu = view.menus[-1]
    if key in ("up", "down"):
        menu.selected = (menu.selected + STEPS[key][1]) % len(menu.entries)
    elif key in ("enter", " ", "right"):
        action = menu.entries[menu.selected][1]
        if isinstance(action, Menu):
            view.menus.append(action)
        elif key != "right":
            view.menus = []
            _request(view, action)
    elif key in ("escape", "left", "backspace"):
        view.menus.pop()
    elif key in ("m", "tab", "?", ":"):
        view.menus = []
        if key in "?:":
            _board_key(view, key)


def _board_key(view: View, key: str) -> None:
    session = view.session
    grid = session.game.rules.grid
    if session.review and key in REVIEW_KEYS:
        send(view, REVIEW_KEYS[key])
    elif key in STEPS:
        (x, y), (dx, dy) = grid.point(view.cursor), STEPS[key]
        if grid.contains(x + dx, y + dy):
            view.cursor = grid.square(x + dx, y + dy)
    elif key in ("x", "X", "o", "O"):
        send(view, format_move(session.game.rules, Move(view.cursor, key.upper())))
    elif key in ("enter", " "):
        _select(view)
    elif key == "escape":
        if view.held is not None:
            _pick_up(view, None)
        elif session.ratings is not None:
            send(view, ":all")
        elif session.activity is not session.play:
            send(view, ":leave")
    elif key in ("m", "tab"):
        view.menus = [main_menu()]
    elif key in COMMAND_KEYS:
        _request(view, COMMAND_KEYS[key])
    elif key == "previous" or (len(key) == 1 and key in ":0123456789"):
        view.editor.press(key)


def _select(view: View) -> None:
    """Narrow the legal moves by the cursor's square, and play when one is left."""
    game, square = view.session.game, view.cursor
    rules, position = game.rules, game.position
    moves, marks = [] if game.outcome else rules.moves(position), rules.marks(position.side)
    if not moves:
        return
    if square == view.held:
        _pick_up(view, None)
    elif any(move.origin == square for move in moves):
        _pick_up(view, square)
    elif view.held is not None:
        held = view.held
        send(view, format_move(rules, Move(square, position.cells[held], held)))
    elif moves[0].origin is not None:
        _advise(view, f"Pick up a piece of {marks}'s that can move.")
    elif len(marks) > 1 and position.cells[square] == EMPTY:
        _advise(view, "Either mark may go here: press x or o.")
    else:
        send(view, format_move(rules, Move(square, marks[0])))


def _pick_up(view: View, square: int | None) -> None:
    view.held = square
    _advise(view, "" if square is None else "Enter puts it down on a +, and Escape cancels.")


def _advise(view: View, text: str) -> None:
    view.clear_messages()
    view.say(text)
