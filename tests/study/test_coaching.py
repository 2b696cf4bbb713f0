"""Mistakes and reasons on the study board."""

import pytest

from tests.helpers import Talk
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("answers_are_remembered")

# Chaos allows a win in 4, Order misses it, and Chaos allows one in 3.
COSTLY = "....../..X.../....X./...O../..X.O./......, 1 0 O, 0 0 O, 3 5 X, "
COSTLY += "1 1 O, 2 2 X, 2 3 X, 2 0 O, 2 5 X"


def on_screen(moves=COSTLY):
    return Screen(seconds=0.2).type(f":position {moves}").press("v").settle()


def test_study_opens_with_the_story_and_the_start_tells_it_again():
    screen = on_screen()
    told = (
        "Order missed a quicker win at move 2. Chaos could have held out longer at moves 1 and 3."
    )
    assert told in screen.message and "3 costly moves" in screen.text
    assert told not in screen.press("u").settle().message
    assert told in screen.press("home").settle().message and screen.moves == []
    assert len(screen.press("end").moves) == 8


def test_a_mistake_says_what_it_allowed_and_draws_that_plan():
    screen = on_screen().type(":go 3").settle()
    said = screen.session.scene().caption.text
    assert "now loses in 3: it allows 1 1 O; better is 1 1 X, which stops the three O" in said
    assert "Order's plan: O in that diagonal and X in column 2, crossing at 2 2." in said
    assert [screen.square(*at).strip() for at in ((1, 1), (2, 2), (2, 3))] == ["o1", "x2", "x3"]
    assert said.endswith(screen.rows[-3].strip()) and "▄ ▂ ▅" in screen.text
    for x in range(28, 50):  # the text covers the graph's last row
        screen.app.feed(f"\x1b[<0;{x};18M")
        assert len(screen.moves) == 3


def test_t_visits_every_mistake_and_shows_what_was_better():
    screen = on_screen()
    assert len(screen.press("t").settle().moves) == 2 and screen.square(1, 1).strip() == "x"
    assert len(screen.press("t").settle().moves) == 1 and screen.square(1, 1).strip() == "o1"
    assert "better is 1 1 O. Its plan" in screen.session.scene().caption.text
    assert [len(screen.press("t").moves) for _ in range(2)] == [0, 2]
    assert len(screen.type(":go 2").press("t").moves) == 1


def test_t_goes_to_a_mistake_in_a_side_line():
    talk = Talk("tictactoe", seconds=99)
    assert "Next: 2. square 4 ??" in talk("5", "1", "review", "back", "4", "turning")
    assert talk("next", "moves") == "1 1 X, 0 1 0."


def test_a_step_shows_the_moves_reason_with_no_key():
    screen = on_screen().type(":go 4").settle()
    assert "4. Order played 1 1 O. It makes a four in the diagonal" in screen.message
    assert "╲" in screen.board and "No win is quicker." in screen.message
    assert "Nothing holds out longer." in screen.press("r").settle().message
    assert "It makes a four" in Talk(seconds=0.05)(f"position {COSTLY}", "study", "go 4")


def test_the_graph_rises_as_the_end_nears():
    screen = on_screen()
    bars, _, signs = screen.rows[15:18]
    assert bars.split()[-8:] == list("▄▂▅▆▆▇▇█") and signs.split() == [*"???▲"]
    assert screen.sized(24, 80, ascii_only=True).rows[15].split()[-8:] == list("4_32211#")


@pytest.mark.parametrize("size", [(24, 80), (24, 62), (50, 160)])
def test_a_click_on_a_move_or_on_the_graph_goes_there(size):
    screen = on_screen().sized(*size)
    assert len(screen.click("▅").moves) == 3
    assert len(screen.click("4. 1 1 O").moves) == 4


@pytest.mark.parametrize("number", ["9", "-1", "x", "9" * 5000])
def test_go_refuses_a_move_that_is_not_there(number):
    talk = Talk(seconds=0.001)
    assert "run from 0, the start, to 8" in talk(f"position {COSTLY}", "study", f"go {number}")
