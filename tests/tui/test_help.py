"""The help of each mode names the keys that do something there, and no others."""

import re
import string

import pytest

from occurses.network.channel import State
from occurses.tui.keys import SPELLINGS, key_name
from tests.helpers import ORDER_WINS
from tests.network.sides import Side
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("answers_are_remembered")

LETTERS = string.ascii_lowercase + string.punctuation + " "
# Every input but a digit, by the name that the help would give it.
INPUTS = {key_name(key): key for key in [*LETTERS, *SPELLINGS]} | {"Space": " "}
INPUTS |= {f"Ctrl-{letter}": chr(ord(letter) - 64) for letter in "ADENPUW"}
for name in (" ", "Previous", "Next", "Erase-line", "Erase-word"):
    del INPUTS[name]
ARROWS = {"Up", "Down", "Left", "Right"}
ONLY_ON_A_TERMINAL = {"0-9", "mouse", "Ctrl-L", "Ctrl-Z", "Ctrl-C"}
TWO_GAMES = ["1 1 X", ":new", "3 3 X", ":new"]
MODES = {
    "the first board": ((), [":time 0.01"]),
    "a game": ((), ORDER_WINS[:3]),
    "its end": ((), ORDER_WINS),
    "a hint": ((), [*ORDER_WINS[:7], ":hint"]),
    "the values": (("tictactoe",), ["1", "2", ":all"]),
    "a decided match": (("tictactoe",), [":match", *"14253", ":new", *"14297"]),
    "morris": (("morris",), ["1"]),
    "a study": (("tictactoe",), [*"14283", ":study", ":back", ":back"]),
    "a side line": (("tictactoe",), [*"14283", ":study", ":back", "9"]),
    "a lesson": ((), [":learn 2"]),
    "the list": ((), [*TWO_GAMES, ":games"]),
    "the statistics": ((), [*ORDER_WINS, ":stats"]),
}


def rows_under(title, screen):
    """Return the first column of one of the help's tables, word by word."""
    rows = [row[1:].rstrip() for row in screen.sized(200, 110).press("?").rows]
    table = rows[rows.index(title) + 1 :]
    return {word for row in table[: table.index("")] for word in re.split("  ", row)[0].split()}


def keys_in_help(screen):
    keys = rows_under("Keys", screen) - ONLY_ON_A_TERMINAL
    return (keys - {"arrows"}) | (ARROWS if "arrows" in keys else set())


def does_something(screen, key):
    """Tell whether a key sends a line that applies here, or changes what the screen keeps."""
    view, sent = screen.view, []
    offered = {f":{command.name}" for command in screen.session.offered()} | {"q"}
    view.send = lambda line, by_key=False: sent.append(line[0].isdigit() or line in offered)

    def state():
        return view.cursor, view.editor.text, bool(view.menus), view.shows_numbers

    before, cursor = state(), view.cursor
    screen.press(key)
    after = state()
    view.cursor, view.menus, view.shows_numbers = cursor, [], False
    view.editor.set("")
    del view.send
    return any(sent) or after != before


def keys_that_act(screen):
    return {name for name, key in INPUTS.items() if does_something(screen, key)}


def check(screen):
    acting, named = keys_that_act(screen), keys_in_help(screen)
    assert acting - named <= {"Ctrl-A", "Ctrl-D", "Ctrl-E"}  # These spell Home, Del and End.
    assert named - acting <= {"Enter", "Space"}  # The cursor's square may be taken.


@pytest.mark.parametrize("has_vi_keys", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_help_names_exactly_the_keys_that_act(mode, has_vi_keys):
    spec, lines = MODES[mode]
    screen = Screen(*spec, saves=True, seconds=0.01, has_screen=True, has_vi_keys=has_vi_keys)
    screen.type(*lines).settle()
    screen.view.cursor = screen.session.mode.game.rules.grid.square(1, 1)  # Every arrow has room.
    check(screen)


@pytest.mark.parametrize("friend_has_left", [False, True])
def test_so_does_the_help_on_two_machines(friend_has_left):
    host = Side(0)
    screen = Screen(session=host.session).type("1", ":resign")
    if friend_has_left:
        host.gets("", State.GONE)
    check(screen)


def test_the_help_names_every_key_of_the_command_line():
    def edits(key):
        screen = Screen().type(":time 1", ":time 2").press(":", "up", "left")
        editor = screen.view.editor
        before = editor.text, editor.caret
        screen.press(key)
        return (editor.text, editor.caret) != before

    acting = {name for name, key in INPUTS.items() if key not in LETTERS and edits(key)}
    assert acting == rows_under("On the command line", Screen()) - {":", "0-9"}


def test_the_help_names_every_key_of_the_menu_and_the_help():
    def acts(key, *opening):
        screen = Screen().press(*opening)
        before = screen.text
        screen.press(key)
        return screen.text != before and not screen.view.advice

    in_menu = {name for name, key in INPUTS.items() if acts(key, "m", "enter")}
    assert in_menu - {*":?qm", "Tab"} <= rows_under("In the menu and the help", Screen())
    assert "Backspace" in in_menu
