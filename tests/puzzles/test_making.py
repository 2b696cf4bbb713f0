"""The puzzles that are made from a recipe."""

import pytest

from occurses.coach.endings import ending_after, threat_ending
from occurses.coach.hints import hint_remark
from occurses.coach.inquiry import EngineQuestion, answer
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.game import Game
from occurses.puzzles.making import GRADES_WITH, Recipe, search_game
from occurses.puzzles.puzzle import GRADES
from occurses.rules import CHAOS, ORDER
from occurses.tree import Node
from tests.helpers import make_puzzle
from tests.referee import bounded_minimax


def winning_moves(game):
    engine = Engine(game.rules)
    nodes = map(game.after, game.rules.moves(game.position))
    return [
        n
        for n in nodes
        if engine.analyse(n.position, Clock(), AnalysisScope.RESULT).result == game.turn
    ]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", "ab")
@pytest.mark.parametrize("side", [ORDER, CHAOS])
@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_has_its_grade_its_side_its_tactic_and_one_solution(seed, side, grade):
    puzzle = make_puzzle(Recipe(seed, grade, side))
    game = Game(position=puzzle.board)
    attack = game.position._replace(side=0)
    win = Engine(game.rules).analyse(attack, Clock(nodes=3000))
    assert win.at_most in GRADES[grade]
    assert puzzle.moves == (win.at_most if game.turn == "p1" else None)
    assert puzzle.result == game.turn == ("p1", "p2")[side]
    assert puzzle.tactic in ("open four", "double threat", "poisoned block")
    assert (
        grade != "easy"
        or puzzle.tactic == ending_after(game.rules, Node(attack, None), win.line)[0]
    )
    assert len(winning_moves(game)) == 1


KINDS = [(*kind, grade) for kind, grades in GRADES_WITH.items() for grade in grades]


@pytest.mark.sampled(3)
@pytest.mark.parametrize(("side", "tactic", "grade"), KINDS)
def test_every_kind_in_the_table_is_found_in_a_few_games(side, tactic, grade):
    puzzles = (search_game(Recipe("a", grade, side, tactic), number) for number in range(40))
    puzzle = next(filter(None, puzzles))
    assert (puzzle.position.side, puzzle.tactic, puzzle.grade) == (side, tactic, grade)
    assert len(winning_moves(Game(position=puzzle.board))) == 1


def puzzles_for(side, grade):
    return (make_puzzle(Recipe(str(seed), grade, side)) for seed in range(99))


def test_a_win_in_two_is_one_by_minimax():
    game = Game(position=next(puzzles_for(ORDER, "easy")).board)
    wins = bounded_minimax(game.rules)
    assert wins(game.position, 0, 3)
    assert not wins(game.position, 0, 1)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", range(23, 35))
def test_a_defence_has_the_tactic_of_the_attack_that_explains_it(seed):
    puzzle = make_puzzle(Recipe(str(seed), "hard", CHAOS))
    game = Game(position=puzzle.board)
    found = answer(Engine(game.rules), EngineQuestion(game.node, AnalysisScope.LINE, 1))
    assert threat_ending(game.rules, game.position, found.threat).tactic == puzzle.tactic


@pytest.mark.exhaustive
def test_the_answer_to_a_hard_puzzle_for_chaos_has_a_reason_that_is_drawn():
    for _, puzzle in zip(range(12), puzzles_for(CHAOS, "hard"), strict=False):
        game = Game(position=puzzle.board)
        found = answer(Engine(game.rules), EngineQuestion(game.node, AnalysisScope.LINE, 1))
        said, marks = hint_remark(game.rules, found)
        assert "stops a win by Order's" in said.text or "open four" in said.text
        assert marks.strokes
