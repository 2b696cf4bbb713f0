"""The search of m,n,k where nothing is proven, and how it shares the work with the proofs."""

from itertools import count
from random import Random
from unittest.mock import Mock, call

import pytest

from occurses import Game, analyse
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.engine.duel import lookahead
from occurses.engine.duel.lookahead import LookAhead
from occurses.engine.duel.solver import DuelSolver
from occurses.rules.notation import format_move, parse_move
from tests.helpers import DATA, Talk, contest, level_move, played, random_game

QUIET = "7 7, 8 8, 9 6, 8 6"
OPEN_THREE = "6 7, 0 0, 7 7, 14 0, 8 7"  # O must block it.
TWO_OPEN_TWOS = "5 7, 0 0, 6 7, 14 0, 7 5, 0 14, 7 6"  # X threatens two open threes, at 7 7.
# X wins by a run of fours. O's own open three would win after any quiet move.
RUN_OF_FOURS = (
    "4 3, 3 3, 5 3, 7 1, 6 3, 10 12, 7 4, 11 12, 7 2, 12 12, 8 6, 0 14, 9 7, 14 0, 2 9, 0 0"
)


def gomoku(squares):
    moves = [f"{square} {'XO'[ply % 2]}" for ply, square in enumerate(squares.split(", "))]
    return played(moves, "gomoku")


def best_square(game, nodes=2000, random=None, clock=None):
    """The look-ahead's own choice, with no proof to help it."""
    grid = game.rules.grid
    squares = [move.square for move in game.rules.moves(game.position)]
    ranked = LookAhead(grid, clock or Clock(nodes=nodes)).ranked(game.position, squares, random)
    return grid.label(ranked[0])


def result_after(game, square):
    position = game.after(move_at(game, square)).position
    return Engine(game.rules).analyse(position, Clock(1), AnalysisScope.RESULT).result


def move_at(game, square):
    return parse_move(game.rules, game.position, f"{square} {'XO'[game.ply % 2]}")


def always_choose(monkeypatch, game, square):
    number = move_at(game, square).square
    monkeypatch.setattr(LookAhead, "ranked", lambda *_: [number])


def test_it_blocks_an_open_three():
    square = best_square(gomoku(OPEN_THREE))
    assert square in ("5 7", "9 7")


def test_it_makes_two_open_threes_at_once():
    game = gomoku(f"{TWO_OPEN_TWOS}, 14 14")
    square = best_square(game)
    assert result_after(game, square) == "p1"


def test_it_answers_an_open_three_with_a_run_of_fours_that_wins():
    game = gomoku(RUN_OF_FOURS)
    square = best_square(game)
    assert square in ("6 4", "7 3", "7 5", "8 3")  # These make a four.
    assert result_after(game, square) == "p1"


def test_it_ranks_only_the_squares_that_it_is_offered():
    game = gomoku(QUIET)
    offered = [game.rules.grid.square(x, 7) for x in (6, 8, 9)]
    ranked = LookAhead(game.rules.grid, Clock(nodes=200)).ranked(game.position, offered, None)
    assert sorted(ranked) == offered


def test_two_lines_are_worth_more_where_they_cross():
    games = [gomoku(f"5 7, 0 0, 6 7, 14 0, {x} 5, 0 14, {x} 4, 14 14") for x in (7, 10)]
    search = LookAhead(games[0].rules.grid, Clock())
    crossing, apart = (search._estimate(search._tables.load(game.position)) for game in games)
    assert crossing > apart > 0


def test_it_takes_a_win_in_one_before_it_blocks():
    game = gomoku("1 0, 1 5, 2 0, 2 5, 3 0, 3 5, 4 0, 0 0, 0 5, 4 5")
    square = best_square(game)
    assert square == "5 0"


@pytest.mark.parametrize(
    "squares", [f"{TWO_OPEN_TWOS}, 14 14", f"{OPEN_THREE}, 0 14, 9 7"], ids=["won", "lost"]
)
def test_it_leaves_its_time_to_the_proofs_once_it_sees_the_end(squares):
    clock = Clock(1)
    best_square(gomoku(squares), clock=clock)
    assert clock.seconds_left > 0.9


def test_it_goes_on_until_the_time_is_up_and_no_longer():
    clock = Clock(0.2)
    best_square(gomoku(QUIET), clock=clock)
    assert clock.seconds_spent == pytest.approx(0.2, abs=0.001)


def test_expert_stops_at_once_when_cancelled():
    game, calls = gomoku(QUIET), count()
    clock = Clock(60, cancelled=lambda: next(calls) > 1000)
    Engine(game.rules).choose("expert", game.position, clock, Random(1))
    assert 1000 < next(calls) < 1050


def test_a_search_with_no_limit_in_time_ends(monkeypatch):
    monkeypatch.setattr(lookahead, "DEEPEST", 3)
    verdict = analyse(gomoku("7 7"), seconds=float("inf"))
    assert verdict.result == "unknown"


def test_its_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(lookahead, "MAX_REMEMBERED", 20)
    game = gomoku(QUIET)
    search = LookAhead(game.rules.grid, Clock(nodes=1000))
    search.ranked(game.position, [move.square for move in game.rules.moves(game.position)], None)
    assert 0 < len(search._searched) <= 20


def test_a_win_that_only_the_look_ahead_sees_is_not_called_proven(monkeypatch):
    monkeypatch.setattr("occurses.engine.duel.solver.STAGES", [])
    verdict = analyse(gomoku(RUN_OF_FOURS))
    assert (verdict.result, verdict.at_least, verdict.at_most) == ("unknown", None, None)


def test_a_proven_win_needs_no_look_ahead(monkeypatch):
    monkeypatch.delattr(LookAhead, "ranked")
    verdict = analyse(Game("gomoku", position=(DATA / "fours.txt").read_text().split()[1]))
    assert (verdict.result, verdict.at_most) == ("p1", 13)


def test_a_win_that_is_proven_late_overrules_the_look_ahead(monkeypatch):
    game = gomoku(RUN_OF_FOURS)
    always_choose(monkeypatch, game, "14 14")
    monkeypatch.setattr("occurses.engine.duel.solver.SHARE_FOR_THREATS", 0)
    verdict = analyse(game)
    assert verdict.result == "p1"
    assert verdict.move != "14 14 X"


def test_a_move_that_is_proven_to_lose_is_not_played(monkeypatch):
    game = gomoku(OPEN_THREE)
    always_choose(monkeypatch, game, "14 14")
    verdict = analyse(game, seconds=0.1)
    assert verdict.move in ("5 7 O", "9 7 O")


def test_the_look_ahead_is_not_offered_what_the_proofs_have_refuted(monkeypatch):
    game, ranked = gomoku(OPEN_THREE), Mock(return_value=[])
    far_block, near_block = move_at(game, "4 7"), move_at(game, "5 7")
    monkeypatch.setattr(DuelSolver, "candidates", lambda *_: [far_block, near_block])
    monkeypatch.setattr(LookAhead, "ranked", ranked)
    analyse(game, seconds=0.1)
    assert ranked.call_args == call(game.position, [near_block.square], None)


def test_expert_hints_and_analyse_all_follow_the_look_ahead(monkeypatch):
    game, talk = gomoku("7 7"), Talk("gomoku", seconds=0.05)
    always_choose(monkeypatch, game, "2 2")
    monkeypatch.setattr("occurses.engine.solver.Solver.equivalents", lambda _, __, move: [move])
    move = level_move("expert", game, Random(1), 0.05)
    verdict = analyse(game, 0.05)
    hint = talk("7 7", "hint")
    assert format_move(game.rules, move) == verdict.move == "2 2 O"
    assert hint.startswith("Try 2 2 O")


@pytest.mark.parametrize(
    ("size", "centre"), [((5, 5, 4), "2 2 X"), ((15, 15, 5), "7 7 X")], ids=str
)
def test_expert_opens_in_the_centre(size, centre):
    game = Game("mnk", size=size)
    moves = {level_move("expert", game, Random(seed), 0.02) for seed in range(8)}
    assert [format_move(game.rules, move) for move in moves] == [centre]


def answers_to_four_moves(seed):
    game, random = Game("gomoku"), Random(seed)
    for move in ("6 7 X", "8 9 X", "4 9 X", "10 5 X"):
        game.play(move if move in game.legal_moves else game.legal_moves[0])
        game.play(format_move(game.rules, level_move("expert", game, random, 0.03)))
    return tuple(game.moves[1::2])


def test_expert_varies_its_answers_by_the_seed():
    answers = {answers_to_four_moves(seed) for seed in range(8)}
    assert len(answers) >= 6


def test_a_seed_repeats_the_answers():
    answers = [answers_to_four_moves(seed=1) for _ in range(2)]
    assert answers[0] == answers[1]


def test_chance_never_chooses_a_clearly_worse_move():
    squares = {best_square(gomoku(OPEN_THREE), 200, Random(seed)) for seed in range(20)}
    assert squares == {"5 7", "9 7"}


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    "size",
    [
        (19, 19, 19),
        (19, 19, 7),
        (19, 19, 4),
        (19, 1, 4),
        (1, 19, 5),
        (9, 9, 5),
        (8, 8, 6),
        (3, 3, 3),
        (19, 19, 2),
        (2, 2, 1),
    ],
    ids=str,
)
def test_it_chooses_an_empty_square_at_every_size_and_stage(size):
    game = random_game(("mnk", None, size), seed=2)
    while game.undo():
        if game.ply % 11 == 0 or len(game.legal_moves) < 4:
            square = best_square(game, nodes=60)
            assert f"{square} {'XO'[game.ply % 2]}" in game.legal_moves


def by_proofs_alone(game, random):
    """The first square by line weights that the proofs do not refute."""
    return Engine(game.rules).analyse(game.position, Clock(0.05), AnalysisScope.RESULT).move


@pytest.mark.exhaustive
def test_moving_second_it_beats_a_player_that_only_has_the_proofs():
    games = [contest(("gomoku",), (by_proofs_alone, "expert"), seed, 0.15) for seed in range(10)]
    assert sum(game.outcome.result == "p2" for game in games) >= 6
