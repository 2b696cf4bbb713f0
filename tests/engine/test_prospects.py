"""What a mark on each square would make, against a naive count."""

import re

import pytest

from occurses.engine.duel.prospects import (
    DOUBLE_FOURS,
    FIVES,
    FOURS,
    gain_and_threat,
    squares_in,
    tables_for,
)
from occurses.rules import Move, Position, find_rules
from tests.helpers import ROOT, positions, random_game

SIZES = [(9, 9, 5), (7, 6, 4), (5, 5, 3), (12, 1, 4), (1, 9, 3), (9, 7, 6), (4, 4, 2), (2, 2, 1)]


def winning_squares(rules, position):
    moves = rules.moves(position)
    return {move.square for move in moves if rules.runs(rules.play(position, move).cells)}


def fours_by_square(rules, position):
    """For each empty square, how many squares would win once the side to move has marked it."""
    counts = {}
    for move in rules.moves(position):
        to_move_again = Position(rules.play(position, move).cells, position.side)
        counts[move.square] = len(winning_squares(rules, to_move_again))
    return counts


def open_positions(size):
    """The rules, and positions of random games with each side to move."""
    games = [random_game(("mnk", None, size), seed) for seed in range(4)]
    boards = [each.cells for game in games for each in positions(game)[-2::-5]]
    return games[0].rules, [Position(cells, side) for cells in boards for side in (0, 1)]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_fives_are_the_squares_that_win_at_once(size):
    rules, cases = open_positions(size)
    found = [squares_in(tables_for(rules.grid).load(each).own_threats & FIVES) for each in cases]
    assert any(found)
    assert found == [winning_squares(rules, each) for each in cases]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("size", SIZES[1:-2], ids=str)
@pytest.mark.parametrize(("kind", "least"), [(FOURS, 1), (DOUBLE_FOURS, 2)], ids=["one", "two"])
def test_a_four_is_a_mark_that_threatens_to_win(size, kind, least):
    rules, cases = open_positions(size)
    cases = [each for each in cases if not winning_squares(rules, each)][:12]
    found = [squares_in(tables_for(rules.grid).load(each).own_threats & kind) for each in cases]
    counts = [fours_by_square(rules, each) for each in cases]
    assert cases
    assert found == [{at for at, count in each.items() if count >= least} for each in counts]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("size", [*SIZES, (19, 19, 5)], ids=str)
def test_a_move_gives_the_same_prospects_as_loading_its_position(size):
    game = random_game(("mnk", None, size), seed=1)
    tables = tables_for(game.rules.grid)
    played = [tables.play(tables.load(n.previous.position), n.move.square) for n in game.line[1:]]
    assert played == [tables.load(node.position) for node in game.line[1:]]


def test_the_last_square_of_the_largest_board_has_its_threat():
    game = random_game(("mnk", None, (19, 19, 2)), seed=1, most_moves=0)
    position = game.rules.play(game.position, Move(359, "X"))
    prospects = tables_for(game.rules.grid).load(position)
    assert 360 in squares_in(prospects.other_threats & FIVES)


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("..-+*..-.", "...+*...."),  # a two with no room for a five, and an open two
        ("...+*....", ".-++*...."),  # an open two, and a blocked three
        ("++..*+-..", "..++*...."),  # Two lines that lack the same squares are one way.
        (".-++*....", "..++*...."),  # a blocked three, and an open three
        ("..++*....", "-+++*...."),  # an open three, and a blocked four
        ("-+++*....", ".+++*...."),  # a blocked four, and an open four
        (".+++*....", "++++*...."),  # an open four, and a five
    ],
)
def test_a_stronger_line_gains_more(weaker, stronger):
    gains = [gain_and_threat(*cells.split("*"), 5)[0] for cells in (weaker, stronger)]
    assert gains[0] < gains[1]


def test_the_manuals_gains_are_the_real_ones():
    page = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")
    block = re.search(r"## Looking ahead.*?\n\n(    .*?)\n\n", page, re.S)[1]
    rules = find_rules("gomoku")
    shown = {
        rules.grid.square(x, y): cell
        for y, row in enumerate(block.splitlines(), 5)
        for x, cell in enumerate(row.split(), 5)
    }
    marks = {square: cell for square, cell in shown.items() if cell in ("X", "O")}
    cells = "".join(marks.get(square, ".") for square in range(225))
    gains = tables_for(rules.grid).load(Position(cells, 0)).own_gains.to_bytes(225, "little")
    assert shown == {square: marks.get(square, str(gains[square] or ".")) for square in shown}
