"""The moment that every loser is shown."""

import re
from threading import Event

import pytest

from occurses.coach.inquiry import EngineAnswer, EngineQuestion
from occurses.engine import Analysis, AnalysisScope, Clock, Engine
from occurses.rules import SIDES, Move
from occurses.study.captions import attack_steps, on_attack, on_last_chance
from occurses.study.review import Review
from occurses.study.turning import Defence, attack_in, loser_of, losers_moment, seek_defence
from tests.helpers import (
    SPECS,
    Talk,
    answer,
    contest,
    from_position,
    played,
    random_game,
    sample_games,
    spec_id,
    table,
)
from tests.opponents import greedy
from tests.tui.screen import Screen

LOST_FROM_THE_START = (
    "4 1 O, 4 3 X, 3 2 O, 1 4 X, 3 1 O, 2 1 X, 2 3 X, 3 0 X, 3 5 O, 1 3 O, 3 3 O, 3 4 X, 2 4 X, "
    "4 4 O, 2 2 X, 2 0 O, 2 5 X"
)


def winning_moves(rules, position):
    engine = Engine(rules)
    after = (rules.play(position, move) for move in rules.moves(position))
    results = [engine.analyse(each, Clock(), AnalysisScope.RESULT).result for each in after]
    return results.count(SIDES[position.side])


@pytest.mark.exhaustive
def test_a_game_with_no_mistake_shows_the_attack_and_a_tougher_defence():
    talk = Talk(seconds=0.01)
    said = talk(f"position {LOST_FROM_THE_START}", "study")
    assert "Chaos made no proven mistake, and was attacked after move 10." in said
    screen = Screen(seconds=1).type(f":position {LOST_FROM_THE_START}").press("v", "t")
    assert "Order's attack began after move 10, in this column. [w]" in screen.message
    screen.view.take(answer(screen.session))  # This is only the search for a defence.
    assert len(screen.moves) == 9
    assert "?" not in screen.message
    counts = r"At move (\d+), (. . .) was tougher: it leaves Order (\d+) ways to win, not (\d+)\."
    ply, move, fewer, more = re.search(counts, screen.message).groups()
    moves = LOST_FROM_THE_START.split(", ")[: int(ply)]
    games = played([*moves[:-1], move]), played(moves)
    assert [winning_moves(each.rules, each.position) for each in games] == [int(fewer), int(more)]
    screen.press("w")
    assert f"In place of move {ply}, Chaos's {move}" in screen.message
    assert screen.session.scene().node.ply == int(ply) - 1
    screen.press("w")
    assert "Order's 3 3 O makes four O in this column" in screen.message


@pytest.mark.exhaustive
def test_the_counts_of_winning_moves_are_true_bounds():
    found = 0
    for game in filter(attack_in, map(played, sample_games())):
        rules = game.rules
        node, _, proof = seek_defence(Engine(rules), attack_in(game)[0].parent, 0.2, Event())
        if proof:
            found += 1
            for move, count in ((proof.move, proof.leaves), (node.move, proof.instead_of)):
                true = winning_moves(rules, rules.play(node.parent.position, move))
                assert count.at_least <= true <= count.at_most
            assert proof.leaves.at_most < proof.instead_of.at_least
    assert found > 2


def test_a_defence_that_is_not_proven_tougher_is_called_an_estimate_and_why_starts_with_it():
    game = from_position(LOST_FROM_THE_START)
    node, attack = game.line[10], attack_in(game)
    defence = Defence(node, Move(0, "X"), None)
    said, marks = on_attack(game.rules, node, attack, defence)
    first, *_ = attack_steps(game.rules, node, attack, defence)
    assert "0 0 X looks tougher here, but that is only an estimate." in said.text
    assert marks.signs[None, 0].texts[1][0] == "?"
    assert "Chaos's 0 0 X" in first.remark.said.text


def test_the_move_that_was_played_is_not_offered_as_a_tougher_one():
    talk = Talk(seconds=1e-4)
    said = talk(f"position {LOST_FROM_THE_START}", "study", "turning")
    assert "No tougher defence was found." in said


def test_the_attack_is_the_last_unbroken_run_of_fours_and_open_threes():
    game = from_position(LOST_FROM_THE_START)
    assert [node.ply for node in attack_in(game)] == list(range(11, 18))
    game.undo()
    assert attack_in(game) == []


def test_order_is_shown_where_it_last_had_a_proven_win():
    game = played(table("costs.tsv")[0]["moves"].split(","))
    review = Review([game], lambda: 1, 1)
    for ply in (0, 4):
        review.add(
            EngineAnswer(
                EngineQuestion(game.line[ply], AnalysisScope.RESULT),
                Analysis("p1", (Move(35, "X"),)),
            )
        )
    node = losers_moment(review, game)
    said, _ = on_last_chance(game.rules, review.best_known(node.previous))
    assert node.ply == 5
    assert said.text == "This is Order's last proven chance to win, with 5 5 X."


def stops_for_the_loser(game):
    talk, loser = Talk(*game.rules.spec, seconds=0.003), loser_of(game)
    talk(f"position {game.as_one_line}")
    if game.resigned is not None:
        talk(f"resign {SIDES[game.resigned]}")
    talk("study")
    stops = set()
    while "INVALID" not in talk("turning") and talk.game.node not in stops:
        stops.add(talk.game.node)
    return [node for node in stops if node.position.side == loser]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", range(20))
def test_every_loser_of_order_and_chaos_has_a_moment(seed):
    game = contest((), (greedy(4), greedy(seed % 3)), seed)
    assert stops_for_the_loser(game)


@pytest.mark.exhaustive
@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec[2] != (1, 1, 1)], ids=spec_id)
def test_so_has_the_loser_of_any_game_and_one_who_resigns(spec):
    for seed in range(4):
        game = random_game(spec, seed, 2 + 3 * seed)
        if not game.outcome:
            game.resign(seed % 2)
        assert loser_of(game) is None or stops_for_the_loser(game)
