from random import Random

import pytest

from occurses import Game
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.players import LEVELS
from occurses.rules import SIDES, find_rules
from occurses.rules.notation import format_move, parse_board
from tests.added_games import SMALL_ADDED, WIDE_ORDER_CHAOS
from tests.benchmarks.levels import score
from tests.helpers import SPECS, contest, level_move, played, positions, random_game, spec_id, table
from tests.opponents import at_random, beginner, greedy

NEVER = 1e9  # seconds: only limits in nodes apply, so the games repeat


def expert_with(nodes, engine=None):
    def choose(game, random):
        own = engine or Engine(game.rules)
        return own.choose("expert", game.position, Clock(nodes=nodes), random, game.node.repeats)

    return choose


@pytest.mark.sampled(1)
@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
@pytest.mark.parametrize("budgets", [[0], [0, 0, 400]], ids=["no time", "time now and then"])
def test_expert_wins_as_order_however_little_time_it_has(rule, budgets):
    def chaos(game, random):
        return (
            at_random(game, random) if random.random() < 0.3 else level_move("hard", game, random)
        )

    for seed in range(25):
        engine = Engine(find_rules("order-chaos", rule))

        def order(game, random, engine=engine):
            return expert_with(random.choice(budgets), engine)(game, random)

        game = contest(("order-chaos", rule), (order, chaos), seed, NEVER)
        assert game.outcome.result == "p1"


def test_expert_takes_the_quickest_win():
    game = Game(position="X.X.../..X..X/...X../.XO.X./XO..../...X.O")
    after = game.after(level_move("expert", game, Random(1), NEVER)).position
    found = Engine(game.rules).analyse(after, Clock(), AnalysisScope.DISTANCE)
    assert found.at_most == 4


def test_a_forced_move_takes_no_search():
    game = Game(position="OXXXX./....../....../....../....../......")
    engine, clock = Engine(game.rules), Clock()
    move = engine.choose("expert", game.position, clock, Random(1))
    assert format_move(game.rules, move) == "5 0 O"
    assert clock._nodes == 0


@pytest.mark.exhaustive
def test_lost_chaos_holds_out_longest():
    rows = [row for row in table("distances.tsv") if row["win_in"] in "234"]
    rows = [row for row in rows if row["board"].count(".") % 2 and row["best_moves"] != "-"]
    for row in rows[:12]:
        game = Game(rule=row["rule"], position=row["board"])
        move = level_move("expert", game, Random(1), NEVER)
        assert format_move(game.rules, move) in row["best_moves"]
    assert len(rows) > 12


def test_lost_order_leaves_chaos_few_natural_ways():
    gains = []
    for row in table("positions.tsv"):
        rules = find_rules("order-chaos", row["rule"])
        position, engine = parse_board(rules, row["board"]), Engine(rules)
        if row["winner"] == "p2" and position.side == 0 and position.cells.count(".") < 15:

            def ways(move, position=position, engine=engine, rules=rules):
                after = rules.play(position, move)
                ends = (rules.play(after, reply) for reply in rules.moves(after))
                return sum(
                    engine.analyse(e, Clock(), AnalysisScope.RESULT).result == "p2" for e in ends
                )

            chosen = engine.analyse(position, Clock()).move
            gains.append(ways(rules.moves(position)[0]) - ways(chosen))
    assert min(gains) >= 0
    assert sum(gains) > len(gains)


@pytest.mark.sampled(9)
@pytest.mark.parametrize("level", list(LEVELS)[1:])
@pytest.mark.usefixtures("added_games")
@pytest.mark.parametrize(
    "spec",
    [s for s in SPECS if s[2] != (12, 11, 5)] + SMALL_ADDED + WIDE_ORDER_CHAOS,
    ids=spec_id,
)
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
        for position in positions(random_game(spec, seed))[-4:-1]:
            move = Engine(rules).choose(level, position, Clock(0), Random(seed))
            moves = rules.moves(position)
            if any(result(position, each) == SIDES[position.side] for each in moves):
                assert result(position, move) == SIDES[position.side]
            elif loses_at_once(position, move):
                assert all(loses_at_once(position, each) for each in moves)


@pytest.mark.exhaustive
@pytest.mark.parametrize("side", [0, 1])
def test_each_level_is_stronger_on_each_side_at_tictactoe(side):
    shares = [score(("tictactoe",), level, side, list(LEVELS)[:3], 90, NEVER) for level in LEVELS]
    assert all(shares[at] + 0.04 < shares[at + 1] for at in range(3)), shares


@pytest.mark.exhaustive
@pytest.mark.parametrize("side", [0, 1])
def test_each_amateur_is_stronger_on_each_side_at_order_and_chaos(side):
    shares = [score((), level, side, ["greedy"], 40, NEVER) for level in list(LEVELS)[:3]]
    assert shares[0] + 0.1 < shares[1] < shares[2] - 0.1, shares


@pytest.mark.exhaustive
def test_expert_holds_most_games_as_chaos():
    games = [contest((), (greedy(4), expert_with(1500)), seed) for seed in range(20)]
    assert sum(game.outcome.result == "p2" for game in games) > 10


def test_a_beginner_beats_easy():
    assert sum(contest((), (beginner, "easy"), s).outcome.result == "p1" for s in range(20)) > 10


@pytest.mark.sampled(1)
@pytest.mark.parametrize("square", "125")
def test_hard_never_loses_tictactoe_by_its_first_reply(square):
    game = played([square], "tictactoe")
    for seed in range(30):
        after = game.after(level_move("hard", game, Random(seed))).position
        found = Engine(game.rules).analyse(after, Clock())
        assert found.result == "draw"


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "spec", [("tictactoe",), ("tictactoe", "misere"), ("morris",)], ids=spec_id
)
def test_expert_never_loses_a_drawn_game(spec):
    for seed in range(2 if spec == ("morris",) else 5):
        game = contest(spec, ("expert", "hard"), seed, NEVER)
        assert game.outcome.result != "p2"
        game = contest(spec, ("hard", "expert"), seed, NEVER)
        assert game.outcome.result != "p1"


def test_expert_plays_out_a_proven_mnk_win():
    for seed in range(3):
        game = contest(("mnk", None, (6, 5, 4)), (expert_with(3000), "hard"), seed, NEVER)
        assert game.outcome.result == "p1"


def test_expert_stops_an_open_three_on_a_large_board():
    game = played(["6 7 X", "0 0 O", "7 7 X", "14 0 O", "8 7 X"], "mnk")
    assert format_move(game.rules, expert_with(3000)(game, Random(1))) in ("5 7 O", "9 7 O")


@pytest.mark.exhaustive
def test_games_vary_and_a_seed_repeats_them():
    games = [contest((), (expert_with(200), "medium"), seed, NEVER).moves for seed in (1, 2, 3, 1)]
    assert games[0] == games[3]
    assert len(set(map(tuple, games))) == 3
