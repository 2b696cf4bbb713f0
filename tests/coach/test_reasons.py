"""Every reason is checked against the board, by trying every move."""

from collections import Counter
from functools import cache
from itertools import chain, permutations
from random import Random

import pytest

from occurses import Game
from occurses.coach.move_phrases import does, purpose
from occurses.coach.reasons import Point, difference, reasons_for
from occurses.coach.remarks import Namer
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.rules.notation import parse_move
from tests.helpers import (
    SPECS,
    contest,
    from_position,
    played,
    positions,
    random_game,
    sample_games,
    spec_id,
    table,
)
from tests.referee import naive_runs

THREE = "1 2 X, 2 2 X, 3 2 X"
CROSSING = "0 1 O, 1 1 X, 2 1 X, 3 1 X"


@pytest.mark.parametrize(
    ("name", "start", "move", "reason"),
    [
        (
            "order-chaos",
            f"{THREE}, 0 0 O",
            "4 2 X",
            "makes an open four in row 2, and Chaos cannot",
        ),
        ("order-chaos", f"{THREE}, 0 0 O", "0 2 X", "makes four X in row 2, so Chaos must block"),
        ("order-chaos", f"{THREE}, 4 2 X", "0 2 X", "completes five X in row 2"),
        ("order-chaos", f"{THREE}, 0 2 X, 0 0 O", "4 2 O", "blocks the four X in row 2"),
        (
            "order-chaos",
            THREE,
            "4 2 O",
            "blocks the three X in row 2 before they make an open four",
        ),
        ("order-chaos", THREE, "0 2 O", "shuts one end of the three X in row 2"),
        ("order-chaos", "2 2 X, 0 2 X", "5 2 O", "puts X and O at the ends of row 2"),
        (
            "order-chaos",
            f"{CROSSING}, 4 2 O, 4 3 O, 4 4 O, 4 5 X",
            "5 1 X",
            "a poisoned block, where row 1 and column 4 meet",
        ),
        (
            "order-chaos",
            f"{CROSSING}, 4 2 X, 4 3 X, 4 4 X, 4 5 O",
            "4 1 X",
            "a double threat, in column 4 and row 1",
        ),
        (
            "order-chaos",
            ".....X/....OX/..X.XO/..X.OO/.XO.OO/..XO.O",
            "0 2 X",
            "makes three X in row 2",
        ),
        ("order-chaos", "5 5 O, 2 5 X, 5 3 O", "3 5 O", "spoils row 5 for X"),
        ("order-chaos", "1 2 X, 2 3 X", "2 2 X", "makes two X in row 2 and column 2"),
        ("mnk", "7 7 X, 0 0 O, 8 7 X, 0 2 O, 9 7 X", "10 7 O", "the three X in row 7 before"),
        ("tictactoe", "1, 2, 5", "9", "blocks the two X on the diagonal from 1 to 9"),
        ("tictactoe", "1, 2, 5, 9", "4", "a double threat"),
    ],
)
def test_the_strongest_fact_in_words(name, start, move, reason):
    game = from_position(start, name)
    assert reason in purpose(
        Namer(game.rules), game.position, parse_move(game.rules, game.position, move)
    )


@pytest.mark.parametrize(
    ("name", "start", "move"), [("order-chaos", "2 2 X, 0 0 O", "5 1 X"), ("mnk", "7 7 X", "7 8 O")]
)
def test_what_most_moves_do_is_not_said(name, start, move):
    game = from_position(start, name)
    assert not reasons_for(game.rules, game.position, parse_move(game.rules, game.position, move))


def test_no_threat_is_claimed_where_the_opponent_wins_first():
    game = played("1495", "tictactoe")  # 0 wins at 6, before X can at 2
    found = reasons_for(game.rules, game.position, parse_move(game.rules, game.position, "3"))
    assert {each.point for each in found} == {Point.BUILDS, Point.BLOCKS}


@pytest.mark.parametrize(
    ("start", "better", "worse", "told"),
    [
        ("3 2 X, 4 2 O", "4 4 O", "4 1 O", None),
        (f"{THREE}, 0 2 X, 0 0 O", "4 2 O", "5 5 O", (Point.BLOCKS, 4)),
        (THREE, "4 2 O", "0 2 O", None),
        ("1 4 X, 1 3 O, 2 4 X, 4 4 O", "3 3 O", "4 5 O", (Point.BUILDS, 2)),
        ("1 4 X, 1 3 O, 2 4 X, 4 4 O", "3 3 O", "4 0 O", None),
        (f"{THREE}, 0 0 O", "4 2 X", "0 2 X", (Point.OPEN_FOUR, 4)),
        ("1 2 X, 2 2 X, 1 4 O, 2 4 O", "3 2 X", "3 4 O", None),
        ("....../XOOO../....X./....X./....../..O...", "5 1 X", "4 1 X", (Point.HELPS, 3)),
    ],
)
def test_what_tells_two_moves_apart(start, better, worse, told):
    game = from_position(start)
    moves = [parse_move(game.rules, game.position, move) for move in (better, worse)]
    reason = difference(game.rules, game.position, *moves)
    assert (reason and (reason.point, reason.marks)) == told


def test_a_difference_never_holds_for_both_moves():
    rules, random, told = Game().rules, Random(1), 0
    namer = Namer(rules)
    for moves in sample_games()[:12]:
        position = random.choice(positions(played(moves))[6:14])
        for better, worse in permutations(random.sample(rules.moves(position), 14), 2):
            if reason := difference(rules, position, better, worse):
                other = better if reason.point is Point.HELPS else worse
                facts = [does(namer, each) for each in reasons_for(rules, position, other)]
                assert does(namer, reason) not in facts
                told += 1
    assert told > 100


def runs(rules, cells):
    exact = rules.rule == "exactly-five"
    return naive_runs(rules.grid.split(cells), rules.grid.length, exact)


@cache
def finishers(rules, cells, side):
    """The moves by which this side would make a run."""
    position = rules.start._replace(cells=cells, side=side)
    return [move for move in rules.moves(position) if rules.runs(rules.play(position, move).cells)]


def makes_an_open_four(rules, cells, five):
    """Whether one more mark on the line's track leaves two squares there that complete a run."""
    track = rules.grid.track_of(five.line)

    def with_mark(cells):
        return [cells[:at] + five.mark + cells[at + 1 :] for at in track if cells[at] == "."]

    def has_run(cells):
        return five.mark * rules.grid.length in "".join(cells[at] for at in track)

    return any(sum(map(has_run, with_mark(each))) > 1 for each in with_mark(cells))


def check(rules, position, move, reason):
    after, mover = rules.play(position, move), position.side
    (line, mark), *_ = reason.lines
    on_line = Counter(after.cells[square] for square in line)

    def holds(reply):
        cells = rules.play(after, reply).cells
        return not (rules.runs(cells) or finishers(rules, cells, mover))

    match reason.point:
        case Point.COMPLETES:
            assert frozenset(map(rules.grid.point, line)) in runs(rules, after.cells)
        case Point.THREAT:
            assert rules.name == "order-chaos" or not finishers(rules, after.cells, 1 - mover)
            assert any(each.square in line for each in finishers(rules, after.cells, mover))
            assert on_line[mark] == reason.marks
            assert move.square in line
        case Point.OPEN_FOUR | Point.DOUBLE_THREAT | Point.POISONED_BLOCK:
            named = {square for line, _ in reason.lines for square in line}
            gaps = {each.square for each in finishers(rules, after.cells, mover)}
            assert len(gaps & named) == 2 if reason.point is Point.OPEN_FOUR else gaps <= named
            assert not any(map(holds, rules.moves(after)))
        case Point.UNLIKE_ENDS:
            assert {after.cells[line[0]], after.cells[line[-1]]} == {"X", "O"}
        case Point.BUILDS | Point.HELPS:
            assert on_line[move.mark] == reason.marks == rules.grid.length - on_line["."]
            is_for_the_opponent = rules.rule in ("misere", "wild") or (
                rules.either_mark and mover == 1
            )
            assert (reason.point is Point.HELPS) == is_for_the_opponent
            assert not reason.is_open_three or makes_an_open_four(
                rules, after.cells, reason.lines[0]
            )
        case Point.BLOCKS | Point.NARROWS:
            assert on_line[mark] == reason.marks
            assert rules.is_open(position.cells, line, mark)
            assert not rules.is_open(after.cells, line, mark)
            assert not reason.is_open_three or makes_an_open_four(
                rules, position.cells, reason.lines[0]
            )


@pytest.mark.sampled(4)
@pytest.mark.parametrize("spec", [s for s in SPECS if s[2] != (12, 11, 5)], ids=spec_id)
def test_every_reason_is_true(spec):
    points = Counter()
    for seed in range(3):
        game = contest(spec, ("medium", "easy"), seed) if seed else random_game(spec, 3, 40)
        for position in positions(game)[-5:-1]:
            for move in game.rules.moves(position):
                for reason in reasons_for(game.rules, position, move):
                    check(game.rules, position, move, reason)
                    points[reason.point] += 1
    assert points[Point.COMPLETES]
    assert len(points) > 1 or spec[2] == (1, 1, 1)
    assert spec[0] != "order-chaos" or len(points) >= 6


def test_pairs_cover_every_open_line_and_do_not_overlap():
    seen = 0
    for row in table("positions.tsv"):
        game = Game(rule=row["rule"], position=row["board"])
        if row["winner"] == "p2" == game.turn:
            found = Engine(game.rules).analyse(
                game.position, Clock(nodes=200), AnalysisScope.RESULT
            )
            if found.pairs:
                seen += 1
                cells, squares = game.after(found.move).position.cells, list(chain(*found.pairs))
                assert len(set(squares)) == 2 * len(found.pairs)
                assert {cells[square] for square in squares} == {"."}
                for line in game.rules.open_lines(cells):
                    assert any(set(pair) <= set(line) for pair in found.pairs)
    assert seen > 20
