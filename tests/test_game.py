"""The library, as it was released."""

import copy
import doctest

import pytest

import occurses
from tests.helpers import CHAOS_WINS, ORDER_WINS, ROOT, long_morris_game, played, tree


def test_the_public_names():
    released = ["Game", "IllegalMove", "Outcome", "UnreadableMove", "__version__"]
    assert occurses.__all__ == [*released, "analyse"]
    game = occurses.Game(name="mnk", rule=None, size=(3, 2, 2))
    game.play(line="0 0 X")
    assert (game.board, game.turn, game.moves) == (["X..", "..."], "p2", ["0 0 X"])
    assert occurses.Outcome._fields == ("result", "reason", "runs")


def test_the_documented_examples_run():
    page = str(ROOT / "docs" / "code.md")
    for results in (doctest.testmod(occurses), doctest.testfile(page, module_relative=False)):
        assert results.attempted
        assert not results.failed


def test_redo_is_as_released():
    game = played(["1 1 X", "2 2 O", "3 3 X"])
    game.undo()
    game.undo()
    game.play("2 2 O")
    was_redone = game.redo()
    assert not was_redone
    was_undone = game.undo()
    assert was_undone
    was_redone = game.redo()
    assert was_redone
    was_redone = game.redo()
    assert not was_redone
    game.undo()
    game.play("4 4 O")
    assert len(tree(game.root)) == 2, "a program's tries must not pile up"


@pytest.mark.sampled(1)
@pytest.mark.parametrize("duplicate", [occurses.Game.copy, copy.deepcopy])
def test_a_copy_is_a_game_of_its_own(duplicate):
    game = long_morris_game()
    game.undo()
    moves, other = game.moves, duplicate(game)
    assert (other.moves, other.legal_moves) == (moves, game.legal_moves)
    was_redone = other.redo()
    assert was_redone
    assert other.outcome.result == "draw"
    assert other.legal_moves == []
    other.undo()
    other.undo()
    other.play(other.legal_moves[0])
    assert game.moves == moves
    was_redone = game.redo()
    assert was_redone


def test_analyse_gives_five_values_and_leaves_the_game_alone():
    game = played(["1 2 X", "2 2 X", "3 2 X", "0 0 O", "5 5 O"])
    game.undo()
    found = occurses.analyse(game, seconds=99)
    assert found[:4] == ("p1", "4 2 X", 2, 2)
    assert found.line[0] == found.move
    assert len(game.moves) == 4
    was_redone = game.redo()
    assert was_redone
    found = occurses.analyse(played(ORDER_WINS))
    assert found == ("p1", None, 0, 0, [])
    found = occurses.analyse(played(CHAOS_WINS))
    assert found == ("p2", None, None, None, [])
