from functools import cache

import pytest

from occurses.engine import strategy_moves
from occurses.proofs.proof import Disproof, Proof
from occurses.rules import Move, find_rules, other_mark
from tests.helpers import ROOT, run
from tests.source import imports

CENTRE = [6 * y + x for y in range(1, 5) for x in range(1, 5)]


@pytest.mark.exhaustive
def test_the_whole_proof():
    done = run("prove", "--rule", "exactly-five")
    assert done.returncode == 0
    assert "Proven: the strategy wins" in done.stdout
    assert all(
        part in done.stdout
        for part in ("all 60 become", "By reasoning", "Centre:", "787,320 border")
    )


def test_the_proof_shares_no_code_with_the_search():
    assert not [name for name in imports(ROOT / "occurses/proofs/proof.py") if "engine" in name]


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


@pytest.mark.exhaustive
def test_a_centre_that_fills_up_fails():
    def feeble(cells):
        square = next(square for square in CENTRE if cells[square] == ".")
        return [Move(square, other_mark(cells[square - 1]))]

    with pytest.raises(Disproof, match="full with no four"):
        list(Proof(find_rules(), feeble).check_centre())


@pytest.mark.exhaustive
def test_a_wrong_answer_on_one_border_square_fails():
    def damaged(cells):
        slips = cells[2] + cells[32] == "O." and not has_four(cells)
        return (wrong_mark if slips else one_line_of_play)(cells)

    with pytest.raises(Disproof, match="not answered"):
        list(Proof(find_rules(), damaged).steps())


@cache
def one_line_of_play(cells):
    """Without its mirror images, which makes the check eight times as quick."""
    return strategy_moves(cells)[:1]


def has_four(cells):
    tracks = (track for track in find_rules().grid.tracks if len(track) == 6)
    return any({cells[square] for square in track[1:5]} in ({"X"}, {"O"}) for track in tracks)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "slips",
    [
        lambda cells: cells.count(".") < 28,
        lambda cells: cells.count(".") == 24,
        lambda cells: cells.count(".") < 15,  # only with a crowded border
    ],
    ids=["over eight marks", "twelve marks", "crowded border"],
)
def test_a_strategy_that_spoils_its_four_later_in_the_game_fails(slips):
    def damaged(cells):
        return wrong_mark(cells) if slips(cells) and has_four(cells) else one_line_of_play(cells)

    with pytest.raises(Disproof, match="makes no five"):
        list(Proof(find_rules(), damaged).steps())
