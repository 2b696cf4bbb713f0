"""The puzzles of `puzzle`: their order, what counts, and making the next one ahead."""

import sys
from threading import Event

import pytest

from occurses.puzzles import ladder
from occurses.puzzles.log import Log
from occurses.puzzles.progress import Act
from occurses.text import loop, spoken
from tests.helpers import Talk, answer, is_busy, lines, new_session, returning_player, run
from tests.puzzles.helpers import puzzle, solve
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("set_day")


def another_run():
    return Talk(session=returning_player())


def progress():
    return Log(on_disk=True).read()


def earn(count):
    """Log so many clean solves."""
    for number in range(count):
        Log(on_disk=True).add(Act.CLEAN, puzzle(number))


def test_the_days_puzzle_comes_first_and_an_unfinished_one_before_that(set_day):
    talk = another_run()
    daily = talk("puzzle")
    assert daily.startswith("Puzzle of the day")
    said = another_run()("puzzle")
    assert said == daily
    solve(talk)
    assert "1 day in a row" in talk.scene.notes
    unfinished = talk("new")
    assert unfinished.startswith("Puzzle 1:")
    set_day(2)
    talk = another_run()
    said = talk("puzzle")
    assert said == unfinished
    said = talk("new")
    assert said.startswith("Puzzle of the day")


def test_a_clean_solve_raises_the_rating_and_names_the_tactic():
    earn(4)
    talk = another_run()
    talk("puzzle easy")
    said = solve(talk)
    assert said.endswith(
        f"Tactic: {talk.session.mode.puzzle.tactic}. Grade now medium. Rating 1159 (+25)."
    )
    assert "Rating 1159 (+25)" in talk.scene.notes


def test_the_next_puzzle_has_the_grade_that_was_earned():
    earn(4)
    talk = Talk(session=returning_player())
    talk("puzzle easy")
    talk("leave", "puzzle")
    solve(talk)
    said = talk("new", "new")
    assert "Puzzle 2:" in said
    assert "(medium)" in said


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "help_", [["hint", "hint"], ["why"], ["all"], ["study", "leave"], ["hint", "why"]], ids=str
)
def test_showing_the_answer_is_a_miss_even_if_the_player_then_quits(help_):
    earn(2)
    another_run()("puzzle easy", *help_)
    after_the_miss = progress()
    talk = another_run()
    talk("puzzle")
    solve(talk)
    assert after_the_miss.rating < 1075
    assert len(after_the_miss.missed) == 1
    assert progress().rating == after_the_miss.rating


def test_a_wrong_try_is_a_miss_and_a_second_one_costs_no_more():
    earn(3)
    talk = another_run()
    talk("puzzle easy")
    wrong = talk.game.legal_moves[0]
    first = talk(wrong)
    second = talk("undo", wrong)
    assert first.endswith("Returns tomorrow. Rating 1054 (-52).")
    assert "Rating" not in second


def test_a_solve_after_midnight_does_not_undo_the_miss_before_it(set_day):
    talk = another_run()
    talk("puzzle easy", "hint", "hint")
    set_day(2)
    solve(talk)
    assert not progress().clean_solves


def test_a_solve_after_the_first_hint_changes_nothing_in_any_run():
    earn(2)
    another_run()("puzzle easy", "hint")
    talk = another_run()
    talk("puzzle")
    said = solve(talk)
    assert "Solved, with help." in said
    assert progress().rating == 1075
    assert not progress().missed


def test_the_days_puzzle_cannot_be_solved_twice_for_a_rating():
    ratings = []
    for _ in range(2):
        talk = another_run()
        talk("puzzle daily")
        solve(talk)
        ratings.append(progress().rating)
    assert ratings == [1056, 1056]
    assert progress().unfinished is None


def test_puzzles_lean_towards_the_tactic_that_is_missed_most():
    Log(on_disk=True).add(Act.MISSED, puzzle(tactic="block a four"))
    talk, tactics = another_run(), []
    for line in ("puzzle easy chaos", "new", "new"):
        talk(line)
        tactics.append(talk.session.mode.puzzle.tactic)
    assert tactics.count("block a four") == 2


@pytest.mark.parametrize("is_solved", [True, False])
def test_the_next_puzzle_is_ready_whichever_grade_this_one_leads_to(is_solved):
    earn(4)
    Log(on_disk=True).add(Act.SOLVED, puzzle(9), daily="2026-03-01")
    talk = another_run()
    talk("puzzle")
    while talk.session.request:
        answer(talk.session)
    if is_solved:
        solve(talk)
    talk.session.execute("new")
    assert not is_busy(talk.session)
    assert talk.session.mode.puzzle.grade == ("medium" if is_solved else "easy")


def test_a_try_does_not_make_the_search_for_the_next_puzzle_start_again(monkeypatch):
    talk, numbers = Talk(seconds=0.2), []
    talk("puzzle")
    monkeypatch.setattr(ladder, "search_game", lambda recipe, number, stop: numbers.append(number))
    answer(talk.session)
    talk(talk.game.legal_moves[0])
    answer(talk.session)
    assert numbers == [0, 1]


def test_the_screen_says_what_it_waits_for():
    screen = Screen().press("p")
    assert "Making a puzzle…" in screen.message


def test_a_seed_gives_the_same_puzzles_and_stores_nothing(state):
    script = lines(["hint", "hint", "new", "new"])
    first, second = (run("puzzle", "--seed", 5, "--spoken", stdin=script).stdout for _ in range(2))
    assert first.count("Only one move works") == 3
    assert [line for line in first.splitlines() if line.startswith("Row")] == [
        line for line in second.splitlines() if line.startswith("Row")
    ]
    assert not list(state.glob("puzzles*"))


NEVER_READY = """\
import occurses.cli
from occurses.puzzles import ladder
search = ladder.search_game
ladder.search_game = lambda recipe, *rest: search(recipe, *rest) if recipe.seed == "1 1" else None
occurses.cli.main(["puzzle", "--seed", "1", "--spoken"])
"""


def test_a_listeners_line_does_not_wait_for_the_next_puzzle():
    done = run(program=[sys.executable, "-c", NEVER_READY], stdin="hint\n")
    assert "Look in columns" in done.stdout


def test_a_listener_at_a_terminal_is_told_what_a_long_wait_is_for(monkeypatch):
    told, was_told = [], Event()
    monkeypatch.setattr(loop, "at_terminal", lambda: True)
    monkeypatch.setattr(spoken, "SILENCE", 0)
    monkeypatch.setattr(spoken, "complain", lambda text: told.append(text) or was_told.set())
    monkeypatch.setattr(ladder, "search_game", lambda *_: was_told.wait(30) and None)
    session = new_session()
    session.execute("puzzle")
    front_end = spoken.Spoken(session)
    for _ in range(2):
        session.receive(front_end.work_on(session.request))
    assert told == ["Making a puzzle."]


def test_the_input_may_end_in_a_paused_game_after_a_puzzle():
    script = lines(["leave", "game tictactoe", "players easy easy", "undo"])
    done = run("puzzle", "easy", "--seed", 1, "--spoken", stdin=script)
    assert "Paused" in done.stdout
