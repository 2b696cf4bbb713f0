"""What keys, clicks and pastes do.

A letter is a key, a colon starts a command, and a digit starts a move. Each input that changes
the game becomes a line of text, for the same parser as a typed line.
"""

from collections.abc import Sequence

from ..rules import EMPTY, Move
from ..rules.notation import format_move, is_row
from ..saves.limits import MAX_BYTES
from .editor import MAX_LENGTH
from .frame import Frame, Spot, Target
from .keys import VI_ARROWS, Click, Input, Paste, is_letter
from .menu import Menu, MenuItem
from .view import View

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
NEED_A_BOARD = (*STEPS, "x", "o", "enter", " ", "#")  # These keys do nothing in a table.
SCROLLS = {"up": -1, "down": 1, "page-up": -10, "page-down": 10, " ": 10}
LINE_STARTS = tuple(":0123456789")  # the keys that open the command line
SURELY_A_WORD = 2  # After so many stray letters, Enter and Space are part of the word too.


def handle(view: View, given: Input, frame: Frame) -> None:
    """Carry out one key, click or paste from the player.

    `frame` is the picture on the screen, which says what a click has landed on.
    """
    if _is_rest_of_stray_word(view, given):
        view.stray_letters = 0 if given == "enter" else view.stray_letters + 1
        return
    view.stray_letters, view.advice = 0, ""
    if isinstance(given, Click):
        _click(view, frame.target_at(*given), frame)
        return
    view.clicked = None
    if isinstance(given, Paste):
        _paste(view, given.text)
    elif not view.editor.text:
        _key(view, given.lower(), frame)  # Caps Lock changes nothing.
    elif given == "enter":
        _send_typed(view)
    else:
        view.editor.press(given)
        if view.prompts and not view.editor.text:
            view.prompts, view.messages = [], []


def _is_rest_of_stray_word(view: View, given: Input) -> bool:
    """Tell whether an input is the rest of a word that was typed at the board, such as "no".

    Such a word starts with an answer, or a letter that is bound to nothing. The rest is dropped,
    since it could place a mark.
    """
    if given in ("enter", " "):
        return view.stray_letters >= SURELY_A_WORD
    return view.stray_letters > 0 and isinstance(given, str) and is_letter(given)


def _begin_stray_word(view: View, letter: str) -> None:
    view.stray_letters = 1
    view.advice = f"Commands start with a colon, like :help. [{letter}] is no key here."


def _key(view: View, key: str, frame: Frame) -> None:
    """Pass a key to whatever is in front: a question, the help, a menu or the board."""
    if view.session.context.has_vi_keys:
        key = VI_ARROWS.get(key, key)
    if key == "q":
        view.send("q")
    elif view.session.question:
        _question_key(view, key)
    elif key in LINE_STARTS:
        view.menus, view.help_top = [], None
        view.editor.press(key)
    elif view.help_top is not None:
        _help_key(view, key, view.help_top, frame.scroll_limit)
    elif view.menus:
        _menu_key(view, key)
    else:
        _mode_key(view, key)


def _question_key(view: View, key: str) -> None:
    """Answer the open question if the key is y, n or Escape, and ignore any other key.

    The letters and Enter straight after an answer are dropped, so that typing "no" places no O.
    """
    answer = view.session.keymap().get(key)
    if answer in ("yes", "no"):
        view.send(f":{answer}")
        view.stray_letters = SURELY_A_WORD


def _help_key(view: View, key: str, top: int, scroll_limit: int) -> None:
    if key in SCROLLS:
        view.help_top = max(0, min(top + SCROLLS[key], scroll_limit))
    elif is_letter(key):
        _begin_stray_word(view, key)
    else:
        view.help_top = None


def _send_typed(view: View) -> None:
    """Send the command line, unless the menu has a further part of it to ask for."""
    typed, prompts = view.editor.text, view.prompts
    view.editor.set("")
    view.prompts = []
    parts_given = typed.count(",") + 1
    if len(typed) >= MAX_LENGTH:
        view.refuse("the line is too long")
    elif parts_given < len(prompts):
        _prompt(view, f"{typed},", prompts)
    elif (line := typed.strip()) not in ("", ":"):
        view.editor.remember(line)
        view.send(line.removesuffix(",") if len(prompts) > 1 else line)


def _prompt(view: View, line: str, prompts: Sequence[str]) -> None:
    """Leave an unfinished line on the command line, and ask for its next part."""
    view.editor.set(line)
    view.prompts = prompts
    view.tell(prompts[line.count(",")])


def _paste(view: View, pasted: str) -> None:
    view.menus, view.help_top = [], None
    if len(pasted.encode(errors="replace")) > MAX_BYTES:
        view.refuse("the paste is over 1 MB, which no saved game is")
        return
    if "\n" in pasted.strip() and ("#" in pasted or "[" in pasted):  # It is a saved game.
        view.send(f":position {pasted}")
        return
    *lines, rest = pasted.split("\n")
    for line in lines:
        view.editor.insert(line)
        _end_pasted_line(view)
    view.editor.insert(rest[:MAX_LENGTH])


def _end_pasted_line(view: View) -> None:
    """Send a pasted line, unless it is only part of a board or of a list of moves."""
    rules, line = view.session.mode.game.rules, view.editor.text.strip()
    rows = line.split("/")
    if len(rows) < rules.grid.rows and all(is_row(rules, row) for row in rows):
        view.editor.set(f"{line}/")
    elif not line.endswith((",", "/")):
        _send_typed(view)


def _click(view: View, target: Target | None, frame: Frame) -> None:
    clicked_before, view.clicked = view.clicked, None
    if isinstance(target, str) and target.startswith(":"):
        view.send(target)
    elif isinstance(target, str):
        handle(view, target, frame)
    elif view.help_top is not None:
        view.help_top = None
    elif view.menus and isinstance(target, int):
        view.menus[-1].selected = target
        _menu_key(view, "enter")
    elif view.menus:
        view.menus = []
    elif isinstance(target, Spot):
        _click_square(view, target, again=target.square == clicked_before)


def _click_square(view: View, spot: Spot, again: bool) -> None:
    """Select a square at the first click, and play there at the second."""
    game, view.cursor = view.session.mode.game, spot.square
    rules, position = game.rules, game.position
    marks = rules.marks(position.side)
    if game.is_over:
        return
    if rules.must_move_a_piece(position):
        _select(view)  # Picking the piece up counts as the first click.
        return
    if position.cells[spot.square] != EMPTY:
        return
    if again:
        mark = marks[spot.half] if rules.either_mark else marks
        view.send(format_move(rules, Move(spot.square, mark)))
    else:
        choice = f"Click x or {rules.show('O').lower()} to place it."
        view.advice = choice if rules.either_mark else "Click again to play here."
        view.clicked = spot.square


def _menu_key(view: View, key: str) -> None:
    menu = view.menus[-1]
    if key in ("up", "down"):
        menu.selected = (menu.selected + STEPS[key][1]) % len(menu.rows)
    elif key in ("enter", " ", "right"):
        action = list(menu.rows.values())[menu.selected]
        if isinstance(action, Menu):
            view.menus.append(action)
        elif key != "right":
            view.menus = []
            _choose(view, action)
    elif key in ("escape", "left", "backspace"):
        view.menus.pop()
    elif key in ("m", "tab"):
        view.menus = []
    elif key == "?":
        view.menus = []
        _mode_key(view, key)
    elif is_letter(key):
        _begin_stray_word(view, key)


def _choose(view: View, item: MenuItem) -> None:
    command = item.command
    line = f":{command.name} {item.arguments}".strip()
    if item.is_unfinished:
        _prompt(view, f"{line} ", command.prompts or [f":{command.usage}: {command.meaning}."])
    else:
        view.send(line, by_key=True)


def _mode_key(view: View, key: str) -> None:
    """Handle a key when no question, menu or help is open.

    A key that is bound to a command runs that command, even if the screen has a use for it too.
    """
    session = view.session
    if key == "escape" and view.held is not None:
        _pick_up(view, None)
    elif command := session.keymap().get(key):
        view.send(f":{command}", by_key=True)
    elif key in NEED_A_BOARD and session.mode.has_board:
        _board_key(view, key)
    elif key in ("m", "tab"):
        view.menus = [view.main_menu()]
    elif key == "escape":
        view.copyable_lines = []
    elif key == "previous":
        view.editor.press(key)
    elif is_letter(key):
        _begin_stray_word(view, key)


def _board_key(view: View, key: str) -> None:
    rules = view.session.mode.game.rules
    if key in STEPS:
        (x, y), (dx, dy) = rules.grid.point(view.cursor), STEPS[key]
        if rules.grid.contains(x + dx, y + dy):
            view.cursor = rules.grid.square(x + dx, y + dy)
        view.copyable_lines = []
    elif key in ("x", "o"):
        view.send(format_move(rules, Move(view.cursor, key.upper())))
    elif key in ("enter", " "):
        _select(view)
    elif key == "#" and view.session.scene().may_number:
        view.shows_numbers = not view.shows_numbers


def _select(view: View) -> None:
    """Handle Enter or Space on the cursor's square.

    That places a mark in a game where each side has only one. In Morris it picks a piece up or puts
    it down. Otherwise the player is told what to press.
    """
    game, square = view.session.mode.game, view.cursor
    rules, position = game.rules, game.position
    moves, marks = [] if game.is_over else rules.moves(position), rules.marks(position.side)
    if not moves:
        return
    if square == view.held:
        _pick_up(view, None)
    elif any(move.origin == square for move in moves):
        _pick_up(view, square)
    elif view.held is not None:
        view.send(format_move(rules, Move(square, position.cells[view.held], view.held)))
    elif moves[0].origin is not None:
        view.advice = f"Pick up a piece of {marks}'s that can move."
    elif position.cells[square] != EMPTY:
        view.advice = "This square is taken: the arrows move to another."
    elif rules.either_mark:
        view.advice = "Either mark may go here: press x or o."
    else:
        view.send(format_move(rules, Move(square, marks[0])))


def _pick_up(view: View, square: int | None) -> None:
    view.held = square
    view.tell("" if square is None else "Enter or a click puts it down on a +, and Escape cancels.")
