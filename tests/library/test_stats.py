import gc
import json
import weakref
from datetime import date, timedelta

import pytest

from occurses.library import stats
from occurses.puzzles.course import LESSONS
from occurses.saves import catalogue
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, answer, run, store
from tests.tui.screen import Screen

ANN, BEN = "human # name: Ann", "human # name: Ben"
SLOWER_WIN = ["0 2 O", "5 1 O", *ORDER_WINS]
FOUR = "start: XXXX../OOOO../....../....../....../......"
GAMES = [
    (SLOWER_WIN, [f"p1: {ANN}", "p2: easy"]),
    (["4 0 X"], [f"p1: {ANN}", "p2: easy", FOUR]),
    (["1 1 X", "p2 resigns"], [f"p1: {ANN}", "p2: easy"]),
    (ORDER_WINS, ["p1: easy", f"p2: {ANN}"]),
    (["1 1 X"], [f"p1: {ANN}", "p2: easy"]),
    (CHAOS_WINS, [f"p1: {ANN}", f"p2: {BEN}", "match: yes", "round one: p2 resigns"]),
    (["1 1 X"], [f"p1: {ANN}", f"p2: {BEN}", "match: yes", "round one: p2 resigns"]),
    ([*"159287364"], ["game: tictactoe", "p2: hard"]),
    (ORDER_WINS, ["rule: exactly-five"]),
    (["p1 resigns"], ["game: mnk", "p1: run:bot.py", f"p2: {BEN}"]),
    (ORDER_WINS, ["p1: hard", "p2: easy"]),
]


@pytest.fixture
def games(state):
    for age, (moves, header) in enumerate(GAMES):
        store(state, f"finished/{age}.txt", moves, age, *header)
    store(state, "finished/study-1.txt", ORDER_WINS, 0, f"p1: {ANN}", "p2: easy")
    store(state, "damaged.txt", ["9 9 X"], 0)


def table(screen):
    return [row.replace("►", "").split() for row in screen.rows[2:-7] if row.strip()]


def test_the_subcommand_has_a_line_for_each_game_person_and_opponent(games):
    done = run("stats")
    assert done.stdout.splitlines() == [
        "mnk 15,15,5\tBen\tbot.py\t1\t0\t0",
        "order-chaos\tAnn\tBen\t0\t0\t3",
        "order-chaos\tAnn\teasy\t2\t0\t1",
        "order-chaos\tBen\tAnn\t3\t0\t0",
        "order-chaos exactly-five\thuman\thuman\t1\t0\t0",
        "tictactoe\thuman\thard\t0\t1\t0",
    ]
    assert done.returncode == 0
    assert "1 save that cannot be read" in done.stderr


def test_the_screen_counts_by_side_with_the_quickest_win_that_was_played_out(games):
    screen = Screen(has_screen=True).type(":stats").settle()
    assert table(screen)[:3] == [
        ["order-chaos", "Ann", "vs", "easy", "both", "2", "0", "1"],
        ["Order", "2", "0", "0", "won", "at", "11"],
        ["Chaos", "0", "0", "1", "lasted", "to", "9"],
    ]
    assert ["tictactoe", "You", "vs", "hard", "X", "0", "1", "0"] in table(screen)
    assert "Order vs Chaos" in screen.text
    assert "1 save that cannot be read" in screen.text
    assert "order-chaos exa…" in screen.text
    assert "gomoku" in screen.text
    screen.press("escape", "x")
    assert screen.moves == ["2 2 X"]


def test_a_listener_hears_it_all_and_stays_in_the_game(games):
    talk = Talk()
    said = talk("stats")
    assert said.startswith(
        "Ann against easy, in order-chaos. As Order: 2 won. Best game: won at move 11. "
        "As Chaos: 1 lost. Best game: lasted to move 9. Ann against Ben"
    )
    said = talk("1 1 X")
    assert "placed X" in said


@pytest.mark.parametrize(("best", "told"), [(SLOWER_WIN, "lasted to move 11"), (CHAOS_WINS, "won")])
def test_the_best_game_as_chaos_is_a_win_or_else_the_longest(best, told, state):
    for age, moves in enumerate([ORDER_WINS, best, ORDER_WINS]):
        store(state, f"finished/{age}.txt", moves, age, "p1: hard")
    said = Talk()("stats")
    assert f"Best game: {told}." in said


def test_with_no_games_it_says_so():
    done = run("stats")
    assert done.stdout == ""
    said = Talk()("stats")
    assert said.startswith("No game has been finished")
    screen = Screen(has_screen=True).type(":stats")
    assert "No game has" not in screen.text
    screen.settle()
    assert "No game has" in screen.text


@pytest.mark.parametrize(("days_ago", "in_a_row"), [([0, 1, 3], 2), ([1, 2, 3], 3), ([2, 3], 0)])
def test_lessons_and_puzzles_are_counted_too(days_ago, in_a_row, state):
    state.mkdir(parents=True)
    progress = {
        "lessons": [LESSONS[0].topic, LESSONS[4].topic, "one that is gone"],
        "days": [str(date.today() - timedelta(days)) for days in days_ago],
        "rung": 2,
        "unfinished": None,
    }
    (state / "puzzles.json").write_text(json.dumps(progress))
    line = f"Lessons done: 2 of 8. Puzzle grade: medium. Daily puzzles in a row: {in_a_row}."
    screen = Screen(has_screen=True).type(":stats")
    assert line in screen.text


def test_the_table_fills_in_batches_between_the_keys_and_keeps_no_game(state, monkeypatch):
    for age in range(5):
        store(state, f"finished/{age}.txt", ORDER_WINS, age)
    monkeypatch.setattr(stats, "BATCH_SIZE", 2)
    alive, read_game = weakref.WeakSet(), catalogue.read_game

    def watched(data):
        alive.add(record := read_game(data))
        return record

    monkeypatch.setattr(catalogue, "read_game", watched)
    screen, wins = Screen(has_screen=True).type(":stats"), []
    while screen.session.request:
        screen.view.take(answer(screen.session))
        wins += [row[5] for row in table(screen.press("down"))]
    gc.collect()
    assert wins == ["2", "4", "5"]
    assert not alive
