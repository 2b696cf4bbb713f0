from itertools import pairwise
from random import Random

import pytest

from occurses import Game
from occurses.engine.clock import Clock
from occurses.engine.players import choose, expert, solver_for
from occurses.record import LEVELS
from occurses.rules import SIDES, find_rules
from occurses.rules.notation import format_move, parse_board
from tests.benchmarks.levels import score
from tests.helpers import SPECS, contest, played, random_game, solved_positions, spec_id

NEVER = 1e9  # seconds: only limits in nodes apply, so the games repeat


@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
def test_expert_wins_as_order_with_no_time_at_all(rule):
    for seed in range(40):
        game, random = Game("order-chaos", rule), Random(seed)
        while not game.outcome:
            rules, position = game.rules, game.position
            if position.side == 0:
                move = choose("expert", solver_for(rules, Clock(0)), position, random)
            elif random.random() < 0.3:
                move = random.choice(rules.moves(position))
            else:
                move = choose("hard", solver_for(rules, Clock()), position, random)
            game.play(format_move(rules, move))
        assert game.outcome.result == "p1"


def test_expert_leaves_the_strategy_for_a_quicker_win():
    game = played(["1 1 X", "4 3 O", "2 1 X", "3 1 X", "1 4 O", "0 3 X"])
    verdict = expert(solver_for(game.rules, Clock(0)), game.position)
    assert (format_move(game.rules, verdict.move), verdict.moves_to_win) == ("4 1 X", 2)


def test_lost_chaos_holds_out_longest_and_lost_order_leaves_fewest_ways():
    sides = set()
    for row in solved_positions():
        rules = find_rules("order-chaos", row["rule"])
        position, solver = parse_board(rules, row["board"]), solver_for(rules, Clock())
        if row["winner"] == SIDES[position.side] or position.cells.count(".") > 13:
            continue

        def resistance(move, position=position, solver=solver, rules=rules):
            if position.side == 1:
                return next(n for n in range(9) if solver.loses_within(position, move, n))
            after = rules.play(position, move)
            return -sum(solver.result_after(after, reply) == "p2" for reply in rules.moves(after))

        chosen = expert(solver_for(rules, Clock()), position).move
        assert resistance(chosen) == max(map(resistance, rules.moves(position)))
        sides.add(position.side)
    assert sides == {0, 1}


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize("spec", [s for s in SPECS if s[2] != (12, 11, 5)], ids=spec_id)
def test_no_win_in_one_or_forced_block_is_missed(spec, level):
    rules = find_rules(*spec)

    def result(position, move):
        outcome = rules.outcome(rules.play(position, move))
        return outcome and outcome.result

    def loses_at_once(position, move):
        after = rules.play(position, move)
        results = [result(position, move)]
        results += [] if results[0] else [result(after, reply) for reply in rules.moves(after)]
        return SIDES[after.side] in results

    for seed in range(12):
        for position in random_game(spec, seed).positions[-4:-1]:
            move = choose(level, solver_for(rules, Clock(0)), position, Random(seed))
            moves = rules.moves(position)
            if any(result(position, each) == SIDES[position.side] for each in moves):
                assert result(position, move) == SIDES[position.side]
            elif loses_at_once(position, move):
                assert all(loses_at_once(position, each) for each in moves)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below_at_tictactoe(weaker, stronger):
    assert score(("tictactoe",), weaker, stronger, 100, NEVER) >= 0.6


@pytest.mark.parametrize(
    "spec", [("tictactoe",), ("tictactoe", "misere"), ("morris",)], ids=spec_id
)
def test_expert_never_loses_a_drawn_game(spec):
    for seed in range(10):
        assert contest(spec, ("expert", "hard"), seed).outcome.result != "p2"
        assert contest(spec, ("hard", "expert"), seed).outcome.result != "p1"


def test_expert_plays_out_a_proven_mnk_win():
    for seed in range(3):
        game = contest(("mnk", None, (6, 5, 4)), ("expert", "hard"), seed, NEVER)
        assert game.outcome.result == "p1"


def test_expert_stops_an_open_three_on_a_large_board():
    game = played(["6 7 X", "0 0 O", "7 7 X", "14 0 O", "8 7 X"], "mnk")
    move = expert(solver_for(game.rules, Clock()), game.position).move
    assert format_move(game.rules, move) in ("5 7 O", "9 7 O")


def test_games_vary_and_a_seed_repeats_them():
    games = [contest((), ("expert", "medium"), seed, NEVER).moves for seed in (1, 2, 3, 1)]
    assert games[0] == games[3] and len(set(map(tuple, games))) == 3
