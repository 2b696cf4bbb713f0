"""What the engine takes from a game's rules. Its general tests run on these games too."""

from random import Random

import pytest

from occurses import Game, analyse
from occurses.engine import Clock, Engine
from occurses.engine.order.solver import OrderSolver
from occurses.players import LEVELS
from occurses.rules import MNK, Move, OrderChaos, find_rules
from tests.added_games import ADDED_SPECS, Gravity
from tests.helpers import Talk, level_move, played, positions, random_game, spec_id
from tests.referee import minimax

pytestmark = pytest.mark.usefixtures("added_games")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("spec", ADDED_SPECS, ids=spec_id)
def test_every_level_plays_legal_moves(spec, level):
    for seed in range(6):
        game = random_game(spec, seed, seed % 3)
        move = level_move(level, game, Random(seed), seconds=0.005)
        assert move in game.rules.moves(game.position)


@pytest.mark.parametrize(("name", "count"), [("gravity", 1), ("mirrored-gravity", 2), ("mnk", 8)])
def test_a_square_board_has_only_the_symmetries_that_the_rules_declare(name, count):
    rules = find_rules(name, None, (4, 4, 3))
    assert len(rules.grid.symmetries) == count


def test_the_mirror_of_a_game_with_gravity_keeps_the_floor():
    images = find_rules("mirrored-gravity").grid.images("........XO..")
    assert images == {"........XO..", "..........OX"}


def test_a_subclass_that_only_changes_the_size_keeps_its_solver():
    engine = Engine(find_rules("wide-order-chaos"))
    assert isinstance(engine._solver, OrderSolver)


def test_the_book_of_the_usual_board_says_nothing_of_a_wider_one():
    verdict = analyse(Game("wide-order-chaos"), seconds=0)
    assert verdict.result == "unknown"


def test_a_subclass_that_changes_the_laws_loses_its_symmetry():
    assert len(find_rules("losing-line").grid.symmetries) == 1


def test_a_mixin_that_changes_the_laws_takes_the_solver_away_too():
    mixin = type("Falling", (), {"moves": Gravity.moves})
    mixed = type("Mixed", (mixin, MNK), {})
    assert mixed.solver == "graph"


def test_a_subclass_that_changes_the_laws_gets_right_proofs():
    truth = minimax(find_rules("losing-line"))
    for seed in range(5):
        game = random_game(("losing-line",), seed)
        for ply, position in enumerate(positions(game)[:-1]):
            verdict = analyse(played(game.moves[:ply], "losing-line"))
            assert verdict.result == truth(position)


@pytest.mark.parametrize("size", [(8, 8, 5), (7, 7, 6), (3, 2, 2)])
def test_a_board_that_the_order_solver_cannot_hold_is_refused(size):
    rules = type("Other", (OrderChaos,), {"size": size})()
    with pytest.raises(ValueError, match='declare "graph"'):
        Engine(rules)


def test_numbered_squares_need_no_board_of_three_by_three():
    talk = Talk("gravity", None, (4, 4, 3))
    said = talk("16", "13", "lines")
    assert "One X in column 3" in said


def test_a_win_in_one_may_end_with_the_losers_own_line():
    """After 0 0 X, the last empty square gives O a row."""
    game = Game("losing-line", size=(4, 3, 3), position=".OXX/XXOO/OO.X")
    found = Engine(game.rules).settle(game.position, "p1", 1, Clock(), frozenset())
    assert (found.result, found.line) == ("p1", (Move(0, "X"),))


@pytest.mark.sampled(4)
@pytest.mark.parametrize("seed", range(40))
def test_random_positions_where_a_line_loses_agree_with_minimax(seed):
    game = random_game(("losing-line", None, (4, 3, 3)), seed, 4 + seed % 6)
    verdict = analyse(game, seconds=60)
    assert verdict.result == minimax(game.rules)(game.position)
