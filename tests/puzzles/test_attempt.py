"""Puzzles and lessons, in words."""

import json
import re
import time

import pytest

from occurses.engine import Aim, Clock, Engine
from tests.helpers import Talk, load


def solve(talk):
    while "Your move" in talk.scene.notes:
        found = Engine(talk.game.rules).analyse(talk.game.position, Clock(nodes=2000))
        said = talk(talk.game.after(found.move).text)
    return said


def test_a_win_that_is_too_slow_is_refused():
    talk = Talk(seconds=0.01)
    talk("learn 3")
    after = talk.game.copy()
    after.play("4 0 X")
    assert Engine(after.rules).analyse(after.position, Clock(), Aim.RESULT).result == "p1"
    assert "can no longer win in time" in talk("4 0 X")
    assert "Not solved" in talk.scene.notes
    assert talk("why") == "Chaos's 4 1 O blocks the four X in column 4."
    assert "Lesson 3" in talk("undo") and "Solved!" in solve(talk)


@pytest.mark.parametrize("seed", [2, 3])
def test_hints_show_the_area_and_then_the_move(seed):
    talk = Talk(seed=seed, seconds=99)
    area = re.search(r"columns (\d) to (\d), rows (\d) to (\d)", talk("puzzle", "hint"))
    x, y, _ = (move := re.search(r"Play (. . .)", talk("hint"))[1]).split()
    assert area[1] <= x <= area[2] and area[3] <= y <= area[4]
    said = talk(move)
    assert "Solved, with help." in (said if "Solved" in said else solve(talk))


@pytest.mark.parametrize("seed", [2, 4])
def test_puzzle_hard_gives_a_hard_one(seed):
    assert "(hard)" in Talk(seed=seed)("puzzle hard")


def test_what_is_on_show_is_saved_after_a_puzzle_and_its_review(tmp_path):
    talk = Talk(seconds=0.02)
    talk("1 1 X", "puzzle")
    start = talk.game.start
    solve(talk)
    talk("review", f"save {tmp_path / 'game'}")
    saved = load(tmp_path / "game").game
    assert (saved.start, saved.moves) == (start, talk.game.moves)
    assert talk("leave", "leave", "moves") == "1 1 X."


def test_puzzles_remember_the_day_the_grade_and_an_unfinished_one(monkeypatch):
    def another_run():
        talk = Talk(seed=None, saves=True, seconds=0.2)
        talk.session.context.seed = 2
        return talk

    monkeypatch.setattr(time, "strftime", lambda _: "2026-03-01")
    talk = another_run()
    daily = talk("puzzle")
    assert "Puzzle of the day" in daily == talk("leave", "puzzle")
    solve(talk)
    talk = another_run()
    assert "Puzzle 1" in talk("puzzle") and "1 day solved" in talk("board")
    for _ in range(2):
        solve(talk)
        unfinished = talk("new")
    talk("hint")
    talk = another_run()
    assert "(medium)" in unfinished == talk("puzzle")
    assert "with help" in solve(talk) and talk("puzzle daily") == daily


def test_damaged_progress_is_kept_aside(state):
    state.mkdir(parents=True)
    (state / "puzzles.json").write_text(
        '{"days": [], "rung": 1, "unfinished": [["X", 2, "easy"], "", 0]}'
    )
    assert "puzzles.json.damaged" in Talk(seed=None, saves=True)("puzzle")
    assert '"rung": 1' in (state / "puzzles.json.damaged").read_text()


def test_each_damaged_file_gets_a_copy_of_its_own(state):
    state.mkdir(parents=True)
    for text in ("first", "second"):
        (state / "puzzles.json").write_text(text)
        said = Talk(seed=None, saves=True)("puzzle easy")
    assert "puzzles.json.damaged.1" in said
    assert [path.read_text() for path in sorted(state.glob("*.damaged*"))] == ["first", "second"]


def test_two_terminals_keep_each_others_progress(state):
    daily, ladder = Talk(seed=None, saves=True), Talk(seed=None, saves=True)
    ladder.session.context.seed = 2
    assert "Puzzle of the day" in daily("puzzle") and "Puzzle 1" in ladder("puzzle easy")
    assert "Solved!" in solve(daily)
    progress = json.loads((state / "puzzles.json").read_text())
    assert progress["unfinished"][0][0] == ladder.game.start
    assert "Solved!" in solve(ladder) and daily("undo")
    progress = json.loads((state / "puzzles.json").read_text())
    assert (len(progress["days"]), progress["rung"], progress["unfinished"]) == (1, 1, None)


def test_the_progress_of_another_python_counts(state):
    state.mkdir(parents=True)
    (state / "puzzles.json").write_text('{"days": ["2026-01-01"], "rung": 0, "unfinished": null}')
    (state / "puzzles-2.json").write_text('{"days": ["2026-01-02"], "rung": 1, "unfinished": null}')
    Talk(seed=None, saves=True)("puzzle easy")
    progress = json.loads((state / "puzzles.json").read_text())
    assert (progress["days"], progress["rung"]) == (["2026-01-01", "2026-01-02"], 1)


def test_an_easy_puzzle_does_not_lower_the_grade_reached(state):
    state.mkdir(parents=True)
    (path := state / "puzzles.json").write_text('{"days": [], "rung": 4, "unfinished": null}')
    talk = Talk(seed=None, saves=True)
    talk.session.context.seed = 2
    assert "(easy)" in talk("puzzle easy") and "Solved!" in solve(talk)
    assert json.loads(path.read_text()) == {
        "lessons": [],
        "days": [],
        "rung": 4,
        "unfinished": None,
    }


@pytest.mark.parametrize("help_", [["hint"], ["all"], ["why"], ["review", "leave"]])
def test_any_help_counts_until_the_puzzle_is_solved(help_):
    talk = Talk(seconds=0.01)
    assert talk("learn 2", *help_, "board") and "Solved, with help." in solve(talk)
    assert talk("new") and "Solved!" in solve(talk)
    assert talk("undo", *help_, "board") and "Solved!" in solve(talk)


def test_why_shows_the_plan_of_a_solved_puzzle():
    talk = Talk(seconds=0.01)
    assert "plan" not in talk("learn 4", "5 1 X") + talk("4 0 O")
    assert talk("why").startswith("Order's plan uses row 1 and column 4 together.")
    assert [style for _, style in talk.scene.marks.strokes] == ["thin cross", "thin nought"]


def test_why_after_a_defence_shows_its_pairs_which_follow_the_play():
    talk = Talk(seconds=0.05)
    talk("learn 8", "0 4 O", "3 0 O", "5 3 X")
    assert "The pairs: 0 1 with 0 2" in talk("why")
    assert talk("0 0 X") and talk.scene.marks.signs


def test_a_wrong_try_calls_the_refutation_a_reply_and_why_walks_through_it():
    talk = Talk(seconds=0.01)
    said = talk("learn 6", "0 0 X")
    assert "Not that one: Order replies 4 3 O and wins in 2 moves. 'undo'" in said
    assert talk("why").startswith("Order's 4 3 O makes an open four in row 3")
    assert talk("undo", "0 3 O").endswith(
        "it makes four O in row 3. Order replies 4 3 O and wins. "
        "'undo' tries again. 'why' explains."
    )
    assert "Not that one: it makes five X in column 1." in talk("learn 5", "1 3 X")
