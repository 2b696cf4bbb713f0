"""What a search remembers must never change an answer."""

from random import Random

import pytest

from occurses.engine import AnalysisScope, Clock, Engine
from occurses.engine.duel.search import DuelSearch
from occurses.engine.order.search import OrderSearch
from occurses.engine.order.win_table import WinTable
from occurses.engine.targets import targets_of
from occurses.rules import Position, find_rules
from occurses.rules.notation import parse_board
from tests.helpers import DATA, played, random_game

# The same squares are empty in both. Only the second has a win in two, by 4 2 X.
BLOCKED, OPEN = (
    "....../....../.XOX../....../....../.....O",
    "....../....../.XXX../....../....../.....O",
)


@pytest.mark.parametrize(
    ("remembered", "asked", "expected"), [(0b011, 0b001, 0), (0b001, 0b011, None)]
)
def test_a_failure_holds_with_fewer_live_targets_and_not_with_more(remembered, asked, expected):
    search = OrderSearch(targets_of(find_rules()), Clock())
    search._store(0, remembered, empty=1, depth=3)
    recalled = search._recall(asked, empty=1, depth=3)
    assert recalled == expected


@pytest.mark.parametrize(("asked", "expected"), [(0b111, 0b011), (0b001, None)])
def test_a_win_holds_only_while_all_its_targets_live(asked, expected):
    search = OrderSearch(targets_of(find_rules()), Clock())
    search._store(0b011, 0b111, empty=1, depth=3)
    recalled = search._recall(asked, empty=1, depth=3)
    assert recalled == expected


def test_a_failure_of_a_narrow_search_is_none_for_a_full_one():
    search = OrderSearch(targets_of(find_rules()), Clock())
    search.narrow(1)
    search._store(0, 0b011, empty=1, depth=3)
    search.narrow(None)
    assert search._recall(0b011, empty=1, depth=3) is None


def kept_win_in(board):
    """Keep the win of OPEN in a table, and look it up for another board."""
    rules = find_rules()
    targets = targets_of(rules)
    state, empty = targets.load(parse_board(rules, OPEN).cells)
    table = WinTable(targets)
    table.add(OrderSearch(targets, Clock()).chain(state, empty, 2), empty)
    state, empty = targets.load(parse_board(rules, board).cells)
    return table.find(targets.live(state), empty)


@pytest.mark.parametrize(("board", "is_found"), [(OPEN, True), (BLOCKED, False)])
def test_a_kept_win_needs_its_targets_alive(board, is_found):
    proof = kept_win_in(board)
    assert bool(proof) == is_found


def test_a_kept_win_needs_its_marks_in_place():
    proof = kept_win_in("/".join(["......"] * 6))
    assert proof == 0


@pytest.mark.parametrize("spec", [("order-chaos",), ("mnk", None, (5, 4, 4))], ids=str)
def test_a_used_solver_finds_the_same_wins_as_a_fresh_one(spec):
    """The boards have the same empty squares, and each is asked at several depths."""
    rules, random = find_rules(*spec), Random(1)
    used, answers = Engine(rules)._solver, set()
    filled = random.sample(range(rules.grid.area), rules.grid.area // 3)
    for _ in range(25):
        marks = {square: random.choice("XO") for square in filled}
        position = Position("".join(marks.get(at, ".") for at in range(rules.grid.area)), 0)
        for depth in [] if rules.outcome(position) else [3, 4, 2, 3]:
            wins = used.win_within(position, depth) is not None
            assert wins == (Engine(rules)._solver.win_within(position, depth) is not None)
            answers.add(wins)
    assert answers == {True, False}


@pytest.mark.parametrize("depths", [(2, 3, 4, 5), (5, 4, 3, 2)], ids=["rising", "falling"])
def test_an_mnk_search_at_one_depth_or_width_does_not_mislead_the_next(depths):
    spec = ("mnk", None, (6, 5, 4))
    for seed in range(12):
        game = random_game(spec, seed, 4 + seed % 3 * 2)
        used = Engine(game.rules)._solver
        for depth in depths:
            used.win_within(game.position, depth, width=1)
            move = used.win_within(game.position, depth)
            fresh_move = Engine(game.rules)._solver.win_within(game.position, depth)
            assert (move is None) == (fresh_move is None), (seed, depth)


def test_a_run_of_fours_is_found_after_a_shorter_one_was_not():
    rules = find_rules("gomoku")
    position = parse_board(rules, (DATA / "fours.txt").read_text().split()[0])
    search = DuelSearch(targets_of(rules), Clock(), attacker=0)
    search.narrow(0, forcing=True)
    squares = [search.attack(*search.targets.load(position.cells), depth) for depth in (11, 12)]
    assert [square is not None for square in squares] == [False, True]


def test_a_failure_of_a_narrow_mnk_search_is_none_for_a_full_one():
    game = played(["2 2 X"], "mnk", None, (6, 5, 4))
    search = DuelSearch(targets_of(game.rules), Clock(), attacker=0)
    search.narrow(1)
    search.wins_against_all(*search.targets.load(game.position.cells), 3)
    assert search._failures
    search.narrow(None)
    assert not search._failures


def test_an_mnk_win_that_was_proven_a_move_ago_is_known_with_no_time():
    game = played(
        ["6 7 X", "6 6 O", "7 7 X", "7 8 O", "9 6 X", "9 9 O", "9 5 X", "5 7 O"], "gomoku"
    )
    engine = Engine(game.rules)
    before = engine.analyse(game.position, Clock(), AnalysisScope.RESULT)
    game = played([*game.moves, game.after(before.move).text, "9 3 O"], "gomoku")
    found = engine.analyse(game.position, Clock(0), AnalysisScope.RESULT)
    assert (found.result, found.at_most) == ("p1", before.at_most - 1)
    after = game.after(found.move).position
    assert Engine(game.rules).analyse(after, Clock(), AnalysisScope.RESULT).result == "p1"
