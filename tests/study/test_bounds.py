"""What a review makes of bounds that do not meet."""

import pytest

from occurses.coach.inquiry import EngineAnswer, EngineQuestion
from occurses.coach.remarks import Namer
from occurses.engine import Analysis, AnalysisScope
from occurses.rules import Move
from occurses.study.captions import mistake_steps
from occurses.study.mistake_phrases import comment
from occurses.study.review import Review
from tests.helpers import played

CORNER = (Move(35, "O"),)


@pytest.fixture
def game():
    return played(["2 2 X", "0 0 O"])


@pytest.fixture
def review(game):
    return Review([game], lambda: 1, 15)


def wins(review, node, at_least, at_most):
    review.add(
        EngineAnswer(
            EngineQuestion(node, AnalysisScope.DISTANCE), Analysis("p1", CORNER, at_least, at_most)
        )
    )


def lasts(review, node, moves):
    found = Analysis(None, CORNER, at_least=moves)
    review.add(EngineAnswer(EngineQuestion(node, AnalysisScope.MOVE), found))


@pytest.mark.parametrize("bounds", [[(2, 5), (4, 9)], [(4, 9), (2, 5)]])
def test_the_closest_bounds_are_kept_in_whatever_order_they_come(game, review, bounds):
    for each in bounds:
        wins(review, game.node, *each)
    assert review.known(game.node) == Analysis("p1", CORNER, 4, 5)


def test_a_defence_that_lasts_proves_a_cost_before_its_result_is_known(game, review):
    wins(review, game.node, 2, 3)
    lasts(review, game.line[1], 4)
    assert not review.mistake(game.node)
    lasts(review, game.line[1], 5)
    assert review.result(game.line[1]) is None
    said = comment(Namer(game.rules), review, game.node)
    assert said.startswith("? This lets Order win within 3 moves; better is 5 5 O")
    (step,) = mistake_steps(game.rules, review.mistake(game.node))
    assert step.remark.said.text.endswith("Then Order needs at least 5 moves to win.")


def test_a_missed_win_gets_a_plain_number_only_once_that_is_exact(game, review):
    start, node, _ = game.line
    wins(review, start, 2, 3)
    lasts(review, node, 4)
    assert "This misses a win within 3 moves," in comment(Namer(game.rules), review, node)
    wins(review, start, 3, 3)
    assert "This misses a win in 3 moves," in comment(Namer(game.rules), review, node)
