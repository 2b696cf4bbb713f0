"""Every reason is checked against the board, by trying every move."""

from collections import Counter
from functools import cache
from itertools import chain

import pytest

from occurses import Game
from occurses.coach.inquiry import Answer
from occurses.coach.reasons import Point, explain
from occurses.coach.words import reasons
from occurses.engine import Aim, Analysis, Clock, Engine
from occurses.rules.notation import parse_move
from tests.helpers import SPECS, contest, played, positions, random_game, spec_id, table
from tests.referee import naive_runs

THREE = ["1 2 X", "2 2 X", "3 2 X"]
CROSSING = ["0 1 O", "1 1 X", "2 1 X", "3 1 X"]


@pytest.mark.parametrize(
    ("name", "moves", "move", "reason"),
    [
        ("order-chaos", [*THREE, "0 0 O"], "4 2 X", "makes an open four in row 2"),
        ("order-chaos", [*THREE, "0 0 O"], "0 2 X", "makes a four in row 2"),
        ("order-chaos", [*THREE, "4 2 X"], "0 2 X", "completes five X in row 2"),
        (
            "order-chaos",
            [*THREE, "0 2 X", "0 0 O"],
            "4 2 O",
            "only move that stops the four in row 2",
        ),
        ("order-chaos", THREE, "4 2 O", "stops the three X in row 2"),
        ("order-chaos", ["2 2 X", "0 2 X"], "5 2 O", "gives row 2 unlike ends"),
        (
            "order-chaos",
            [*CROSSING, "4 2 O", "4 3 O", "4 4 O", "4 5 X"],
            "5 1 X",
            "it helps column 4",
        ),
        (
            "order-chaos",
            [*CROSSING, "4 2 X", "4 3 X", "4 4 X", "4 5 O"],
            "4 1 X",
            "column 4 and row 1",
        ),
        ("order-chaos", ["2 2 X"], "0 5 O", "leaves X less room in"),
        ("order-chaos", ["2 2 X", "0 0 O"], "5 1 X", "starts a line of X in"),
        ("order-chaos", ["3 2 X", "4 2 X", "5 2 X"], "0 2 O", "one end of the three X in row 2"),
        ("order-chaos", THREE, "0 2 O", "shuts one end of the three X in row 2"),
        (
            "order-chaos",
            [*THREE, "4 3 O", "4 4 O"],
            "4 2 O",
            "row 2, but makes three O in column 4",
        ),
        ("mnk", ["7 7 X", "0 0 O", "8 7 X", "0 2 O", "9 7 X"], "10 7 O", "the three X in row 7"),
        ("tictactoe", ["1", "2", "5"], "9", "stops the two in the diagonal from 1 to 9"),
        ("tictactoe", ["1", "2", "5", "9"], "4", "two threats that cannot both be met"),
    ],
)
def test_reasons_in_words(name, moves, move, reason):
    game = played(moves, name)
    found = Analysis(None, (parse_move(game.rules, game.position, move),))
    assert reason in reasons(
        game.rules, Answer(None, found, explain(game.rules, game.position, found))
    )


def test_no_threat_is_claimed_where_the_opponent_wins_first():
    game = played("1495", "tictactoe")  # 0 wins at 6, before X can at 2
    found = Analysis(None, (parse_move(game.rules, game.position, "3"),))
    assert [each.point for each in explain(game.rules, game.position, found)] == [Point.BUILDS]


def runs(rules, cells):
    exact = rules.rule == "exactly-five"
    return naive_runs(rules.grid.split(cells), rules.grid.length, exact)


@cache
def finishers(rules, cells, side):
    """The moves by which this side would make a run."""
    position = rules.start._replace(cells=cells, side=side)
    return [move for move in rules.moves(position) if rules.runs(rules.play(position, move).cells)]


def check(rules, position, move, reason):
    after, mover = rules.play(position, move), position.side
    on_line = [Counter(after.cells[square] for square in line) for line in reason.lines]

    def holds(reply):
        cells = rules.play(after, reply).cells
        return not (rules.runs(cells) or finishers(rules, cells, mover))

    def stops(block):
        cells = rules.play(position, block).cells
        return not (rules.runs(cells) or finishers(rules, cells, 1 - mover))

    match reason.point:
        case Point.COMPLETES:
            named = {frozenset(map(rules.grid.point, line)) for line in reason.lines}
            assert named == runs(rules, after.cells)
        case Point.FILLS:
            assert "." not in after.cells and not runs(rules, after.cells)
        case Point.BLOCKS | Point.ONLY_BLOCK:
            assert finishers(rules, position.cells, 1 - mover) and stops(move)
            only = sum(map(stops, rules.moves(position))) == 1
            assert only == (reason.point is Point.ONLY_BLOCK)
        case Point.THREAT:
            assert rules.name == "order-chaos" or not finishers(rules, after.cells, 1 - mover)
            assert any(
                each.square in reason.lines[0] for each in finishers(rules, after.cells, mover)
            )
        case Point.OPEN_ENDS | Point.DOUBLE_THREAT | Point.POISONED_BLOCK:
            named = {square for line in reason.lines for square in line}
            assert {each.square for each in finishers(rules, after.cells, mover)} <= named
            assert not any(map(holds, rules.moves(after)))
        case Point.UNLIKE_ENDS:
            assert {after.cells[reason.lines[0][end]] for end in (0, -1)} == {"X", "O"}
        case Point.BUILDS | Point.HELPS:
            assert on_line[0][move.mark] == reason.number == rules.grid.length - on_line[0]["."]
        case Point.SPOILS | Point.NARROWS:
            assert all(marks[reason.mark] == reason.number for marks in on_line)
            is_open = [rules.is_open(after.cells, line, reason.mark) for line in reason.lines]
            assert set(is_open) == {reason.point is Point.NARROWS}
            assert any(rules.is_open(position.cells, reason.lines[0], mark) for mark in "XO")
            assert not all(rules.is_open(after.cells, reason.lines[0], mark) for mark in "XO")


@pytest.mark.parametrize("spec", [s for s in SPECS if s[2] != (12, 11, 5)], ids=spec_id)
def test_every_move_has_a_true_reason(spec):
    points = Counter()
    for seed in range(3):
        game = contest(spec, ("medium", "easy"), seed) if seed else random_game(spec, 3, 40)
        for position in positions(game)[-5:-1]:
            for move in game.rules.moves(position):
                found = explain(game.rules, position, Analysis(None, (move,)))
                assert found
                for reason in found:
                    check(game.rules, position, move, reason)
                    points[reason.point] += 1
    assert points[Point.COMPLETES] and (len(points) > 1 or spec[2] == (1, 1, 1))
    assert spec[0] != "order-chaos" or len(points) >= 6


def test_pairs_cover_every_open_line_and_do_not_overlap():
    seen = 0
    for row in table("positions.tsv"):
        game = Game(rule=row["rule"], position=row["board"])
        if row["winner"] == "p2" == game.turn:
            found = Engine(game.rules).analyse(game.position, Clock(nodes=200), Aim.RESULT)
            if found.pairs:
                seen += 1
                assert Point.PAIRS in [r.point for r in explain(game.rules, game.position, found)]
                cells, squares = game.after(found.move).position.cells, list(chain(*found.pairs))
                assert len(set(squares)) == 2 * len(found.pairs)
                assert {cells[square] for square in squares} == {"."}
                for line in game.rules.open_lines(cells):
                    assert any(set(pair) <= set(line) for pair in found.pairs)
    assert seen > 20
