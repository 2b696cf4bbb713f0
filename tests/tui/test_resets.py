"""What the screen holds for one board must not outlive it."""

import pytest

from tests.tui.screen import Screen

MORRIS = ["1", "2", "3", "5", "8", "7"]  # All six pieces are placed, and X is to move.
BOARD_CHANGES = [":undo", ":new", ":game morris adjacent", ":resign", ":study", "3 6"]


@pytest.mark.parametrize("line", BOARD_CHANGES)
def test_a_piece_in_hand_is_put_down_when_the_board_changes(line):
    screen = Screen("morris", seconds=0.001).type(*MORRIS).click(0)
    assert screen.view.held == 0
    screen.type(line)
    assert screen.view.held is None
    assert "+" not in screen.board


def test_a_first_click_lapses_when_the_computer_moves():
    screen = Screen(seats=("easy", "human")).click(0)
    assert screen.view.clicked == 0
    screen.settle().click(0)
    assert len(screen.moves) == 1


def test_the_cursor_of_a_large_board_does_not_stay_on_a_small_one():
    screen = Screen("mnk").press("down", "right")
    screen.type(":game tictactoe")
    assert screen.view.cursor == 4
