"""Rulings on tries, against the distances of a separate solver."""

from threading import Event

import pytest

from occurses import Game
from occurses.coach.mistakes import Goal
from occurses.engine import Engine
from occurses.puzzles.judge import judge
from occurses.rules.notation import parse_move
from tests.helpers import played, table


@pytest.mark.parametrize("turn", ["p1", "p2"])
@pytest.mark.parametrize("nodes", [1, 3000], ids=["by the deeper search", "by the first"])
def test_a_try_is_right_if_it_wins_as_soon_or_lasts_as_long(turn, nodes, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.judge.NODES_FOR_A_REPLY", nodes)
    rows = [row for row in table("distances.tsv") if row["win_in"] == "5"]
    games = [(Game(rule=row["rule"], position=row["board"]), row["best_moves"]) for row in rows]
    rulings = set()
    for game, best in [each for each in games if each[0].turn == turn][:2]:
        engine, goal = Engine(game.rules), Goal("p1", 5 - (turn == "p1"))
        for move in [*best.split(","), *game.legal_moves[::9]]:
            node = game.after(parse_move(game.rules, game.position, move))
            if not node.outcome:
                is_right = judge(engine, node, goal, False, Event()).is_right
                assert is_right == (move in best.split(",")), (game.start, move)
                rulings.add(is_right)
    assert rulings == {True, False}


def test_a_move_that_a_study_has_proven_needs_no_second_proof(monkeypatch):
    monkeypatch.setattr("occurses.puzzles.judge.PATIENCE", 1e-9)
    game = played(["5 0 O", "0 1 X", "0 3 O", "2 5 X", "3 5 O"])
    ruling = [
        judge(Engine(game.rules), game.node, Goal("p1"), is_known, Event()).is_right
        for is_known in (False, True)
    ]
    assert ruling == [None, True]
