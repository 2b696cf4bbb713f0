import pytest

from occurses.engine import Aim, Clock, Engine
from occurses.game import Game
from occurses.puzzles.making import GRADES, grade_at, make_puzzle
from occurses.rules import SIDES
from tests.referee import bounded_minimax


def winning_moves(game):
    engine = Engine(game.rules)
    nodes = map(game.after, game.rules.moves(game.position))
    return [n for n in nodes if engine.analyse(n.position, Clock(), Aim.RESULT).result == game.turn]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("rung", range(5))
@pytest.mark.parametrize("seed", [2, 4])
def test_a_puzzle_has_its_grade_and_one_solution(seed, rung):
    puzzle = make_puzzle(seed, rung)
    game = Game(position=puzzle.board)
    threat = Engine(game.rules).analyse(game.position._replace(side=0), Clock(), Aim.DISTANCE)
    assert puzzle.grade == grade_at(rung) and threat.at_most in GRADES[puzzle.grade]
    assert puzzle.length == (threat.at_most if game.turn == "p1" else None)
    assert game.turn == SIDES[(seed + rung) % 2] and len(winning_moves(game)) == 1
    assert rung or make_puzzle(seed, rung) == puzzle


def test_a_win_in_two_is_one_by_minimax():
    game = Game(position=make_puzzle(2, 0).board)
    wins = bounded_minimax(game.rules)
    assert wins(game.position, 0, 3) and not wins(game.position, 0, 1)
