import math
from collections import Counter
from itertools import product
from random import Random

import pytest

from occurses.engine import AnalysisScope, Clock, Engine
from occurses.engine.order import prover, search
from occurses.rules import SIDES, find_rules
from occurses.rules.notation import format_move, parse_board
from tests.added_games import SMALL_ADDED, WIDE_ORDER_CHAOS, line_loses
from tests.helpers import DATA, played, positions, random_game, spec_id, table
from tests.referee import bounded_minimax, minimax

pytestmark = pytest.mark.usefixtures("added_games")

USUAL_ORDER_CHAOS = [("order-chaos", rule) for rule in ("five-or-more", "exactly-five")]
ORDER_CHAOS = USUAL_ORDER_CHAOS + WIDE_ORDER_CHAOS
TICTACTOE = [("tictactoe", rule) for rule in ("normal", "misere", "wild")]
MNK = [
    ("mnk", None, size)
    for size in [(4, 3, 3), (4, 4, 4), (5, 4, 3), (5, 5, 4), (7, 2, 3), (3, 3, 2)]
]
CHECKED = SMALL_ADDED + ORDER_CHAOS + TICTACTOE + MNK


def solve(rules, position, repeats=frozenset(), scope=AnalysisScope.LINE):
    return Engine(rules).analyse(position, Clock(), scope, repeats)


def solver_of(rules):
    return Engine(rules)._solver


def planted_position(rules, random, empty):
    """Random marks over a few crossing lines, with gaps: random play would leave no line alive."""
    cells = random.choices("XO", k=rules.grid.area)
    if rules.grid.area > 36:  # So many random marks nearly always make a five.
        cells = ["XO"[(x // 2 + y) % 2] for x, y in map(rules.grid.point, range(rules.grid.area))]
    lines = random.sample(list(rules.grid.lines), random.randint(3, 6))
    for line in lines:
        cells[line.start : line.stop : line.step] = random.choice("XO") * len(line)
    crossings = Counter(square for line in lines for square in (*line, *rules.spoilers(line)))
    for square in sorted(crossings, key=lambda at: -crossings[at] - 2 * random.random())[:empty]:
        cells[square] = "."
    return rules.position_from("".join(cells))


def careful_position(rules, random, empty):
    """Random play that neither wins nor allows a win at once, for as long as it can."""
    solver, position = solver_of(rules), rules.start
    while position.cells.count(".") > empty:
        moves = [move for move in rules.moves(position) if not solver.ending(position, move)]
        random.shuffle(moves)
        safe = (move for move in moves if not solver.loses_within(position, move, 1))
        if not moves:
            break
        position = rules.play(position, next(safe, moves[0]))
    return position


def late_positions(spec):
    rules, random = find_rules(*spec), Random(1)
    make, count = (planted_position, 200) if spec in ORDER_CHAOS else (careful_position, 40)
    most_empty = 8 if spec in ORDER_CHAOS else 11
    made = (make(rules, random, random.randint(1, most_empty)) for _ in range(count))
    return [position for position in made if not rules.outcome(position)]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("spec", CHECKED, ids=spec_id)
def test_results_and_moves_agree_with_minimax(spec):
    rules = find_rules(*spec)
    truth, results = minimax(rules), set()
    for position in late_positions(spec):
        results.add(result := truth(position))
        for cells in sorted(rules.grid.images(position.cells))[:3]:
            image = position._replace(cells=cells)
            verdict = solve(rules, image)
            assert verdict.result == result == truth(rules.play(image, verdict.move))
    assert len(results) > 1 or rules.size[2] == 2


@pytest.mark.sampled(2)
@pytest.mark.parametrize("spec", CHECKED, ids=spec_id)
def test_short_wins_agree_with_minimax(spec):
    rules = find_rules(*spec)
    wins = bounded_minimax(rules)
    cases = [p for p in late_positions(spec) if spec not in ORDER_CHAOS or p.side == 0]
    assert cases
    for position, moves in product(cases, (1, 2, 3)):
        plies = 2 * moves if line_loses(spec) else 2 * moves - 1
        move = solver_of(rules).win_within(position, moves)
        assert bool(move) == wins(position, position.side, plies)
        assert not move or wins(rules.play(position, move), position.side, plies - 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rule", ["anywhere", "adjacent"])
def test_morris_agrees_with_minimax(rule):
    rules = find_rules("morris", rule)
    wins = bounded_minimax(rules)
    for seed in range(40):
        for position in positions(random_game(("morris", rule), seed, 12))[:-1]:
            winners = [SIDES[side] for side in (0, 1) if wins(position, side, 16)]
            found = solve(rules, position)
            assert [found.result] == (winners or ["draw"])


def test_a_win_that_would_repeat_is_no_win():
    rules = find_rules("morris", "adjacent")
    won = next(
        position
        for seed in range(99)
        for position in positions(random_game(rules.spec, seed, 12))[6:-1]
        if solve(rules, position)[2:4] == (2, 2)
        and solve(rules, position).result == SIDES[position.side]
    )
    every_way_on = frozenset(rules.play(won, move) for move in rules.moves(won))
    found = solve(rules, won, every_way_on)
    assert found.result == "draw"


def test_chaos_loses_when_the_last_square_completes_both_marks():
    rules = find_rules()
    position = parse_board(rules, ".XXXXO/OXOOXX/OOXXOO/OXOOXX/OOXXOO/XXOOXX")
    assert rules.outcome(position) is None
    found = solve(rules, position)
    assert found.result == "p1"


@pytest.mark.exhaustive
@pytest.mark.parametrize("nodes", [prover.MAX_NODES, 20])
def test_positions_from_another_solver(nodes, monkeypatch):
    monkeypatch.setattr(prover, "MAX_NODES", nodes)
    proven = 0
    for row in table("positions.tsv"):
        rules = find_rules("order-chaos", row["rule"])
        position = parse_board(rules, row["board"])
        verdict = Engine(rules).analyse(position, Clock(nodes=1000), AnalysisScope.RESULT)
        if verdict.result:
            proven += 1
            assert verdict.result == row["winner"]
            keep = row["moves_that_keep_the_win"]
            assert keep == "-" or format_move(rules, verdict.move) in keep.split(",")
    assert proven > 250


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("spec", "result"),
    [
        *[(spec, "p1") for spec in USUAL_ORDER_CHAOS],
        (("tictactoe",), "draw"),
        (("morris",), "draw"),
        *[(("mnk", None, size), "p1") for size in [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4)]],
        *[
            (("mnk", None, size), "draw")
            for size in [(3, 3, 3), (4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4)]
        ],
    ],
    ids=str,
)
def test_published_values(spec, result):
    rules = find_rules(*spec)
    found = solve(rules, rules.start, scope=AnalysisScope.RESULT)
    assert found.result == result


@pytest.mark.parametrize(
    ("spec", "corner", "edge", "centre"),
    [
        (("tictactoe", "misere"), "p2", "p2", "draw"),
        (("tictactoe", "wild"), "draw", "draw", "p1"),
        (("morris", "adjacent"), "draw", "p2", "p1"),
    ],
)
def test_published_openings(spec, corner, edge, centre):
    games = [played([f"{square} X"], *spec) for square in (1, 2, 5)]
    assert [solve(game.rules, game.position).result for game in games] == [corner, edge, centre]


@pytest.mark.parametrize("spec", [("order-chaos",), ("mnk", None, (7, 7, 5))])
@pytest.mark.parametrize("limits", [(0,), (math.inf, lambda: True)])
def test_a_stopped_search_claims_nothing(spec, limits):
    game = played(["2 2 X", "3 2 O", "0 0 X"], *spec)
    verdict = Engine(game.rules).analyse(game.position, Clock(*limits))
    assert verdict.result is None
    assert verdict.move in game.rules.moves(game.position)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("spec", CHECKED, ids=spec_id)
def test_distances_and_lines_agree_with_minimax(spec):
    rules = find_rules(*spec)
    wins, checked = bounded_minimax(rules), 0
    for position in late_positions(spec)[:60]:
        found = solve(rules, position)
        if found.at_most is None:
            assert found.result == rules.full_board_result()
            assert found.at_least is None
            continue
        side, end = SIDES.index(found.result), position
        for move in found.line:
            assert not rules.outcome(end)
            assert move in rules.moves(end)
            end = rules.play(end, move)
        assert found.is_exact
        assert rules.outcome(end).result == found.result
        own_moves = (len(found.line) + (position.side == side)) // 2
        forced_five = spec in ORDER_CHAOS and end.side == 0
        assert found.at_most == own_moves + forced_five
        assert wins(position, side, len(found.line) + (spec in ORDER_CHAOS))
        assert len(found.line) < 3 or not wins(position, side, len(found.line) - 2 - forced_five)
        checked += 1
    assert checked or spec[2] in [(4, 4, 4), (5, 5, 4)]


@pytest.mark.exhaustive
@pytest.mark.parametrize("entries", [search.MAX_ENTRIES, 50])
def test_distances_from_another_solver(entries, monkeypatch):
    monkeypatch.setattr(search, "MAX_ENTRIES", entries)
    exact = 0
    for row in table("distances.tsv"):
        rules, label = find_rules("order-chaos", row["rule"]), row["win_in"]
        found = Engine(rules).analyse(parse_board(rules, row["board"]), Clock(nodes=300))
        if found.result and label.isdigit():
            assert found.at_least <= int(label) <= found.at_most
        elif found.result:
            assert found.at_most > int(label[1:])
        if found.is_exact:
            exact += 1
            assert format_move(rules, found.move) in row["best_moves"] or row["best_moves"] == "-"
    assert exact > 60


def test_the_quickest_win_is_found_and_not_just_any():
    rules = find_rules()
    found = solve(rules, parse_board(rules, "X.X.../..X..X/...X../.XO.X./XO..../...X.O"))
    assert (found.at_least, found.at_most, len(found.line)) == (5, 5, 9)


@pytest.mark.parametrize(("number", "length"), [(0, 12), (1, 13)])
def test_a_run_of_fours_has_no_limit_of_length(number, length):
    rules = find_rules("mnk", None, (15, 15, 5))
    position = parse_board(rules, (DATA / "fours.txt").read_text().split()[number])
    bounds = []
    while not rules.outcome(position):
        found = Engine(rules).analyse(position, Clock(1), AnalysisScope.RESULT)
        assert found.result == "p1"
        bounds += [found.at_most] * (position.side == 0)
        position = rules.play(position, found.move)
    assert rules.outcome(position).result == "p1"
    assert bounds[0] == length
    assert all(bound >= left for left, bound in enumerate(reversed(bounds), 1))
