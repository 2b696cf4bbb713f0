"""Puzzles and lessons, in words."""

import re

import pytest

from occurses.engine import AnalysisScope, Clock, Engine
from tests.helpers import Talk, load
from tests.puzzles.helpers import solve
from tests.tui.screen import Screen


def test_a_win_that_is_too_slow_is_refused():
    talk = Talk(seconds=0.01)
    talk("learn 3")
    after = talk.game.copy()
    after.play("4 0 X")
    found = Engine(after.rules).analyse(after.position, Clock(), AnalysisScope.RESULT)
    assert found.result == "p1"
    said = talk("4 0 X")
    assert "Not that one" in said
    assert "Not solved" in talk.scene.notes
    said = talk("why")
    assert said == "Chaos's 4 1 O blocks the four X in column 4."
    said = talk("undo")
    assert "Lesson 3" in said
    said = solve(talk)
    assert "Solved!" in said


@pytest.mark.parametrize("seed", [2, 3])
def test_hints_show_the_area_and_then_the_move(seed):
    talk = Talk(seed=seed, seconds=99)
    area = re.search(r"columns (\d) to (\d), rows (\d) to (\d)", talk("puzzle", "hint"))
    x, y, _ = (move := re.search(r"Play (. . .)", talk("hint"))[1]).split()
    assert area[1] <= x <= area[2]
    assert area[3] <= y <= area[4]
    said = talk(move)
    assert "Solved, with help." in (said if "Solved" in said else solve(talk))


@pytest.mark.parametrize("seed", [2, 4])
def test_puzzle_hard_gives_a_hard_one(seed):
    said = Talk(seed=seed)("puzzle hard")
    assert "(hard)" in said


def test_what_is_on_show_is_saved_after_a_puzzle_and_its_review(tmp_path):
    talk = Talk(seconds=0.02)
    talk("1 1 X", "puzzle")
    start = talk.game.start
    solve(talk)
    talk("review", f"save {tmp_path / 'game'}")
    saved = load(tmp_path / "game").game
    assert (saved.start, saved.moves) == (start, talk.game.moves)
    said = talk("leave", "leave", "moves")
    assert said == "1 1 X."


@pytest.mark.sampled(1)
@pytest.mark.parametrize("opening", ["learn", "learn 5", "learn 8", "puzzle"])
def test_after_a_wrong_try_two_hints_lead_to_a_right_move(opening):
    talk = Talk(seconds=0.2)
    talk(opening)
    start = talk.game.node
    said = talk(talk.game.legal_moves[0])
    assert "Not that one" in said
    area = re.search(r"columns (\d) to (\d), rows (\d) to (\d)", talk("hint"))
    assert talk.game.node is start
    move = re.search(r"(?:Play|Try) (. . .)", talk("hint"))[1]
    assert area[1] <= move[0] <= area[2]
    assert area[3] <= move[2] <= area[4]
    said = talk(move)
    assert "Right" in said


@pytest.mark.exhaustive
def test_a_hint_comes_even_if_the_wrong_try_has_ended_the_game():
    screen = Screen(seconds=0.2).type(":learn 5", "1 3 X")
    screen.press("h").settle()
    assert "heavy frame" in screen.message
    assert screen.moves == []


@pytest.mark.exhaustive
def test_each_wrong_try_starts_the_hints_afresh():
    talk = Talk(seconds=0.2)
    said = talk("learn", "hint", "5 2 X", "hint")
    assert "Look in columns 3 to 5, rows 0 to 2." in said


@pytest.mark.exhaustive
def test_a_solved_puzzle_names_its_tactic():
    talk = Talk(seconds=0.2)
    board = "....../OXXX../....X./....X./....X./....O."
    talk(f"position {board}, 0 0 O, 5 1 O, 0 5 O, 4 1 O", "study", "retry")
    said = solve(talk)
    assert "Right. You won with a double threat, in column 4 and row 1." in said


@pytest.mark.sampled(2)
@pytest.mark.parametrize("help_", [["hint"], ["all"], ["why"], ["review", "leave"]])
def test_any_help_counts_until_the_puzzle_is_solved(help_):
    talk = Talk(seconds=0.01)
    talk("learn 2", *help_, "board")
    said = solve(talk)
    assert "Solved, with help." in said
    talk("new")
    said = solve(talk)
    assert "Solved!" in said
    talk("undo", *help_, "board")
    said = solve(talk)
    assert "Solved!" in said


def test_why_shows_the_plan_of_a_solved_puzzle():
    talk = Talk(seconds=0.01)
    said = talk("learn 4", "5 1 X")
    reply = talk("4 0 O")
    assert "plan" not in said + reply
    said = talk("why")
    assert said.startswith("Order's 5 1 X starts a plan that uses row 1 and column 4")
    assert [style for _, style in talk.scene.marks.strokes] == ["thin cross", "thin nought"]


def test_why_after_a_defence_shows_its_pairs_which_follow_the_play():
    talk = Talk(seconds=0.05)
    talk("learn 8", "0 4 O", "3 0 O", "5 3 X")
    said = talk("why")
    assert "The pairs: 0 1 with 0 2" in said
    talk("0 0 X")
    assert talk.scene.marks.signs


@pytest.mark.exhaustive
def test_a_wrong_try_calls_the_refutation_a_reply_and_why_walks_through_it():
    talk = Talk(seconds=0.2)
    talk("position ....../....X./....../.OOO../....../..X..., 0 0 X, 4 3 O", "study", "retry")
    said = talk("0 0 X")
    assert "Not that one: Order replies 4 3 O and wins in 2 moves. 'undo'" in said
    said = talk("why")
    assert said.startswith("Order's 4 3 O makes an open four in row 3")
    said = talk("undo", "0 3 O")
    assert "it makes four O in row 3. Order replies 4 3 O and wins. 'undo'" in said
