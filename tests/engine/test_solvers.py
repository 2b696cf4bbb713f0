import math
from collections import Counter
from itertools import product
from random import Random

import pytest

from occurses.engine.order import search as order_search
from occurses.engine.clock import Clock
from occurses.engine.players import expert, solver_for
from occurses.engine.targets import targets_of
from occurses.rules import SIDES, Position, find_rules
from occurses.rules.notation import format_move, parse_board
from occurses.rules.order_chaos import OrderChaos
from tests.helpers import played, random_game, solved_positions, spec_id
from tests.referee import bounded_minimax, minimax

ORDER_CHAOS = [("order-chaos", rule) for rule in ("five-or-more", "exactly-five")]
TICTACTOE = [("tictactoe", rule) for rule in ("normal", "misere", "wild")]
MNK = [
    ("mnk", None, size)
    for size in [(4, 3, 3), (4, 4, 4), (5, 4, 3), (5, 5, 4), (7, 2, 3), (3, 3, 2)]
]


def solve(rules, position, drawing=frozenset()):
    return expert(solver_for(rules, Clock(), drawing), position)


def planted_position(rules, random, empty):
    """Random marks over a few crossing lines, with gaps: random play would leave no line alive."""
    cells = random.choices("XO", k=rules.grid.area)
    lines = random.sample(list(rules.grid.lines), random.randint(3, 6))
    for line in lines:
        cells[line.start : line.stop : line.step] = random.choice("XO") * len(line)
    crossings = Counter(square for line in lines for square in (*line, *rules.spoilers(line)))
    for square in sorted(crossings, key=lambda at: -crossings[at] - 2 * random.random())[:empty]:
        cells[square] = "."
    return rules.position_from("".join(cells))


def careful_position(rules, random, empty):
    """Random play that neither wins nor allows a win at once, for as long as it can."""
    solver, position = solver_for(rules, Clock()), rules.start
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


@pytest.mark.parametrize("spec", ORDER_CHAOS + TICTACTOE + MNK, ids=spec_id)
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


@pytest.mark.parametrize("spec", ORDER_CHAOS + TICTACTOE + MNK, ids=spec_id)
def test_short_wins_agree_with_minimax(spec):
    rules = find_rules(*spec)
    wins = bounded_minimax(rules)
    positions = [p for p in late_positions(spec) if spec not in ORDER_CHAOS or p.side == 0]
    assert positions
    for position, moves in product(positions, (1, 2, 3)):
        plies = 2 * moves - (rules.rule != "misere")  # there the loser makes the last move
        move = solver_for(rules, Clock()).win_within(position, moves)
        assert bool(move) == wins(position, position.side, plies)
        assert not move or wins(rules.play(position, move), position.side, plies - 1)


@pytest.mark.parametrize("rule", ["anywhere", "adjacent"])
def test_morris_agrees_with_minimax(rule):
    rules = find_rules("morris", rule)
    wins = bounded_minimax(rules)
    for seed in range(40):
        for position in random_game(("morris", rule), seed, 12).positions[:-1]:
            winners = [SIDES[side] for side in (0, 1) if wins(position, side, 16)]
            assert [solve(rules, position).result] == (winners or ["draw"])


def test_a_win_that_would_repeat_is_no_win():
    rules = find_rules("morris", "adjacent")
    won = next(
        position
        for seed in range(99)
        for position in random_game(rules.spec, seed, 12).positions[6:-1]
        if solve(rules, position).moves_to_win == 2
    )
    every_way_on = frozenset(rules.play(won, move) for move in rules.moves(won))
    assert solve(rules, won, every_way_on).result == "draw"


def test_chaos_loses_when_the_last_square_completes_both_marks():
    rules = find_rules()
    position = parse_board(rules, ".XXXXO/OXOOXX/OOXXOO/OXOOXX/OOXXOO/XXOOXX")
    assert rules.outcome(position) is None and solve(rules, position).result == "p1"


def test_zugzwang_in_a_miniature_game():
    """Wins that rest on Chaos having to move are rare on 6x6, and common with three on 3x3."""
    zugzwangs = 0
    for rule in ("five-or-more", "exactly-five"):
        rules = type("Miniature", (OrderChaos,), {"size": (3, 3, 3)})(rule)
        truth, targets, random = minimax(rules), targets_of(rules), Random(2)
        search = order_search.OrderSearch(targets, Clock())
        for _ in range(2000):
            position = Position(cells := "".join(random.choices("XO..", k=9)), cells.count(".") % 2)
            if not rules.outcome(position):
                state, empty = targets.load(position.cells)
                turn = (search.order_to_move, search.chaos_to_move)[position.side]
                proof = turn(state, targets.live(state), empty, math.inf)
                assert bool(proof) == (truth(position) == "p1")
                zugzwangs += proof >= search.zugzwang
    assert zugzwangs


@pytest.mark.parametrize("entries", [order_search.MAX_ENTRIES, 200])
def test_positions_from_another_solver(entries, monkeypatch):
    monkeypatch.setattr(order_search, "MAX_ENTRIES", entries)
    proven = 0
    for row in solved_positions():
        rules = find_rules("order-chaos", row["rule"])
        clock = Clock()
        with clock.limit(nodes=1000):
            verdict = solver_for(rules, clock).solve(parse_board(rules, row["board"]))
        if verdict.result:
            proven += 1
            assert verdict.result == row["winner"]
            keep = row["moves_that_keep_the_win"]
            assert keep == "-" or format_move(rules, verdict.move) in keep.split(",")
    assert proven > 250


@pytest.mark.parametrize(
    ("spec", "result"),
    [
        *[(spec, "p1") for spec in ORDER_CHAOS],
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
    assert solve(rules, rules.start).result == result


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
@pytest.mark.parametrize("stopped", [Clock(0), Clock(math.inf, lambda: True)])
def test_a_stopped_search_claims_nothing(spec, stopped):
    game = played(["2 2 X", "3 2 O", "3 3 X"], *spec)
    verdict = expert(solver_for(game.rules, stopped), game.position)
    assert verdict.result is None and verdict.move in game.rules.moves(game.position)
