from itertools import count

import pytest

from occurses.coach.inquiry import EngineAnswer, EngineQuestion
from occurses.engine import Analysis, AnalysisScope, Engine
from occurses.rules import SIDES
from occurses.study.review import PATIENCE, Review
from occurses.study.story import faults
from tests.helpers import ORDER_WINS, played, random_game, run, table
from tests.referee import bounded_minimax, minimax

IGNORED_FOUR = "1 1 O, 0 0 X, 2 2 O, 5 0 X, 3 3 O, 0 5 X, 4 4 O, 1 0 X, 5 5 O"


def reviewed(game, seconds):
    review = Review([game], lambda: seconds, PATIENCE)
    review.run(Engine(game.rules))
    return review


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "spec",
    [("tictactoe",), ("tictactoe", "wild"), ("tictactoe", "misere"), ("mnk", None, (4, 3, 3))],
)
def test_a_review_marks_exactly_the_mistakes(spec):
    rules = played([], *spec).rules
    truth, wins, signs = minimax(rules), bounded_minimax(rules), set()

    def cost(before, move):
        """In the winner's moves; None if the result changes."""
        after, result = rules.play(before, move), truth(before)
        if truth(after) != result or result == "draw":
            return 0 if truth(after) == result else None
        side = SIDES.index(result)
        plies = [next(n for n in count() if wins(each, side, n)) for each in (before, after)]
        return abs(plies[0] - plies[1] - 1) // 2

    for seed in range(30):
        game = random_game(spec, seed)
        review = reviewed(game, 999)
        for node in game.line[1:]:
            before, mistake = node.parent.position, review.mistake(node)
            true = cost(before, node.move)
            assert review.result(node) == truth(node.position)
            assert (mistake and mistake.sign) == (
                "??" if true is None else "?" if true > 1 else None
            )

            if mistake:
                signs.add(mistake.sign)
                better = cost(before, mistake.better.analysis.move)
                assert better == 0
    assert "??" in signs
    assert "?" in signs or spec[0] == "tictactoe"


@pytest.mark.exhaustive
@pytest.mark.parametrize("row", [row for row in table("costs.tsv") if row["costly"] != "-"])
def test_costly_moves_are_marked_and_harmless_ones_are_not(row):
    game = played(row["moves"].split(","))
    signs = {str(each.node.ply): each.sign for each in reviewed(game, 0.05).mistakes_in(game.line)}
    assert {signs.get(ply) for ply in row["costly"].split(",")} == {"?"}
    assert not signs.keys() & row["harmless"].split(",")


@pytest.mark.exhaustive
def test_a_five_that_chaos_completes_counts_as_orders_next_move():
    game = played(["1 2 X", "2 2 X", "3 2 X", "0 2 X", "5 5 O", "4 2 X"])
    review = reviewed(game, 0.05)
    assert review.known(game.node).at_most == 1
    assert review.mistake(game.node)
    game = played(ORDER_WINS)
    assert review.known(game.node).at_most == 0


def test_plain_review_starts_a_costly_moves_comment_with_one_question_mark():
    done = run("review", "--position", IGNORED_FOUR, "--plain", "--time", 0.1)
    comments = dict(line.split("\t")[::2] for line in done.stdout.splitlines())
    assert list(comments) == list("123456789")
    assert "??" not in done.stdout
    assert comments["8"].startswith("? This lets Order win in 1 move")
    assert "better is 5 5 X" in comments["8"]
    assert "which blocks the four O on the diagonal from 0 0 to 5 5" in comments["8"]


def test_a_review_with_no_time_accuses_nobody():
    game = played(["2 2 X", "3 2 O", "0 0 X"])
    review = reviewed(game, 1e-9)
    assert review.result(game.node) is None
    assert not review.mistakes_in(game.line)
    assert faults(review, game, is_busy=True) == "No move is proven to be a mistake yet."


def test_a_proven_child_proves_its_parent_without_a_search():
    game = played(["1", "4", "2", "5", "3"], "tictactoe")
    review = Review([game], lambda: 1, 15)
    assert list(map(review.result, game.line[-3:])) == [None, "p1", "p1"]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("spec", "moves", "told"),
    [
        ((), IGNORED_FOUR, "Chaos could have lasted longer at move 8."),
        (("tictactoe",), "5,1,9", "No move is proven to be a mistake."),
        (
            ("tictactoe",),
            "5,2,8,4",
            "Player X gave away the win at move 3. "
            "Player 0 gave away the draw twice, last at move 4.",
        ),
    ],
)
def test_the_story_has_a_sentence_for_each_side_at_fault(spec, moves, told):
    game = played(moves.split(","), *spec)
    assert faults(reviewed(game, 0.3), game, is_busy=False) == told


def test_a_win_that_went_where_nothing_is_proven_is_still_told():
    game = played(table("costs.tsv")[0]["moves"].split(","))
    review = Review([game], lambda: 1, PATIENCE)
    for ply, result in ((2, "p1"), (9, "p2")):
        review.add(
            EngineAnswer(EngineQuestion(game.line[ply], AnalysisScope.RESULT), Analysis(result))
        )
    assert faults(review, game, False) == "Order gave away the win between moves 3 and 9."
