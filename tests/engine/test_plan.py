"""Plans, checked by a referee that shares no code with the engine."""

import json

import pytest

from occurses import Game
from occurses.engine import AnalysisScope, Clock, Engine, Five, plan_as_text
from occurses.engine.duel.solver import DuelSolver
from occurses.engine.targets import targets_of
from occurses.rules.notation import format_board, parse_move
from tests.helpers import NO_HURRY, contest, positions, run, table
from tests.referee import bounded_minimax, plan_holds

POISONED = "....../OXXX../....O./....O./....O./....X."
CROSSING = "....../.O..../.OXX../..XO../....../......"


def analysed(game):
    return Engine(game.rules).analyse(game.position, Clock(1))


def lines_in(rules, plan):
    return len({(rules.grid.track_of(line), mark) for line, mark in plan})


def test_solve_gives_the_plan_of_a_win_and_none_of_anything_else():
    boards = [POISONED, "XXXXX./....../....../....../....../......", "XO/.."]
    done = run("solve", "--json", *NO_HURRY, *boards)
    won, over, bad = map(json.loads, done.stdout.splitlines())
    assert won["plan"] == ["4 0 4 4 O", "1 1 5 1 X"]
    assert over["plan"] is None
    assert "plan" not in bad
    held = Game(position=".XXOX./.OXOO./...XX./.OX.O./.XOXOX/....X.")
    assert analysed(held).result == "p2"
    assert not analysed(held).plan
    opening = Engine(held.rules).analyse(held.rules.start, Clock(0.05))
    assert opening.result == "p1"
    assert not opening.plan


def test_the_referee_refuses_a_plan_that_is_too_small_or_too_slow():
    plan = ["4 0 4 4 O", "1 1 5 1 X"]
    assert plan_holds(POISONED, plan, 2)
    assert not any([plan_holds(POISONED, plan, 1), plan_holds(POISONED, plan[1:], 5)])


@pytest.mark.exhaustive
@pytest.mark.parametrize("length", [1, 2, 3, 4])
def test_a_plan_wins_alone_and_its_line_keeps_to_it(length):
    rows = [row for row in table("distances.tsv") if row["win_in"] == str(length)]
    assert rows or length == 1
    games = [
        Game(rule=row["rule"], position=row["board"]) for row in rows[:: 1 + 4 * (length == 4)]
    ]
    for game in games or [Game(position="XXXX../....../....../....../....../......")]:
        found, rules = analysed(game), game.rules
        plan, exact = plan_as_text(rules, found), rules.rule == "exactly-five"
        assert found.is_exact
        assert plan_holds(game.start, plan, length, exact)
        for move in found.line:
            game.play(game.after(move).text)
        run = {rules.grid.square(*point) for run in game.outcome.runs for point in run}
        assert game.turn == "p1" or any(run >= set(line) for line, _ in found.plan)


@pytest.mark.exhaustive
def test_nine_in_ten_short_wins_rest_on_a_line_more_than_their_length():
    small = []
    for row in table("distances.tsv"):
        if row["win_in"] in ("3", "4", "5"):
            game = Game(rule=row["rule"], position=row["board"])
            small.append(0 < lines_in(game.rules, analysed(game).plan) <= int(row["win_in"]) + 1)
    assert sum(small) >= 0.9 * len(small)


def test_a_plan_holds_no_five_that_it_can_do_without():
    game = Game(position=CROSSING)
    plan = plan_as_text(game.rules, found := analysed(game))
    assert lines_in(game.rules, found.plan) == 2
    assert plan_holds(CROSSING, plan, 4)
    for five in plan:
        assert not plan_holds(CROSSING, [each for each in plan if each != five], 4)


@pytest.mark.parametrize("seed", range(4))
def test_a_plan_in_mnk_wins_alone(seed):
    game = contest(("mnk", None, (7, 6, 4)), [("medium", "hard"), ("hard", "easy")][seed % 2], seed)
    for position in positions(game)[-5:-1]:
        found = Engine(game.rules).analyse(position, Clock(1))
        board, plan = format_board(game.rules, position), plan_as_text(game.rules, found)
        assert (
            found.at_most > 3 if not plan else plan_holds(board, plan, found.at_most, False, True)
        )


@pytest.mark.parametrize(
    ("move", "moves"), [("1 4 X", None), ("1 3 X", 4), ("5 5 X", None), ("0 0 O", None)]
)
def test_a_defence_breaks_the_plan_that_a_pass_would_allow(move, moves):
    """An X at 1 4 blocks the column, but gives the diagonal what it needs."""
    game = Game(position="..O..." + CROSSING[6:])
    threat, _ = Engine(game.rules).defence(
        game.position, parse_move(game.rules, game.position, move), lambda: False
    )
    assert (threat and threat.at_most) == moves


def test_a_race_is_settled_as_minimax_settles_it():
    game = contest(("mnk", None, (4, 3, 3)), ("easy", "easy"), 1)
    wins = bounded_minimax(game.rules)
    for position in positions(game)[1:-1]:
        for side, moves in [(side, moves) for side in (0, 1) for moves in (1, 2, 3)]:
            found = Engine(game.rules).settle(position, f"p{side + 1}", moves, Clock(), frozenset())
            won = wins(position, side, 2 * moves - (side == position.side))
            assert (found.at_least, found.at_most) == ((None, moves) if won else (moves + 1, None))


def test_a_five_that_a_longer_line_can_spare_is_left_out():
    game = Game(position="....../.O..../X.OXX./....O./X..OO./...XOX")
    plan = plan_as_text(game.rules, analysed(game))
    assert len(plan) <= 5
    assert plan_holds(game.start, plan, 4)


@pytest.mark.exhaustive
def test_of_two_wins_as_quick_the_one_with_fewer_lines_is_shown():
    game = Game(position="O...../.XXOX./.OX.O./.O.O.X/.O..X./.....X")
    first = Engine(game.rules).analyse(game.position, Clock(nodes=10_000), AnalysisScope.DISTANCE)
    found = Engine(game.rules).analyse(game.position, Clock(nodes=10_000))
    assert found.move != first.move
    assert found.at_most == first.at_most == 6
    assert 0 < lines_in(game.rules, found.plan) <= 7


def test_a_plan_in_mnk_still_has_to_meet_the_defenders_threats():
    game = Game("mnk", size=(7, 6, 4), position="OOO..../X....../......./..XX.../......./.......")
    solver, targets = DuelSolver(game.rules), targets_of(game.rules)
    row = [Five(range(first, first + 4), "X") for first in range(21, 25)]
    with solver.counting(targets.of(row)):
        assert solver.win_within(game.position, 2) is None
        assert solver.win_within(game.position._replace(cells="." + game.position.cells[1:]), 2)


@pytest.mark.exhaustive
def test_a_defence_lasts_as_long_as_the_lower_bound_that_comes_with_it():
    game = Game(position="....../..XX../.X.OO./...O.X/..X.../.O....")
    found = Engine(game.rules).analyse(game.position, Clock(nodes=4000))
    after = game.rules.play(game.position, found.move)
    sooner = Engine(game.rules).settle(after, "p1", found.at_least - 1, Clock(), frozenset())
    assert not found.is_exact
    assert sooner.at_least == found.at_least
