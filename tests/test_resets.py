"""State that belongs to one position, game or round must not outlive it."""

import pytest

from occurses.puzzles.lessons import LESSONS
from tests.helpers import ORDER_WINS, Talk
from tests.tui.screen import Screen

ONLY_A_SIX = "XXX.XX/....../..O.../....../....../......"
MORRIS = ["1", "2", "3", "5", "8", "7"]  # All six pieces are placed, and X is to move.
BOARD_CHANGES = [":undo", ":new", ":game morris adjacent", ":resign", ":study", "3 6"]


def test_the_engine_follows_a_change_of_rule():
    talk = Talk(seconds=0.05)
    assert "Proven: Order wins in 1." in talk(f"position {ONLY_A_SIX}", "hint")
    said = talk("game order-chaos exactly-five", f"position {ONLY_A_SIX}", "hint")
    assert "wins in 1." not in said and "Best: 3 0 X" not in said


def test_the_engine_follows_a_change_of_game():
    talk = Talk("tictactoe", seconds=99)
    assert "Player X wins in 1" in talk(*"1425", "hint")
    assert "Player X wins in 1" not in talk("game tictactoe misere", *"1425", "hint")


@pytest.mark.parametrize("line", BOARD_CHANGES)
def test_a_piece_in_hand_is_put_down_when_the_board_changes(line):
    screen = Screen("morris", seconds=0.001).type(*MORRIS).click(0)
    assert screen.view.held == 0
    assert screen.type(line).view.held is None and "+" not in screen.board


def test_a_first_click_lapses_when_the_computer_moves():
    screen = Screen(seats=("easy", "human")).click(0)
    assert screen.view.clicked == 0
    assert len(screen.settle().click(0).moves) == 1


@pytest.mark.parametrize("line", ["1", "undo", "new", "resign", "study", "learn", "games"])
@pytest.mark.parametrize("help_", ["hint", "all"])
def test_a_hint_goes_with_its_position(help_, line):
    talk = Talk("tictactoe", seconds=99, saves=True)
    talk("5", help_)
    assert talk.session.overlay
    talk(line)
    assert talk.session.overlay is None


@pytest.mark.parametrize("line", ["undo", "new"])
def test_a_puzzles_pairs_go_with_the_try_that_left_them(line):
    talk = Talk(seconds=0.01)
    talk("learn 5", "1 2 O")
    assert talk.game.start == LESSONS[4].puzzle.board and talk.scene.marks.signs
    talk(line)
    assert not talk.scene.marks.signs


def test_a_second_try_at_a_puzzle_is_told_its_own_pairs():
    talk = Talk(seconds=0.01)
    first = talk("learn 5", "1 2 O")
    assert "The pairs:" in first and talk("undo", "1 2 O") == first


def test_a_second_try_at_a_puzzle_is_open_and_shows_no_refutation():
    talk = Talk(seconds=0.01)
    talk("learn 3", "4 0 X")
    assert "Not solved" in talk.scene.notes
    talk("undo")
    assert "Your move" in talk.scene.notes and not talk.scene.marks.strokes


def test_help_with_one_lesson_does_not_count_for_the_next():
    talk = Talk(seconds=0.01)
    talk("learn 8", "hint", "new")
    assert "Solved!" in talk("5 2 O")


@pytest.mark.parametrize("line", ["new", "players medium medium"])
def test_a_pause_ends_with_its_game_or_its_players(line):
    talk = Talk("tictactoe", seats=("easy", "human"))
    talk.session.execute("players easy easy")
    talk.session.execute("undo")
    assert talk.session.request is None
    talk.session.execute(line)
    assert talk.session.request is not None


def test_the_seats_for_the_next_game_are_used_once():
    talk = Talk()
    talk("names Ann,Ben", *ORDER_WINS, "swap", "new")
    assert talk.session.play.next_players is None


def test_a_question_lapses_when_something_else_is_done():
    talk = Talk("tictactoe", seconds=99)
    talk("5", "study", "1", "delete", "back")
    assert "INVALID" in talk("yes") and talk.game.node.children


def test_the_cursor_of_a_large_board_does_not_stay_on_a_small_one():
    screen = Screen("mnk").press("down", "right")
    assert screen.type(":game tictactoe").view.cursor == 4


def test_the_explanation_of_a_mistake_goes_with_the_next_step():
    talk = Talk("tictactoe", seconds=99)
    assert "Next: 2." in talk("5", "2", "1", "study", "turning")
    assert "Next:" not in talk("back")
