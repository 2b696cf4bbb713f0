"""Mistakes and reasons on the study board."""

import re

import pytest

from tests.helpers import Talk
from tests.study.helpers import COSTLY
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("answers_are_remembered")

# Chaos allows a win in 4, Order misses it, and Chaos allows one in 3.


def on_screen(moves=COSTLY):
    return Screen(seconds=0.05).type(f":position {moves}").press("v").settle()


def test_study_opens_with_the_story_and_the_start_tells_it_again():
    screen = on_screen()
    told = "Chaos could have lasted longer at move 3. [t] goes there."
    assert told in screen.message
    assert "3 mistakes" in screen.text
    screen.press("u").settle()
    assert told not in screen.message
    screen.press("home").settle()
    assert told in screen.message
    assert screen.moves == []
    screen.press("end")
    assert len(screen.moves) == 8


def test_a_mistake_says_what_it_cost_and_draws_the_better_move():
    screen = on_screen().type(":go 3").settle()
    assert screen.message.endswith(
        "3 5 X (?) lets Order win in 3 moves with a poisoned block; better is 1 1 X, "
        "which blocks the three O on this diagonal. [w] explains."
    )
    assert re.findall(r"[xo]\d?", screen.board) == ["x"]
    assert screen.square(1, 1).strip() == "x"
    assert "╲" in screen.board
    assert "▄ ▂ ▅" in screen.text
    assert "Best line" not in screen.text


def test_why_shows_the_better_move_and_then_the_win_that_the_mistake_allowed():
    screen = on_screen().type(":go 3").settle()
    screen.press("w")
    assert "Chaos should play 1 1 X, not 3 5 X. Then Order needs" in screen.message
    assert screen.square(3, 5).strip() == "."
    assert "Move 3 of 8" not in screen.text
    screen.press("w")
    assert "After the game's 3 5 X, Order replies 1 1 O." in screen.message
    screen.press("w", "w")
    assert [screen.square(*at).strip() for at in ((1, 1), (2, 2))] == ["o1", "x2"]
    screen.press("escape")
    assert "Move 3 of 8" in screen.text


@pytest.mark.exhaustive
def test_if_both_moves_do_as_much_the_reply_tells_them_apart():
    screen = on_screen("3 2 X, 4 2 O, 4 1 O")
    screen.press("t").settle()
    assert screen.message.endswith(
        "Next, move 3 (??) gives away Order's win, as Chaos blocks this column with 4 4 X; "
        "better is 4 4 O, which takes that square first. [w] explains."
    )
    assert [screen.square(4, y).strip() for y in (1, 4)] == ["o1", "o"]


def test_the_caption_the_panel_and_the_list_give_a_turning_point_one_number():
    screen = on_screen()
    screen.press("t").settle()
    assert "Next, 3 5 X (?)" in screen.message
    assert "Before move 3" in screen.text
    assert "► 3. 3 5 X" in screen.text


def test_t_goes_first_to_the_move_that_the_story_names():
    """The loser's mistake comes before a later one of the winner's."""
    screen = on_screen("....../..X.../....X./...O../..X.O./......, 1 0 O, 0 0 O, p2 resigns")
    assert "[t] goes to move 1." in screen.message
    assert "2 mistakes" in screen.text
    screen.press("t")
    assert "Before move 1" in screen.text


def test_the_panel_counts_every_mistake():
    screen = Screen("tictactoe").type(*"5284").press("v").settle()
    assert screen.text.count("??") >= 3
    assert "3 mistakes" in screen.text


def test_t_visits_every_mistake_and_shows_what_was_better():
    screen = on_screen()
    screen.press("t").settle()
    assert len(screen.moves) == 2
    assert screen.square(1, 1).strip() == "x"
    screen.press("t").settle()
    assert len(screen.moves) == 1
    assert screen.square(1, 1).strip() == "o"
    assert "better is 1 1 O, which leads to a poisoned block" in screen.message
    assert [len(screen.press("t").moves) for _ in range(2)] == [0, 2]
    screen.type(":go 2").press("t")
    assert len(screen.moves) == 1


def test_t_goes_to_a_mistake_in_a_side_line():
    talk = Talk("tictactoe", seconds=99)
    said = talk("5", "1", "review", "back", "4", "turning")
    assert "Move 2: Next, square 4 (??)" in said
    said = talk("next", "moves")
    assert said == "1 1 X, 0 1 0."


def test_a_step_shows_the_moves_reason_with_no_key():
    screen = on_screen().type(":go 4").settle()
    assert screen.message.endswith(
        "Order's 1 1 O makes four O on this diagonal, so Chaos must block."
    )
    assert "╲" in screen.board
    said = Talk(seconds=0.05)(f"position {COSTLY}", "study", "go 4")
    assert "four O on the diagonal from" in said


def test_the_graph_rises_as_the_end_nears():
    screen = on_screen()
    bars, _, signs = screen.rows[15:18]
    assert bars.split()[-8:] == list("▄▂▅▆▆▇▇█")
    assert signs.split() == [*"???▲"]
    screen.sized(24, 80, ascii_only=True)
    assert screen.rows[15].split()[-8:] == list("4_32211#")


@pytest.mark.parametrize("size", [(24, 80), (24, 62), (50, 160)])
def test_a_click_on_a_move_or_on_the_graph_goes_there(size):
    screen = on_screen().sized(*size)
    screen.click("▅")
    assert len(screen.moves) == 3
    screen.click("4. 1 1 O")
    assert len(screen.moves) == 4


@pytest.mark.parametrize("number", ["9", "-1", "x", "9" * 5000])
def test_go_refuses_a_move_that_is_not_there(number):
    talk = Talk(seconds=0.001)
    said = talk(f"position {COSTLY}", "study", f"go {number}")
    assert "run from 0, the start, to 8" in said
