"""What belongs to one try at a puzzle must not outlive it."""

import pytest

from tests.helpers import Talk


@pytest.mark.sampled(2)
@pytest.mark.parametrize("line", ["undo", "new"])
@pytest.mark.parametrize("asked", [[], ["3 0 O", "5 3 X", "why"]])
def test_a_puzzles_pairs_go_with_the_try_that_left_them(line, asked):
    talk = Talk(seconds=0.01)
    talk("learn 8", "0 4 O", *asked)
    assert talk.scene.marks.signs
    talk(line)
    assert not talk.scene.marks.signs


def test_a_second_try_at_a_puzzle_is_told_its_own_pairs():
    talk = Talk(seconds=0.01)
    first = talk("learn 8", "0 4 O")
    assert "The pairs:" in first
    said = talk("undo", "0 4 O")
    assert said == first


def test_a_second_try_at_a_puzzle_is_open_and_shows_no_refutation():
    talk = Talk(seconds=0.01)
    talk("learn 7", "4 1 X")
    assert "Not solved" in talk.scene.notes
    assert talk.scene.marks.strokes
    talk("undo")
    assert "Your move" in talk.scene.notes
    assert not talk.scene.marks.strokes
    assert talk.scene.caption.text.startswith("Block the three O.")


def test_a_verdict_goes_when_the_player_plays_on():
    talk = Talk(seconds=0.01)
    said = talk("learn 5", "1 3 O")
    assert "Right." in said
    assert talk.scene.caption.text
    talk("0 0 X")
    assert not talk.scene.caption.text


@pytest.mark.exhaustive
def test_help_with_one_lesson_does_not_count_for_the_next():
    talk = Talk(seconds=0.01)
    talk("learn 4", "hint", "new")
    said = talk("1 3 O")
    assert "Solved!" in said
