"""A letter is a key, a colon starts a command, and a digit starts a move."""

import pytest

from tests.helpers import ORDER_WINS
from tests.network.sides import Side
from tests.tui.screen import Screen

ADVICE = "Commands start with a colon"
RIGHT = "\x1b[C"
# The cursor is on an empty square after these. In the last two games, Enter places a mark.
THREE_MOVES = {
    "order-chaos": ORDER_WINS[:3],
    "tictactoe": ["0 0 X", "1 0 0", "2 0 X"],
    "mnk": ["0 0 X", "1 0 O", "2 0 X"],
}


def after_three_moves(game="order-chaos"):
    return Screen(game).type(*THREE_MOVES[game])


@pytest.mark.parametrize("game", THREE_MOVES)
@pytest.mark.parametrize("word", ["exit", "board", "load", "help", "stop", "STOP", "load other"])
def test_a_word_and_enter_change_no_move_and_bring_the_advice(game, word):
    screen = after_three_moves(game)
    screen.hurry(f"{word}\r")
    assert screen.moves == THREE_MOVES[game]
    assert ADVICE in screen.text


@pytest.mark.parametrize("game", THREE_MOVES)
def test_the_word_undo_takes_back_one_move(game):
    screen = after_three_moves(game)
    screen.hurry("undo\r")
    assert screen.moves == THREE_MOVES[game][:2]


@pytest.mark.parametrize("word", ["exit", "oops", "undo", "open it"])
def test_a_word_that_comes_in_one_burst_is_refused_with_the_advice(word):
    screen = after_three_moves()
    screen.app.feed(f"{word}\r")
    assert screen.moves == ORDER_WINS[:3]
    assert "a command starts with a colon" in screen.message


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["s", RIGHT, "x"], "2 1 X"),
        (["s", "t", RIGHT, "x"], "2 1 X"),
        (["s", "", "x"], "1 1 X"),
        (["s", "\r"], "1 1 X"),
        (["s", "t", "\r", "x"], "1 1 X"),
        (["s", "t", "1", "\r"], "0 0 X"),
        (["s", "t", ":", "x", "1", "\r"], "0 0 X"),
    ],
)
def test_a_pause_or_another_kind_of_key_ends_a_stray_word(keys, move):
    screen = Screen("tictactoe")
    for key in keys:
        screen.app.feed(key)
    assert screen.moves == [move]


def test_a_stray_letter_leaves_the_screen_as_it_was_after_the_next_key():
    screen = Screen().type(":learn 1")
    before = screen.text
    screen.press("s", "#")
    assert screen.text == before


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("x", ["1 1 X", "2 2 X"]),
        ("o", ["1 1 X", "2 2 O"]),
        ("xuo", ["1 1 X", "2 2 O"]),
        ("xuu", []),
        ("ururu", []),
    ],
)
def test_keys_act_at_once_at_any_speed(keys, moves):
    screen = Screen().type("1 1 X")
    for key in keys:
        screen.app.feed(key)
    assert screen.moves == moves
    assert screen.app.timeout is None


def test_q_quits_at_once():
    screen = Screen()
    screen.app.feed("q")
    assert not screen.session.running


def test_o_goes_to_another_machine_at_once():
    guest = Side(1)
    screen = Screen(session=guest.session)
    guest.gets("move 1")
    screen.app.feed("o")
    assert guest.unsent == ["move 1 1 0"]


@pytest.mark.parametrize("key", ["d", "o", "u", "left", "enter", " ", "1", ":", "?"])
def test_a_question_ignores_every_key_but_its_answers(key):
    screen = Screen().press("x", "up", "n")
    before = screen.text
    screen.press(key)
    assert screen.text == before


def test_an_answer_counts_straight_after_an_ignored_letter():
    screen = Screen().press("x", "n")
    screen.hurry("dy")
    assert screen.moves == []


@pytest.mark.parametrize(("key", "title"), [("?", "Rules"), ("m", "Menu")])
def test_a_word_leaves_the_help_or_the_menu_open(key, title):
    screen = Screen().press(key)
    screen.hurry("exit\r")
    assert screen.moves == []
    assert title in screen.text
    assert ADVICE in screen.text


@pytest.mark.parametrize("key", ["?", "m"])
@pytest.mark.parametrize(("line", "moves"), [(":undo", []), ("2 2 o", ["1 1 X", "2 2 O"])])
def test_a_colon_or_a_digit_starts_a_line_in_the_help_or_the_menu(key, line, moves):
    screen = Screen().type("1 1 X").press(key)
    screen.hurry(line)
    assert f"> {line}" in screen.text
    screen.press("enter")
    assert screen.moves == moves


def test_a_colon_alone_sends_nothing():
    screen = Screen().type("1 1 X")
    before = screen.text
    screen.type(":")
    assert screen.text == before


@pytest.mark.parametrize(
    ("width", "keys"),
    [
        (80, "u r step  w why  b best  g game  Esc back  s switch  k keep  ? help  q quit"),
        (60, "u r step  w why  b best  g game  Esc back  ? help  q quit"),
        (36, "u r step  w why  ? help  q quit"),
    ],
)
def test_in_a_side_line_the_key_bar_drops_the_rarest_keys_first(width, keys):
    screen = Screen().type(*ORDER_WINS, ":study", ":back", "4 4 O")
    screen.sized(24, width)
    assert screen.rows[-1].split() == keys.split()
