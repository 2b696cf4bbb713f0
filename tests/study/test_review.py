import pytest

from occurses.engine import Engine
from occurses.study.review import Review
from tests.helpers import played, random_game
from tests.referee import minimax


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
