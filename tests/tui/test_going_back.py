"""What is only looked at lies over the present mode, and Escape shows that mode as it was."""

import pytest

from occurses.puzzles.log import Log
from tests.helpers import ORDER_WINS, returning_player
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("answers_are_remembered")

MODES = {
    "a puzzle": [":puzzle easy"],
    "a puzzle's hint": [":puzzle easy", ":hint"],
    "a lesson": [":learn 2"],
    "a wrong try": [":learn 3", "4 0 X"],
    "a game's hint": [*ORDER_WINS[:7], ":hint"],
    "a study": [*ORDER_WINS, ":study"],
    "a turning point": [*ORDER_WINS, ":study", ":turning"],
    "a side line": [*ORDER_WINS, ":study", ":back", "4 4 O"],
}


def screen_in(lines):
    screen = Screen(session=returning_player(has_screen=True, seconds=0.02))
    for line in ["1 1 X", ":new", *lines]:
        screen.type(line).settle()
    return screen


def picture(screen):
    """Return all but the command line, which echoes the last move only until the next line."""
    return [*screen.rows[:-2], screen.rows[-1]]


@pytest.mark.parametrize("look", [":stats", ":games", ":help"])
@pytest.mark.parametrize("mode", MODES)
def test_escape_shows_the_mode_as_it_was(mode, look):
    screen = screen_in(MODES[mode])
    before = picture(screen)
    screen.type(look).settle().press("down")
    assert picture(screen) != before
    screen.press("escape").settle()
    assert picture(screen) == before


def test_sideways_arrows_in_a_list_leave_the_boards_cursor_alone():
    screen = screen_in([])
    screen.type(":games").press("left", "escape", "x")
    assert screen.moves == ["2 2 X"]


def test_the_statistics_lie_over_the_list_and_only_once():
    screen = screen_in([":games", ":stats", ":stats"])
    screen.press("escape")
    assert "Saved games" in screen.rows[0]


def test_a_look_at_the_statistics_is_no_miss():
    screen_in([":puzzle easy", ":stats", ":leave"])
    assert not Log(on_disk=True).read().missed


def test_a_hint_does_not_come_back_on_the_next_games_board():
    screen = screen_in([*ORDER_WINS[:7], ":hint", ":stats", ":new"])
    assert screen.session.overlay is None
