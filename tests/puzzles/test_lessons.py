"""The lessons: their order, their answers, and where `learn` goes on."""

import re

import pytest

from occurses import Game
from occurses.coach.reasons import Point, main_reason
from occurses.engine import Clock, Engine
from occurses.puzzles.course import LESSONS
from occurses.puzzles.log import Log
from occurses.puzzles.progress import Act
from tests.helpers import Talk, kinds, load
from tests.puzzles.helpers import solve
from tests.study.helpers import glance
from tests.tui.screen import Screen


@pytest.mark.exhaustive
def test_the_lessons_follow_each_other_and_lead_to_a_game_against_easy(state):
    talk = Talk(seconds=0.01, saves=True)
    reply = talk("names Ann,Ben", "1 1 X", "learn")
    assert "Lesson 1 of 8" in reply
    for lesson in LESSONS:
        assert talk.game.start == lesson.board
        said = solve(talk)
        assert "Solved!" in (said := said)
        assert lesson.moral in said
        assert ("against easy" in said) == (lesson is LESSONS[-1])
        talk("new")
    assert talk.session.modes == [talk.session.home]
    assert kinds(talk.record) == ("human", "easy")
    talk("2 2 X")
    assert talk.game.ply == 2
    assert talk.record.players[0].name == "Ann"
    assert ["1 1 X"] in [load(path).game.moves for path in state.rglob("*.txt")]


def test_chaos_learns_the_blocks_before_the_pairs():
    topics = [lesson.topic for lesson in LESSONS if lesson.board.count(".") % 2]
    assert topics == ["block a four", "block a three", "clean block", "pairs"]


@pytest.mark.parametrize(
    ("lesson", "tries", "right"),
    [
        (5, "1 3 O, 1 3 X, 1 0 O", "1 3 O"),
        (6, "0 3 X, 4 3 X, 5 3 X, 4 3 O, 2 2 X", "0 3 X, 4 3 X, 5 3 X"),
        (7, "4 1 X, 5 1 X, 0 0 O", "5 1 X"),
    ],
)
def test_every_sound_block_is_right(lesson, tries, right, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.judge.NODES_FOR_A_REPLY", 100)
    talk = Talk(seconds=0.01)
    accepted = [move for move in tries.split(", ") if "Right" in talk(f"learn {lesson}", move)]
    assert accepted == right.split(", ")


@pytest.mark.parametrize("number", range(1, 9))
def test_each_lesson_answers_its_likeliest_wrong_tries_in_two_lines(number, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.judge.NODES_FOR_A_REPLY", 100)
    lesson = LESSONS[number - 1]
    for moves, answer in {**lesson.slips, "0 0 O": lesson.other_slip}.items():
        for move in moves.split(", "):
            screen = Screen(seconds=0.01).type(f":learn {number}", move).settle()
            assert "Not solved" in screen.text
            assert f"Not that one: {answer}" in glance(screen)


@pytest.mark.exhaustive
def test_the_right_square_with_the_wrong_mark_is_told_so():
    said = Talk(seconds=0.01)("learn", "5 2 X")
    assert "the square is right, but the five must be all O" in said


@pytest.mark.exhaustive
def test_a_five_that_is_left_unmade_is_told_so():
    said = Talk(seconds=0.01)("learn 2", "4 2 X", "0 0 O")
    assert "a five was there to be made" in said


def test_the_lesson_on_pairs_wants_two_answers_and_keeps_the_pairs_on_the_board():
    talk = Talk(seconds=0.01)
    said = talk("learn 8", "0 4 O")
    for _ in range(2):
        assert "Solved" not in said
        x, y = map(int, re.search(r"Its partner is (\d) (\d)", said).groups())
        last = talk.game.node.move
        assert last.square in talk.scene.marks.signs[None, x + 6 * y].link
        said = talk(f"{x} {y} {'XO'.replace(last.mark, '')}")
    assert "Solved!" in said
    said = talk("undo", "0 4 O", "0 0 X")
    assert "Not that one" in said
    assert not talk.scene.marks.signs


def test_learn_goes_on_at_the_first_unsolved_lesson(state):
    def another_run():
        return Talk(seed=None, saves=True, seconds=0.01)

    another_run()("learn", "5 2 O", "new", "new", "4 1 X", "5 1 X")
    talk = another_run()
    said = talk("learn")
    assert "Lesson 2 of" in said
    said = solve(talk)
    assert said
    said = another_run()("learn")
    assert "Lesson 4 of" in said
    for lesson in LESSONS:
        Log(on_disk=True).add(Act.LESSON, lesson=lesson.topic)
    said = another_run()("learn")
    assert "Lesson 1 of" in said


def test_the_lessons_open_in_spite_of_damaged_progress(state):
    state.mkdir(parents=True)
    (state / "puzzles.json").write_text('{"lessons": 3, "days": [], "rung": 0, "unfinished": null}')
    said = Talk(seed=None, saves=True)("learn")
    assert said.startswith("Lesson 1 of 8")


@pytest.mark.parametrize(
    ("lesson", "point"),
    list(
        zip(
            LESSONS[:4],
            [Point.COMPLETES, Point.OPEN_FOUR, Point.DOUBLE_THREAT, Point.POISONED_BLOCK],
            strict=True,
        )
    ),
    ids=lambda each: getattr(each, "topic", ""),
)
def test_the_engine_confirms_what_a_lesson_teaches_order(lesson, point):
    game = Game(position=lesson.board)
    found = Engine(game.rules).analyse(game.position, Clock())
    assert (found.result, found.at_most) == (lesson.result, lesson.moves)
    assert found.is_exact
    assert main_reason(game.rules, game.position, found.move).point is point
