"""The rating and Leitner's boxes, as they follow from entries."""

import json

import pytest

from occurses.puzzles.course import LESSONS
from occurses.puzzles.progress import Act, Entry, Progress
from occurses.puzzles.puzzle import Puzzle


def puzzle(number=0, grade="easy", tactic="open four"):
    """Each number gives another board, and none of them is symmetrical."""
    marks = f"{number:06b}".replace("0", "O").replace("1", "X")
    board = f"{marks[:3]}.../{marks[3:]}.../....../....../....../.X.O.."
    return Puzzle(board, "p1", 2, grade, tactic)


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


def test_a_miss_lowers_the_grade():
    progress = after(*clean_solves(5), (1, Act.MISSED, puzzle(grade="medium")))
    assert progress.grade == "easy"


def test_the_rating_follows_elo():
    assert after((1, Act.CLEAN)).rating == 1040
    assert after((1, Act.CLEAN, puzzle(grade="hard"))).rating == 1068


@pytest.mark.parametrize("first", [Act.HINTED, Act.MISSED, Act.CLEAN, Act.SOLVED])
def test_only_a_puzzles_first_hint_or_result_of_the_day_counts(first):
    once, twice = after((1, first)), after((1, first), (1, Act.CLEAN))
    assert twice.rating == once.rating
    assert twice.clean_solves == once.clean_solves
    assert twice.cards == once.cards


def test_a_miss_after_a_hint_counts():
    assert after((1, Act.HINTED), (1, Act.MISSED)).cards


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
    assert [card.due for card in progress.cards.values()] == due


def test_a_puzzle_that_has_come_back_is_not_rated_again():
    assert after((1, Act.MISSED), (2, Act.CLEAN)).rating == 1000


def test_it_comes_back_another_way_round_each_time():
    progress, boards = after((1, Act.MISSED)), [puzzle().board]
    for day in range(2, 9):
        progress.turn_to(f"2026-03-{day:02}")
        (card,) = progress.due
        boards.append(card.turned().board)
        progress.add(Entry(progress.day, Act.MISSED, card.turned()))
    assert len(set(boards)) == 8


def test_a_board_that_no_turn_changes_comes_back_as_it_is():
    centre = Puzzle("---/-X-/---", "draw", game="tictactoe normal 3,3,3")
    (card,) = after((1, Act.MISTAKE, centre)).cards.values()
    assert card.turned() == centre


def test_a_later_proof_sharpens_a_mistake_and_leaves_its_day():
    sharper = puzzle(grade="")._replace(moves=1)
    (card,) = after((1, Act.MISTAKE), (3, Act.MISTAKE, sharper)).cards.values()
    assert (card.puzzle, card.due) == (sharper, "2026-03-02")


def test_a_second_study_does_not_bring_back_a_mistake_that_has_retired():
    solves = [(day, Act.CLEAN) for day in (2, 5, 12)]
    assert not after((1, Act.MISTAKE), *solves, (13, Act.MISTAKE)).cards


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
