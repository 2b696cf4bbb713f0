"""What belongs to one try at a puzzle must not outlive it."""

import pytest

from occurses.puzzles.lessons import LESSONS
from tests.helpers import Talk


@pytest.mark.parametrize("line", ["undo", "new"])
def test_a_puzzles_pairs_go_with_the_try_that_left_them(line):
    talk = Talk(seconds=0.01)
    talk("learn 5", "1 2 O")
    assert talk.game.start == LESSONS[4].puzzle.board and talk.scene.marks.signs
    talk(line)
    assert not talk.scene.marks.signs


def test_a_second_try_at_a_puzzle_is_told_its_own_pairs():
    talk = Talk(seconds=0.01)
    first = talk("learn 5", "1 2 O")
    assert "The pairs:" in first and talk("undo", "1 2 O") == first


def test_a_second_try_at_a_puzzle_is_open_and_shows_no_refutation():
    talk = Talk(seconds=0.01)
    talk("learn 3", "4 0 X")
    assert "Not solved" in talk.scene.notes
    talk("undo")
    assert "Your move" in talk.scene.notes and not talk.scene.marks.strokes


def test_help_with_one_lesson_does_not_count_for_the_next():
    talk = Talk(seconds=0.01)
    talk("learn 8", "hint", "new")
    assert "Solved!" in talk("5 2 O")
