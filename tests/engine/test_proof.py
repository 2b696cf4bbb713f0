import pytest

from occurses.engine.proof import Disproof, Proof
from occurses.engine.order.strategy import strategy_moves
from occurses.rules import Move, find_rules, other_mark
from tests.helpers import ROOT, run
from tests.test_package import imports

CENTRE = [6 * y + x for y in range(1, 5) for x in range(1, 5)]


def test_the_whole_proof():
    done = run("prove", "--rule", "exactly-five")
    assert done.returncode == 0 and "Proven: the strategy wins" in done.stdout
    assert all(part in done.stdout for part in ("Fours: all 60", "Centre:", "787,320 border"))


def test_the_proof_shares_no_code_with_the_search():
    assert not [name for name in imports(ROOT / "occurses/engine/proof.py") if "engine" in name]


def wrong_mark(cells):
    return [move._replace(mark=other_mark(move.mark)) for move in strategy_moves(cells)]


def test_a_strategy_that_spoils_its_four_fails():
    assert list(Proof(find_rules(), strategy_moves).check_fours())
    with pytest.raises(Disproof, match="makes no five"):
        list(Proof(find_rules(), wrong_mark).check_fours())


def test_a_wrong_third_move_fails():
    def damaged(cells):
        return (wrong_mark if cells.count(".") == 32 else strategy_moves)(cells)[:1]

    with pytest.raises(Disproof):
        list(Proof(find_rules(), damaged).check_centre())


def test_a_centre_that_fills_up_fails():
    def feeble(cells):
        square = next(square for square in CENTRE if cells[square] == ".")
        return [Move(square, other_mark(cells[square - 1]))]

    with pytest.raises(Disproof, match="full with no four"):
        list(Proof(find_rules(), feeble).check_centre())


def test_a_wrong_answer_on_one_border_square_fails():
    def damaged(cells):
        return (wrong_mark if cells[2] + cells[32] == "O." else strategy_moves)(cells)

    with pytest.raises(Disproof, match="not answered"):
        list(Proof(find_rules(), damaged).check_border())
