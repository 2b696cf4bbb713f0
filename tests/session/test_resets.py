"""State that belongs to one position, game or rule must not outlive it."""

import pytest

from tests.helpers import ORDER_WINS, Talk

ONLY_A_SIX = "XXX.XX/....../..O.../....../....../......"


def test_the_engine_follows_a_change_of_rule():
    talk = Talk(seconds=0.05)
    said = talk(f"position {ONLY_A_SIX}", "hint")
    assert "it completes six X" in said
    said = talk("game order-chaos exactly-five", f"position {ONLY_A_SIX}", "hint")
    assert "completes" not in said
    assert "3 0 X" not in said


def test_the_engine_follows_a_change_of_game():
    talk = Talk("tictactoe", seconds=99)
    said = talk(*"1425", "hint")
    assert "Play square 3: it completes" in said
    said = talk("game tictactoe misere", *"1425", "hint")
    assert "Play square 3: it completes" not in said


@pytest.mark.parametrize("line", ["1", "undo", "new", "resign", "study", "learn", "games"])
@pytest.mark.parametrize("help_", ["hint", "all", "why"])
def test_a_hint_goes_with_its_position(help_, line):
    talk = Talk("tictactoe", seconds=99, saves=True)
    talk("5", help_)
    assert talk.session.overlay
    talk(line)
    assert talk.session.overlay is None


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
    said = talk("yes")
    assert "INVALID" in said
    assert talk.game.node.children


def test_the_explanation_of_a_mistake_goes_with_the_next_step():
    talk = Talk("tictactoe", seconds=99)
    said = talk("5", "2", "1", "study", "turning")
    assert "Move 2: Next," in said
    said = talk("back")
    assert "Next:" not in said
