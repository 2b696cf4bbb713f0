"""The rating and Leitner's boxes, as they follow from entries."""

import json

import pytest

from occurses.puzzles.course import LESSONS
from occurses.puzzles.progress import Act, Entry, Progress
from occurses.puzzles.puzzle import Puzzle
from occurses.puzzles.rating import grade_after
from tests.puzzles.helpers import puzzle


def after(*entries):
    """Each entry is a day of March, an act and perhaps a puzzle."""
    progress = Progress()
    for day, act, *rest in entries:
        progress.add(Entry(f"2026-03-{day:02}", act, *(rest or [puzzle()])))
    return progress


def clean_solves(count):
    return [(1, Act.CLEAN, puzzle(number)) for number in range(1, count + 1)]


@pytest.mark.parametrize(("count", "grade"), [(4, "easy"), (5, "medium")])
def test_five_clean_solves_in_a_row_leave_easy_however_bad_the_start(count, grade):
    misses = [(1, Act.MISSED, puzzle(number)) for number in range(20, 30)]
    assert after(*misses, *clean_solves(count)).grade == grade


@pytest.mark.parametrize(("count", "grade"), [(1, "medium"), (2, "medium"), (3, "easy")])
def test_only_several_misses_lose_a_grade(count, grade):
    misses = [(1, Act.MISSED, puzzle(20 + number, "medium")) for number in range(count)]
    assert after(*clean_solves(5), *misses).grade == grade


@pytest.mark.parametrize(
    ("before", "rating", "grade"),
    [
        ("easy", 1149, "easy"),
        ("easy", 1150, "medium"),
        ("medium", 1051, "medium"),
        ("medium", 1050, "easy"),
        ("medium", 1299, "medium"),
        ("medium", 1300, "hard"),
        ("hard", 1201, "hard"),
        ("hard", 1200, "medium"),
    ],
)
def test_a_grade_is_gained_at_its_rating_and_lost_100_below(before, rating, grade):
    assert grade_after(before, rating) == grade


@pytest.mark.parametrize("first", [Act.CLEAN, Act.MISSED, Act.SOLVED])
def test_a_puzzle_is_rated_once_even_if_the_date_goes_back_and_forth(first):
    tries = [*clean_solves(3), (5, first), (4, Act.CLEAN, puzzle(9))]
    assert after(*tries, (5, Act.CLEAN)) == after(*tries, (5, Act.POSED))


def test_a_retired_puzzle_is_not_missed_again_by_a_copy_of_its_lines():
    tries = [(1, Act.MISSED), *((day, Act.CLEAN) for day in (2, 5, 12))]
    assert after(*tries, *tries) == after(*tries)


@pytest.mark.parametrize(("missed_on", "is_due"), [(7, False), (8, True), (31, True)])
def test_nothing_waits_longer_than_the_longest_box(missed_on, is_due):
    progress = after((missed_on, Act.MISSED))
    progress.turn_to("2026-03-01")
    assert bool(progress.due) == is_due


def test_a_misdated_puzzle_that_was_tried_today_waits_until_tomorrow():
    progress = after((1, Act.MISSED), (31, Act.CLEAN))
    progress.turn_to("2026-03-01")
    assert progress.return_day(puzzle()) == "2026-03-02"


@pytest.mark.parametrize("origin", [Act.MISSED, Act.MISTAKE])
@pytest.mark.parametrize("later", [Act.MISSED, Act.MISTAKE])
def test_nothing_brings_back_a_puzzle_that_was_dropped(origin, later):
    assert not after((1, origin), (2, Act.DROPPED), (3, later)).missed


def test_a_hint_does_not_turn_a_missed_puzzle_another_way():
    (plain,) = after((1, Act.MISSED)).missed.values()
    (hinted,) = after((1, Act.MISSED), (2, Act.HINTED)).missed.values()
    assert hinted.turned() == plain.turned()


def test_the_rating_follows_elo():
    assert after((1, Act.CLEAN)).rating == 1040
    assert after((1, Act.CLEAN, puzzle(grade="hard"))).rating == 1068


@pytest.mark.parametrize("first", [Act.HINTED, Act.MISSED, Act.CLEAN, Act.SOLVED])
def test_only_a_puzzles_first_hint_or_result_of_the_day_counts(first):
    once, twice = after((1, first)), after((1, first), (1, Act.CLEAN))
    assert twice.rating == once.rating
    assert twice.clean_solves == once.clean_solves
    assert twice.missed == once.missed


def test_a_miss_after_a_hint_counts():
    assert after((1, Act.HINTED), (1, Act.MISSED)).missed


@pytest.mark.parametrize(
    ("returns", "due"),
    [
        ([], ["2026-03-02"]),
        ([(2, Act.CLEAN)], ["2026-03-05"]),
        ([(2, Act.CLEAN), (5, Act.CLEAN)], ["2026-03-12"]),
        ([(2, Act.CLEAN), (5, Act.CLEAN), (12, Act.CLEAN)], []),
        ([(2, Act.CLEAN), (5, Act.MISSED)], ["2026-03-06"]),
        ([(2, Act.CLEAN), (5, Act.MISSED), (6, Act.CLEAN)], ["2026-03-09"]),
        ([(2, Act.CLEAN), (5, Act.SOLVED)], ["2026-03-06"]),
        ([(2, Act.CLEAN), (5, Act.SOLVED), (6, Act.CLEAN)], ["2026-03-13"]),
    ],
)
def test_a_missed_puzzle_moves_through_the_boxes(returns, due):
    progress = after((1, Act.MISSED), *returns)
    assert [missed.due for missed in progress.missed.values()] == due


def test_a_puzzle_that_has_come_back_is_not_rated_again():
    assert after((1, Act.MISSED), (2, Act.CLEAN)).rating == 1000


def test_it_comes_back_another_way_round_each_time():
    progress, boards = after((1, Act.MISSED)), [puzzle().board]
    for day in range(2, 9):
        progress.turn_to(f"2026-03-{day:02}")
        (missed,) = progress.due
        boards.append(missed.turned().board)
        progress.add(Entry(progress.day, Act.MISSED, missed.turned()))
    assert len(set(boards)) == 8


def test_a_board_that_no_turn_changes_comes_back_as_it_is():
    centre = Puzzle("---/-X-/---", "draw", game="tictactoe normal 3,3,3")
    (missed,) = after((1, Act.MISTAKE, centre)).missed.values()
    assert missed.turned() == centre


def test_a_later_proof_sharpens_a_mistake_and_leaves_its_day():
    sharper = puzzle(grade="")._replace(moves=1)
    (missed,) = after((1, Act.MISTAKE), (3, Act.MISTAKE, sharper)).missed.values()
    assert (missed.puzzle, missed.due) == (sharper, "2026-03-02")


def test_a_second_study_does_not_bring_back_a_mistake_that_has_retired():
    solves = [(day, Act.CLEAN) for day in (2, 5, 12)]
    assert not after((1, Act.MISTAKE), *solves, (13, Act.MISTAKE)).missed


def test_the_weakest_tactic_has_the_most_missed_puzzles():
    tactics = ["open four", "double threat", "", "double threat", "", ""]
    misses = [(1, Act.MISSED, puzzle(number, tactic=each)) for number, each in enumerate(tactics)]
    assert after(*misses).weakest_tactic == "double threat"


def test_an_unfinished_puzzle_keeps_its_hint_overnight():
    assert after((1, Act.POSED), (1, Act.HINTED), (2, Act.CLEAN)).rating == 1000


def test_an_unfinished_puzzle_that_was_missed_comes_back_only_as_a_missed_one():
    progress = after((1, Act.POSED), (1, Act.MISSED))
    assert progress.unfinished
    progress.turn_to("2026-03-02")
    assert progress.unfinished is None


def test_progress_goes_through_json_whole():
    progress = after(
        (1, Act.MISTAKE, puzzle(1)),
        (1, Act.CLEAN, puzzle(2), "2026-03-01"),
        (1, Act.LESSON, None, "", LESSONS[0].topic),
        (2, Act.POSED),
        (2, Act.HINTED),
    )
    rebuilt = Progress.from_json(json.loads(json.dumps(progress.as_json())))
    assert repr(rebuilt) == repr(progress)
