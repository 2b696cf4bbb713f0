"""Reasons, reviews and puzzles."""

import pytest

from occurses.engine.analysis import rate_moves, review
from occurses.engine.clock import Clock
from occurses.engine.explain import explain
from occurses.engine.players import solver_for
from occurses.engine.puzzles import make_puzzle, refute
from occurses.rules import SIDES
from occurses.rules.notation import format_move, parse_move
from tests.helpers import SPECS, played, random_game, spec_id
from tests.referee import bounded_minimax, minimax

THREE = ["1 2 X", "2 2 X", "3 2 X"]


def never():
    return False


@pytest.mark.parametrize(
    ("name", "moves", "move", "reason"),
    [
        ("order-chaos", [*THREE, "0 0 O"], "4 2 X", "makes an open four in row 2"),
        ("order-chaos", [*THREE, "0 0 O"], "0 2 X", "threatens five in a row in row 2"),
        ("order-chaos", [*THREE, "4 2 X"], "0 2 X", "completes five X in row 2"),
        ("order-chaos", [*THREE, "0 2 X", "0 0 O"], "4 2 O", "is the only move that stops row 2"),
        ("order-chaos", THREE, "4 2 O", "spoils five lines, the fullest in row 2"),
        ("tictactoe", ["1", "2", "5"], "9", "stops the diagonal from 0 0 to 2 2"),
        ("tictactoe", ["1", "2", "5", "9"], "4", "two threats at once"),
    ],
)
def test_reasons(name, moves, move, reason):
    game = played(moves, name)
    assert reason in explain(game.rules, game.position, parse_move(game.rules, game.position, move))


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_every_move_has_a_reason(spec):
    game = random_game(spec, 3, 40)
    for position in game.positions[-5:-1]:
        assert all(explain(game.rules, position, move) for move in game.rules.moves(position))


def test_every_move_is_rated():
    game = played(["1"], "tictactoe")
    ratings = {move.square: result for move, result in rate_moves(game, 99, never)}
    assert ratings == {square: "draw" if square == 4 else "p1" for square in range(1, 9)}


@pytest.mark.parametrize("spec", [("tictactoe",), ("tictactoe", "wild"), ("mnk", None, (4, 3, 3))])
@pytest.mark.parametrize("seed", range(5))
def test_a_review_marks_exactly_the_mistakes(spec, seed):
    game = random_game(spec, seed)
    truth, positions = minimax(game.rules), game.positions
    findings = [finding for finding in review(game, 99, never) if finding.final]
    assert [finding.result for finding in findings] == list(map(truth, positions))
    for before, finding in zip(positions, findings[1:], strict=False):
        assert bool(finding.better) == (truth(before) != finding.result)
        if finding.better:
            assert truth(game.rules.play(before, finding.better.verdict.move)) == truth(before)


def test_a_review_with_no_time_accuses_nobody():
    findings = list(review(played(["2 2 X", "3 2 O", "3 3 X"]), 1e-9, never))
    assert findings[-1].result is None and not any(finding.better for finding in findings)


@pytest.mark.parametrize("number", range(8))
@pytest.mark.parametrize("seed", [1, 2])
def test_a_puzzle_has_one_solution_and_refutes_the_rest(seed, number):
    puzzle = make_puzzle(seed, number)
    rules, position = puzzle.game.rules, puzzle.game.position
    solver = solver_for(rules, Clock())
    assert make_puzzle(seed, number).game.moves == puzzle.game.moves
    moves = rules.moves(position)
    winners = [move for move in moves if solver.result_after(position, move) == SIDES[puzzle.side]]
    assert winners == [puzzle.solution]
    for move in [puzzle.solution, *moves[:4]]:
        game = puzzle.game.copy()
        game.play(format_move(rules, move))
        if not game.outcome:
            assert (refute(puzzle, game, never) is None) == (move == puzzle.solution)


def test_a_win_in_two_is_one_by_minimax():
    puzzle = make_puzzle(2, 0)
    wins, position = bounded_minimax(puzzle.game.rules), puzzle.game.position
    assert puzzle.title == "Order to win in 2 (easy)"
    assert wins(position, 0, 3) and not wins(position, 0, 1)
