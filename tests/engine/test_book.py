import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from occurses.engine import AnalysisScope, Clock, Engine, strategy_moves
from occurses.engine.order import book, strategy
from occurses.rules import SIDES, Position, find_rules
from tests import book as making
from tests.helpers import run

ROWS = [row for row in making.read_rows().values() if row["result"] != "unknown"]


def at_once(rules, position):
    return Engine(rules).analyse(position, Clock(nodes=making.AT_ONCE), AnalysisScope.RESULT)


def cheap_rows(rule, result):
    rows = [row for row in ROWS if (row["rule"], row["result"]) == (rule, result)]
    return [row for row in rows if making.AT_ONCE <= int(row["nodes"]) < 4000]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("rule", "result"), [("five-or-more", "p1"), ("exactly-five", "p1"), ("exactly-five", "p2")]
)
def test_a_sample_is_proven_again(rule, result):
    for row in Random(1).sample(cheap_rows(rule, result), 6):
        assert making.prove(rule, row["board"], 20_000)["result"] == result


@pytest.mark.exhaustive
def test_a_move_is_turned_with_its_board():
    rules, row = find_rules("order-chaos", "exactly-five"), cheap_rows("exactly-five", "p2")[0]
    boards = rules.grid.images(row["board"])
    boards |= {cells.translate(str.maketrans("XO", "OX")) for cells in boards}
    engine = Engine(rules)
    for position in map(rules.position_from, sorted(boards)):
        found = book.look_up(rules, position)
        assert found.result == SIDES[position.side]
        after = rules.play(position, found.move)
        analysis = engine.analyse(after, Clock(nodes=20_000), AnalysisScope.RESULT)
        assert analysis.result == found.result


def test_the_book_is_not_for_the_other_side_to_move():
    rules, cells = find_rules(), cheap_rows("five-or-more", "p1")[-1]["board"]
    position = rules.position_from(cells)
    assert book.look_up(rules, position)
    assert not book.look_up(rules, Position(cells, 1 - position.side))


@pytest.mark.parametrize("rule", making.RULES)
def test_the_six_first_moves_need_no_time(rule):
    rules = find_rules("order-chaos", rule)
    results = [at_once(rules, rules.play(rules.start, move)).result for move in making.FIRST_MOVES]
    assert results == ["p1" if rule == "five-or-more" else None] + ["p1"] * 5


@pytest.mark.parametrize("rule", making.RULES)
def test_the_empty_board_has_its_bounds_and_keeps_to_the_strategy(rule):
    rules = find_rules("order-chaos", rule)
    found = at_once(rules, rules.start)
    assert 8 <= found.at_least < found.at_most <= 12
    assert found.move in strategy_moves(rules.start.cells)
    assert found.by_ends
    assert not any(making.wins_within(rule, move, 5) for move in making.FIRST_MOVES)


@pytest.mark.exhaustive
def test_a_run_adds_what_is_missing_and_leaves_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "FILE", tmp_path / "book.tsv")
    monkeypatch.setattr(book, "MOST_MARKS", 1)
    monkeypatch.setattr(making, "ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(making, "large_tables", None)
    corner = "X" + "." * 35
    making.write_rows({})
    for rule in making.RULES:
        making.results(rule, 1000)
    rows = making.read_rows()
    assert [rows[rule, corner]["result"] for rule in making.RULES] == ["unknown"] * 2
    rows["exactly-five", corner]["nodes"] = "1000000"
    making.write_rows(rows)
    for rule in making.RULES:
        making.results(rule, 50_000)
    after = making.read_rows()
    assert after["five-or-more", corner]["result"] == "p1"
    assert after["exactly-five", corner] == rows["exactly-five", corner]


def test_the_book_is_small():
    assert len(ROWS) > 100
    assert book.FILE.stat().st_size < 1_000_000


@pytest.mark.sampled(3)
@pytest.mark.parametrize("kept", [None, 0, 1000, -len("end\n")])
@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["--p2", "expert"], "0 0 X\n"),
        (["--commands"], "0 0 X\nhint\n"),
        (["solve"], "X....." + "/......" * 5),
    ],
)
def test_a_missing_or_cut_book_is_named(kept, arguments, stdin, tmp_path):
    path = tmp_path / "book.tsv"
    if kept is not None:
        path.write_bytes(book.FILE.read_bytes()[:kept])
    script = (
        "import pathlib, sys, occurses.cli, occurses.engine.order.book as book\n"
        "book.FILE = pathlib.Path(sys.argv[1])\n"
        "sys.exit(occurses.cli.main(sys.argv[2:]))"
    )
    done = run(path, *arguments, stdin=stdin, program=[sys.executable, "-c", script])
    assert done.returncode == 1
    assert done.stderr == f"occurses: {path} is missing or damaged; install occurses again\n"


def test_a_long_search_of_the_centre_keeps_to_the_clock(monkeypatch):
    """With a corner marked, it takes 20,000 positions to learn that the centre is not won."""
    clocks = []

    def untimed(nodes=10**9):
        clocks.append(Clock(nodes=nodes))
        return clocks[-1]

    monkeypatch.setattr(strategy, "Clock", untimed)
    strategy._wins_centre_quickly.cache_clear()
    assert not strategy.centre_is_won("X" + "." * 35, timed := Clock(nodes=10))
    assert 0 < sum(clock._nodes for clock in [*clocks, timed]) < 2000
