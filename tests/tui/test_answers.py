"""An answer is only an answer, to the program's questions and to a friend's."""

import pytest

from tests.helpers import ORDER_WINS
from tests.network.sides import Side
from tests.tui.screen import Screen

YES, NO = ["y\r", "yes\r", "YES\r", "y \r"], ["n\r", "no\r", "No\r", "no thanks\r"]
PROPOSALS = ["undo", "new", "swap"]


def asked_by_a_friend(proposal, *keys):
    """Return the guest, whose turn it is, and a screen on which they have pressed these keys."""
    guest = Side(1)
    screen = Screen(session=guest.session)
    guest.gets("move 1")
    screen.press(*keys)
    screen.view.take(guest.receives(f"ask {proposal}"))
    return guest, screen


@pytest.mark.parametrize("game", ["order-chaos", "tictactoe"])
@pytest.mark.parametrize("word", [*YES, *NO])
def test_a_typed_answer_places_no_mark(game, word):
    screen = Screen(game).press("x", "right", "n")
    before = screen.moves
    screen.hurry(word)
    assert screen.moves == ([] if word in YES else before)


@pytest.mark.parametrize("keys", [["n", "", "o"], ["n", "\x1b[A", "o"], ["\x1b", "", "o"]])
def test_a_pause_or_an_arrow_ends_the_answer(keys):
    screen = Screen().press("x", "right", "n")
    for key in keys:
        screen.app.feed(key)
    assert len(screen.moves) == 2


def test_the_enter_after_yes_opens_no_other_game_in_the_list():
    screen = Screen(saves=True).type("1 1 X", ":new", "2 2 X", ":new", ":games").press("d")
    screen.hurry("y\r")
    assert "Game 1 of 1" in screen.text


@pytest.mark.parametrize("proposal", PROPOSALS)
@pytest.mark.parametrize("word", [*YES, *NO])
def test_a_friend_gets_the_answer_and_nothing_else(proposal, word):
    guest, screen = asked_by_a_friend(proposal)
    screen.hurry(word)
    assert guest.unsent == ["yes" if word in YES else "no"]


@pytest.mark.parametrize("key", ["o", "u", "enter", "1", "l"])
def test_a_friends_question_ignores_every_other_key(key):
    guest, screen = asked_by_a_friend("undo")
    before = screen.text
    screen.press(key)
    assert guest.unsent == []
    assert screen.text == before


@pytest.mark.parametrize("proposal", PROPOSALS)
def test_the_key_bar_shows_both_answers_to_a_friend(proposal):
    _, screen = asked_by_a_friend(proposal)
    assert screen.rows[-1].split() == ["y", "yes", "n", "no", "q", "quit"]


@pytest.mark.parametrize("key", ["m", "?"])
def test_a_friends_question_is_not_hidden_by_the_menu_or_the_help(key):
    _, screen = asked_by_a_friend("undo", key)
    assert "Ann asks to take a move back." in screen.message


def test_a_friends_question_takes_away_the_tip_that_n_starts_the_next_round():
    guest = Side(1, match=True)
    screen = Screen(session=guest.session)
    screen.view.take(guest.receives("resign"))
    assert "[n] starts round 2" in screen.message
    screen.view.take(guest.receives("ask new"))
    assert screen.message.endswith("Ann asks for the next game.")
    assert "[n]" not in screen.message


@pytest.mark.parametrize("look", [":study", ":stats"])
def test_n_is_no_yes_while_a_friends_question_waits_beneath_another_mode(look):
    guest = Side(1)
    guest.session.context.has_screen = True
    guest.gets("resign")
    screen = Screen(session=guest.session).type(look)
    screen.view.take(guest.receives("ask new"))
    screen.press("n")
    assert guest.unsent == []
    assert "Ann awaits your answer" in screen.message


def test_the_programs_question_is_answered_before_a_friends():
    guest, screen = asked_by_a_friend("undo", "l")
    assert "End the link" in screen.message
    screen.hurry("no\r")
    assert guest.unsent == []
    assert "Ann asks to take a move back." in screen.message


def choose_resign(screen):
    screen.press("m").click("Resign")


@pytest.mark.parametrize(("word", "resigned"), [("yes\r", 1), ("no\r", None)])
def test_the_menu_asks_before_it_resigns(word, resigned):
    screen = Screen().type(":names Ann,Ben", *ORDER_WINS[:3])
    choose_resign(screen)
    assert "Resign this game for Ben?" in screen.message
    screen.hurry(word)
    assert screen.session.mode.game.resigned == resigned


def test_the_question_before_resigning_outlasts_the_computers_move():
    screen = Screen(seats=("human", "easy")).press("x")
    choose_resign(screen)
    screen.settle().press("y")
    assert screen.session.mode.game.resigned == 0


def test_a_typed_resign_asks_nothing():
    screen = Screen().press("x")
    screen.type(":resign")
    assert screen.session.mode.game.resigned == 1
