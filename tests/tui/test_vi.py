"""With `--vi`, h, j, k and l do what the arrows do."""

import pytest

from occurses.session.context import KEYS_BESIDE_VI
from tests.crossing import COMMANDS
from tests.helpers import ORDER_WINS, store
from tests.tui.screen import Screen


def vi():
    return Screen(has_vi_keys=True, seconds=0.01)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("lljx", ["4 3 X"]),
        ("HKx", ["1 1 X"]),
        ("oljohkkx", ["2 2 O", "3 3 O", "2 1 X"]),
        ("xluo", ["3 2 O"]),
    ],
)
def test_they_move_at_any_speed_and_start_no_word(keys, moves):
    in_one_burst = vi()
    in_one_burst.app.feed(keys)
    for screen in (vi().press(keys), vi().hurry(keys), in_one_burst.hurry("")):
        assert screen.moves == moves
        assert not screen.view.editor.text


def test_after_a_colon_they_are_letters():
    screen = vi().type(":help")
    assert "Rules" in screen.text


def test_they_work_in_the_menu_and_the_list(state):
    for age in range(3):
        store(state, f"{age}.txt", ["1 1 X"], age)
    screen = vi().press("m", "jjjk")
    assert "► Match of two rounds" in screen.text
    screen = vi().type(":games").press("jjk")
    assert "Game 2 of 3" in screen.text


def test_the_commands_that_lose_a_key_get_one_that_is_free():
    used = {key for command in COMMANDS for key in command.keys.split()}
    assert used & set("hjkl") == set(KEYS_BESIDE_VI)
    # The swap's key exists only on two machines, where no side line can be kept.
    used -= {command.key for command in COMMANDS if command.name == "swap"}
    assert not (used | set("xom")) & set(KEYS_BESIDE_VI.values())


def test_the_key_bar_the_help_and_the_welcome_show_the_new_keys():
    screen = vi()
    assert "hjkl move" in screen.rows[-1]
    assert "i hint" in screen.rows[-1]
    assert "[z] Learn" in screen.text
    screen.type(*ORDER_WINS[:8])
    screen.press("i").settle()
    assert "Play 4 0 X" in screen.message
    assert any(row.split()[:2] == ["i", ":hint,"] for row in screen.sized(80, 80).press("?").rows)
    screen.sized(24, 80).press("escape", "v", "u").type("4 4 O")
    assert "f keep" in screen.rows[-1]
    screen.press("f")
    assert "own line" in screen.message
