"""A study's mistakes as puzzles."""

import re
from itertools import count

import pytest

from occurses.rules import SIDES
from tests.helpers import Talk, answer, random_game
from tests.referee import bounded_minimax, minimax
from tests.study.helpers import COSTLY
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("answers_are_remembered")


@pytest.mark.exhaustive
def test_the_mistakes_come_one_after_another_and_the_game_stays():
    talk = Talk(seconds=0.2)
    said = talk(f"position {COSTLY}", "study", "retry")
    assert "Mistake 1 of 3: At move 1 Chaos played 1 0 O" in said
    assert talk.game.ply == 0
    said = talk("1 0 O")
    assert "and wins in 4 moves" in said
    assert "Not solved" in talk.scene.notes
    said = talk("new")
    assert "and win in 4 moves" in said
    said = talk("0 0 O")
    assert "take more than 4 moves" in said
    said = talk("undo", "1 1 O")
    assert "Right:" in said
    assert "Your move" in talk.scene.notes
    said = talk("new", "1 1 X")
    assert "Solved!" in said
    said = talk("new")
    assert "the last mistake" in said
    said = talk("moves")
    assert COSTLY.endswith(said[:-1])
    assert talk.game.ply == 8


def test_only_the_mistakes_of_the_people_here_are_set():
    talk = Talk("tictactoe", seconds=99)
    said = talk(*"5284", "study", "retry")
    assert "Mistake 1 of 3" in said
    said = talk("leave", "leave", "players human easy", "study", "retry")
    assert "Mistake 1 of 1: At move 3" in said
    said = Talk("tictactoe", seconds=99)("5", "study", "retry")
    assert "no move of yours" in said


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "spec", [("tictactoe", "wild"), ("tictactoe", "misere"), ("mnk", None, (4, 3, 3))]
)
def test_exactly_the_moves_that_are_as_good_count(spec):
    rules = random_game(spec, 0).rules
    truth, wins, goals = minimax(rules), bounded_minimax(rules), set()

    def plies(position):
        return next(n for n in count() if wins(position, SIDES.index(truth(position)), n))

    for seed in range(8):
        talk = Talk(*spec, seconds=99)
        if "INVALID" in talk(*random_game(spec, seed).moves, "study", "retry"):
            continue
        retry = talk.session.mode
        while talk.session.mode is retry:
            before, is_timed = talk.game.position, retry._exercise.goal.moves is not None
            goals.add((is_timed, truth(before) == talk.game.turn))
            for move, text in zip(rules.moves(before), talk.game.legal_moves, strict=True):
                after = rules.play(before, move)
                is_good = truth(after) == truth(before)
                is_good &= not (is_good and is_timed) or plies(after) == plies(before) - 1
                talk(text)
                assert ("Not solved" not in talk.scene.notes) == is_good
                talk("undo")
            talk("new")
    assert len(goals) > 2 or spec[0] == "tictactoe"


@pytest.mark.exhaustive
def test_a_try_that_cannot_be_proven_is_called_neither_right_nor_wrong(monkeypatch):
    talk = Talk(seconds=0.2)
    talk(f"position {COSTLY}", "study", "retry")
    monkeypatch.setattr("occurses.puzzles.judge.PATIENCE", 1e-9)
    said = talk("5 5 X")
    assert "too deep to prove" in said
    assert "Not proven" in talk.scene.notes
    better = re.search(r"\d \d [XO]", talk("undo", "hint", "hint"))[0]
    said = talk(better)
    assert "Solved, with help" in said


def test_retry_has_a_key_and_escape_returns_to_the_study():
    screen = Screen(seconds=0.2).type(f":position {COSTLY}").press("v").settle()
    assert "y retry" in screen.text
    screen.press("u")
    assert "Esc back" in screen.text
    screen.press("y")
    assert "Mistake 1 of 3" in screen.text
    screen.press("escape")
    assert "Move 7 of 8" in screen.text


def test_the_first_hint_stays_on_a_board_that_does_not_split_into_threes():
    talk = Talk("mnk", None, (5, 4, 4), seconds=1)
    talk("position O..../O..../.O.../XXX.., 4 0 X", "study", "retry")
    said = talk("hint")
    assert "Look in columns 3 to 4, rows 3 to 3." in said


def retry_at_the_first_mistake(moves):
    """Open a retry as soon as the review has found anything."""
    screen = Screen(seconds=0.2).type(f":position {moves}").press("v", "y")
    while "Mistake" not in screen.text:
        screen.view.take(answer(screen.session))
    return screen


def test_a_retry_goes_on_to_the_mistakes_that_are_found_later():
    screen = retry_at_the_first_mistake(COSTLY)
    assert "Mistake 1 of 1" in screen.text
    screen.settle()
    assert "Mistake 1 of 3" in screen.text
    tasks = {screen.message, screen.press("n").message, screen.press("n").message}
    assert {re.search(r"At move (\d)", task)[1] for task in tasks} == {*"123"}


@pytest.mark.exhaustive
def test_a_retry_takes_its_goal_from_the_reviews_latest_result():
    """The first proof only shows that some block lasts for three moves."""
    screen = retry_at_the_first_mistake(
        "1 1 O, 0 0 X, 2 2 O, 5 0 X, 3 3 O, 0 5 X, 4 4 O, 1 0 X, 5 5 O"
    )
    goals = [int(re.search(r"take (\d+) moves", screen.message)[1])]
    goals.append(int(re.search(r"take (\d+) moves", screen.settle().message)[1]))
    assert goals[0] < goals[1] == screen.session.mode._exercise.goal.moves
