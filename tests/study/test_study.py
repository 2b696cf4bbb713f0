"""Ratings, reviews, puzzles and lessons."""

from random import Random
from threading import Event

import pytest

from occurses import Game, analyse
from occurses.coach.inquiry import Question, Ratings, answer
from occurses.coach.reasons import Point, explain
from occurses.engine import Aim, Clock, Engine
from occurses.players import Level, Turn
from occurses.puzzles.lessons import LESSONS
from occurses.puzzles.making import GRADES, grade_at, make_puzzle
from occurses.rules import SIDES
from occurses.study.review import Review
from tests.helpers import played, random_game
from tests.referee import bounded_minimax, minimax


def rated(game):
    ratings, engine = Ratings(game, 999), Engine(game.rules)
    while question := ratings.question():
        ratings.add(answer(engine, question))
    return {node.text: ratings.of(move) for move, node in ratings.nodes.items()}


def winning_moves(game):
    engine = Engine(game.rules)
    nodes = map(game.after, game.rules.moves(game.position))
    return [n for n in nodes if engine.analyse(n.position, Clock(), Aim.RESULT).result == game.turn]


def test_every_move_is_rated_with_its_distance():
    assert rated(played(["1", "2", "5", "9"], "tictactoe")) == {
        "2 0 X": ("draw", None, None),
        "0 1 X": ("p1", 2, 2),
        "2 1 X": ("draw", None, None),
        "0 2 X": ("p1", 2, 2),
        "1 2 X": ("draw", None, None),
    }
    assert rated(played(["1", "4", "2", "5"], "tictactoe"))["2 0 X"] == ("p1", 1, 1)


@pytest.mark.parametrize("spec", [("tictactoe",), ("tictactoe", "wild"), ("mnk", None, (4, 3, 3))])
@pytest.mark.parametrize("seed", range(5))
def test_a_review_marks_exactly_the_mistakes(spec, seed):
    game = random_game(spec, seed)
    truth, review = minimax(game.rules), Review([game], lambda: 999, 15)
    assert list(review.run(Engine(game.rules))) == game.line[1:]
    for node in game.line[1:]:
        before, better = node.parent.position, review.better(node)
        assert review.result(node) == truth(node.position)
        assert bool(better) == (truth(before) != truth(node.position))
        if better:
            assert better.reasons
            assert truth(game.rules.play(before, better.analysis.move)) == truth(before)


def test_a_review_with_no_time_accuses_nobody():
    game = played(["2 2 X", "3 2 O", "0 0 X"])
    review = Review([game], lambda: 1e-9, 15)
    assert len(list(review.run(Engine(game.rules)))) == 3
    assert review.result(game.node) is None and not review.mistakes


def test_a_proven_child_proves_its_parent_without_a_search():
    game = played(["1", "4", "2", "5", "3"], "tictactoe")
    review = Review([game], lambda: 1, 15)
    assert list(map(review.result, game.line[-3:])) == [None, "p1", "p1"]


def test_the_engine_is_told_which_positions_would_repeat():
    """A side that is otherwise lost can bring a position up for the third time."""
    for seed in range(999):
        game = random_game(("morris", "adjacent"), seed, 60)
        engine, node = Engine(game.rules), game.node.parent
        drawn = game.outcome and game.outcome.result == "draw"
        if drawn and engine.analyse(node.position, Clock()).result == SIDES[1 - node.position.side]:
            unaware = engine.choose("expert", node.position, Clock(), Random(""))
            if unaware != game.node.move:
                break
    else:
        pytest.fail("no such game came up")
    assert answer(engine, Question(node, Aim.LINE, 99)).analysis.result == "draw"
    game.undo()
    assert analyse(game, 99).result == "draw"
    move = Level("expert").choose(Turn(game.rules, node, 99, "", lambda _: engine), Event())
    assert rated(game)[move].result == "draw"


@pytest.mark.parametrize("rung", range(5))
@pytest.mark.parametrize("seed", [2, 4])
def test_a_puzzle_has_its_grade_and_one_solution(seed, rung):
    puzzle = make_puzzle(seed, rung)
    game = Game(position=puzzle.board)
    threat = Engine(game.rules).analyse(game.position._replace(side=0), Clock(), Aim.DISTANCE)
    assert puzzle.topic == grade_at(rung) and threat.at_most in GRADES[puzzle.topic]
    assert puzzle.length == (threat.at_most if game.turn == "p1" else None)
    assert game.turn == SIDES[(seed + rung) % 2] and len(winning_moves(game)) == 1
    assert rung or make_puzzle(seed, rung) == puzzle


def test_a_win_in_two_is_one_by_minimax():
    game = Game(position=make_puzzle(2, 0).board)
    wins = bounded_minimax(game.rules)
    assert wins(game.position, 0, 3) and not wins(game.position, 0, 1)


@pytest.mark.parametrize(
    ("lesson", "point"),
    list(
        zip(
            [lesson.puzzle for lesson in LESSONS],
            [
                Point.COMPLETES,
                Point.OPEN_ENDS,
                Point.DOUBLE_THREAT,
                Point.POISONED_BLOCK,
                Point.PAIRS,
            ],
            strict=False,
        )
    ),
    ids=lambda each: getattr(each, "topic", ""),
)
def test_the_engine_confirms_what_a_lesson_teaches(lesson, point):
    game = Game(position=lesson.board)
    found = Engine(game.rules).analyse(game.position, Clock())
    assert (found.result, found.at_least, found.at_most) == (game.turn, *[lesson.length] * 2)
    assert point in [reason.point for reason in explain(game.rules, game.position, found)]
    assert lesson.length or len(winning_moves(game)) == 1


def test_only_central_moves_win_the_lesson_of_the_centre():
    game = Game(position=LESSONS[-1].puzzle.board)
    points = [game.rules.grid.point(node.move.square) for node in winning_moves(game)]
    assert points and all(1 <= x <= 4 and 1 <= y <= 4 for x, y in points)
