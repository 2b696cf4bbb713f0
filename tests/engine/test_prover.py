"""Each kind of proof against plain minimax. Miniature games make the rare kinds common."""

import math
from collections import Counter
from random import Random

import pytest

from occurses.engine import Clock
from occurses.engine.order import prover, win_table
from occurses.engine.order.ends import ends_of, open_ends
from occurses.engine.order.search import OrderSearch
from occurses.engine.targets import targets_of
from occurses.rules import SIDES, Position, find_rules, other_mark
from occurses.rules.order_chaos import OrderChaos
from tests.referee import minimax

either_rule = pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])


def miniature(rule, size):
    return type("Miniature", (OrderChaos,), {"size": size})(rule)


def check(rules, positions):
    """One prover meets them all, so what it remembers is checked too. Counts the kinds of win."""
    targets, truth, kinds = targets_of(rules), minimax(rules), Counter()
    one = prover.Prover(OrderSearch(targets, Clock()))
    for position in positions:
        if rules.outcome(position):
            continue
        root = one.solve(*targets.load(position.cells), position.side)
        result = "p1" if root.proof else "p2"
        assert result == truth(position), position
        if result == SIDES[position.side]:
            assert truth(rules.play(position, targets.move(root.move))) == result, position
        kinds[result] += 1
        kinds["zugzwang"] += root.proof > targets.all
        kinds["ends"] += bool(root.proof and open_ends(ends_of(targets), root.live, root.empty))
    return kinds


def close_position(rules, random, empty, kept=()):
    """The most open of some random fillings in which Order has no run of fours.

    The `kept` squares are among its empty ones. It may have one fewer, with Chaos to move.
    """
    empty -= random.randrange(2)
    targets, search = targets_of(rules), OrderSearch(targets_of(rules), Clock())
    others = [square for square in range(rules.grid.area) if square not in kept]

    def openness(cells):
        state, gaps = targets.load("".join(cells))
        if rules.runs("".join(cells)) or search.chain(state, gaps, 3):
            return -1
        return targets.live(state).bit_count()

    cells = random.choices("XO", k=rules.grid.area)
    for square in [*kept, *random.sample(others, empty - len(kept))]:
        cells[square] = "."
    best = openness(cells)
    for _ in range(random.choice([100, 400])):
        changed, (one, other) = cells.copy(), random.sample(others, 2)
        changed[one], changed[other] = cells[other], cells[one]
        if changed[one] != "." and random.random() < 0.5:
            changed[one] = other_mark(changed[one])
        if (score := openness(changed)) >= best:
            cells, best = changed, score
    return Position("".join(cells), empty % 2)


@pytest.mark.sampled(1)
@either_rule
def test_zugzwang(rule):
    """Wins that rest on Chaos having to move are rare on 6x6, and less so with three in a row."""
    rules, random = miniature(rule, (3, 3, 3)), Random(2)
    boards = ["".join(random.choices("XO..", k=rules.grid.area)) for _ in range(2000)]
    positions = [Position(cells, cells.count(".") % 2) for cells in boards]
    assert check(rules, positions)["zugzwang"]

    targets, truth = targets_of(rules), minimax(rules)
    search = OrderSearch(targets, Clock())
    for position in (each for each in positions if not rules.outcome(each)):
        state, empty = targets.load(position.cells)
        turn = (search.order_to_move, search.chaos_to_move)[position.side]
        assert bool(turn(state, targets.live(state), empty, math.inf)) == (truth(position) == "p1")


@pytest.mark.exhaustive
@either_rule
def test_open_ends(rule):
    rules, random, positions = miniature(rule, (5, 5, 4)), Random(3), []
    for _ in range(120):
        pairs = random.sample(ends_of(targets_of(rules)), 2)
        kept = [end for ends in pairs for end in (ends.first, ends.last)]
        positions.append(close_position(rules, random, 10, kept))
    kinds = check(rules, positions)
    assert kinds["ends"] > 10, kinds
    assert kinds["p2"] > 10, kinds


@pytest.mark.exhaustive
@pytest.mark.parametrize(("rule", "memory"), [("five-or-more", 6), ("exactly-five", 1000)])
def test_wins_that_are_found_again_elsewhere(rule, memory, monkeypatch):
    """All these positions follow from a few, so that each has much in common with the others."""
    monkeypatch.setattr(win_table, "MAX_WINS", memory)
    monkeypatch.setattr(prover, "MAX_NODES", memory)
    rules, random, positions = find_rules("order-chaos", rule), Random(4), []
    for _ in range(8):
        start = close_position(rules, random, 10)
        for _ in range(100):
            position = start
            for _ in range(random.randint(1, 2)):
                position = rules.play(position, random.choice(rules.moves(position)))
            positions.append(position)
    kinds = check(rules, positions)
    assert kinds["p1"] > 50, kinds
    assert kinds["p2"] > 50, kinds


def test_a_stopped_search_goes_on_where_it_was():
    rules = find_rules()
    targets, cells = targets_of(rules), "..X..................OX.......OO...."
    search = OrderSearch(targets, Clock())
    one, proofs = prover.Prover(search), []
    while not any(proofs) and len(proofs) < 20:
        search.clock = Clock(nodes=400)
        proofs.append(one.solve(*targets.load(cells), 1).proof)
    assert proofs[0] is None
    assert proofs[-1]
