"""The screen says what help costs before it is given."""

import pytest

from occurses.puzzles.log import Log
from occurses.puzzles.progress import Act
from occurses.puzzles.puzzle import Puzzle
from tests.helpers import returning_player
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("set_day")
WARNING = "It counts as a miss."
BLOCK = Puzzle(".X..X./.OOX.O/..XO../.XXXO./..XO.O/......", "p2", None, "easy", "block a four")


def new_screen():
    return Screen(session=returning_player(has_screen=True)).settle()


@pytest.fixture
def screen():
    """An open puzzle, whose answer is 0 4 O."""
    Log(on_disk=True).add(Act.POSED, BLOCK)
    return new_screen().press("p")


def is_missed():
    return bool(Log(on_disk=True).read().missed)


@pytest.mark.parametrize("keys", ["w", "a", "v", "hw", ":why\r"])
@pytest.mark.parametrize("answer", "yn")
def test_showing_the_answer_asks_first_and_only_a_yes_costs(keys, answer, screen):
    for key in keys:
        screen.press(key).settle()
    assert WARNING in screen.text
    assert not is_missed()
    screen.press(answer)
    assert is_missed() == (answer == "y")


def test_a_yes_shows_it(screen):
    screen.press("w", "y").settle()
    assert "Order threatens 0 4 X" in screen.message


@pytest.mark.parametrize("move", ["0 4 O", "0 0 X"])
@pytest.mark.parametrize("key", "av")
def test_nothing_is_asked_after_a_solve_or_a_miss(move, key, screen):
    screen.type(move).settle().press("u", key)
    assert screen.session.question is None


def test_nothing_is_asked_after_a_miss_in_an_earlier_run(screen):
    screen.press("w", "y")
    again = new_screen().press("p", "w")
    assert again.session.question is None


def test_the_question_goes_if_a_try_is_judged_wrong_meanwhile(screen):
    screen.type("0 0 X").press("v")
    assert WARNING in screen.text
    screen.settle()
    assert screen.session.question is None


def test_a_lesson_asks_nothing_and_names_no_cost():
    screen = new_screen().press("l", "h").settle()
    assert "miss" not in screen.text
    screen.press("a")
    assert screen.session.question is None


def test_the_first_hint_says_what_the_second_costs(screen):
    screen.press("h").settle()
    assert "[h] again gives the move, which counts as a miss." in screen.message


def test_on_a_small_board_the_first_hint_gives_the_move_and_so_asks(set_day):
    mistake = Puzzle("---/-X-/---", "draw", answer="0 0 0", game="tictactoe normal 3,3,3")
    Log(on_disk=True).add(Act.MISTAKE, mistake)
    set_day(2)
    screen = new_screen().press("y", "h")
    assert f"Show the answer? {WARNING}" in screen.text
