"""Plans and pairs in words, read against the board."""

import re
from random import Random

import pytest

from occurses import Game
from occurses.coach.inquiry import Question, answer
from occurses.coach.reasons import Point
from occurses.coach.words import LineNames
from occurses.engine import Aim, Engine
from tests.coach.test_reasons import check, finishers
from tests.helpers import Talk, table

CROSSING = "....../.O..../.OXX../..XO../....../......"
PAIRED = ".XXOX./.OXOO./...XX./.OX.O./.XOXOX/....X."


def test_a_hint_tells_the_plan_and_draws_it():
    talk = Talk(seconds=1)
    assert talk(f"position {CROSSING}", "hint") == (
        "Best: 1 3 O. Proven: Order wins in 4. The plan: O in column 1 and X in the diagonal from "
        "5 0 to 0 5, crossing at 1 4. First 1 3 O makes three O in column 1, met by 1 5 X. Then "
        "1 0 O makes a four in column 1 and forces 1 4 X, which joins that diagonal. Now 4 1 X "
        "makes an open four in that diagonal."
    )
    strokes, _, signs = talk.scene.marks
    assert set(strokes) == {(range(1, 32, 6), "thin nought"), (range(5, 31, 5), "thin cross")}
    assert [text for text, _ in signs[None, 25].texts] == ["x", "4"]


def test_every_step_of_a_plan_is_true():
    forced = 0
    for row in [row for row in table("distances.tsv") if row["win_in"] in ("3", "4")]:
        game = Game(rule=row["rule"], position=row["board"])
        rules, position = game.rules, game.position
        found = answer(Engine(rules), Question(game.node, Aim.LINE, 1))
        if not found.is_win:
            position = rules.play(position, found.analysis.move)
        assert found.steps or len(found.analysis.plan) > 7
        for move, reason, reply, is_forced, joins in found.steps:
            check(rules, position, move, reason)
            if reply:
                position = rules.play(position, move)
                if is_forced:
                    others = (
                        rules.play(position, m).cells for m in rules.moves(position) if m != reply
                    )
                    assert all(rules.runs(cells) or finishers(rules, cells, 0) for cells in others)
                    forced += 1
                position = rules.play(position, reply)
                for line, mark in joins:
                    assert reply.square in line and rules.is_open(position.cells, line, mark)
            elif reason.point is Point.POISONED_BLOCK:
                assert found.analysis.line[-2].square in reason.lines[0]
    assert forced > 20


def test_a_long_win_says_what_it_rests_on():
    assert "through the centre" in Talk(seconds=0.1)("hint")
    assert "centre" not in Talk("tictactoe")("hint")


def test_a_block_in_mnk_names_the_three_that_it_stops():
    said = Talk("mnk", seconds=0.3)("7 7", "0 0", "8 7", "0 2", "9 7", "hint")
    assert "the three X in row 7, and so breaks a plan to win within 2" in said


def test_a_defence_says_first_which_plan_it_breaks():
    said = Talk(seconds=1)(f"position {PAIRED}", "hint")
    assert said.startswith("Best: 1 2 O stops the three X in the diagonal from 0 1 to 4 5, and")
    assert "to win within 3 that also uses X in row 2, and leaves a pair" in said


@pytest.mark.parametrize("seed", range(12))
def test_a_hints_pairs_stay_and_following_them_wins(seed):
    talk, random = Talk(seconds=1), Random(seed)
    talk(f"position {PAIRED}", "hint", "1 2 O")
    game = talk.game
    while not game.rules.is_dead(game.position.cells):
        assert talk.scene.marks.signs
        said, mark = talk(random.choice(game.legal_moves)), game.node.move.mark
        if found := re.search(r"Its partner is (. .)", said):
            talk(f"{found[1]} {'XO'.replace(mark, '')}")
        elif talk.scene.marks.signs:
            free = [
                m
                for m in game.rules.moves(game.position)
                if (None, m.square) not in talk.scene.marks.signs
            ]
            assert "no pair" in said and talk(game.after(random.choice(free)).text)
        assert not (game.outcome and game.outcome.runs)
    assert not talk.scene.marks.signs


@pytest.mark.parametrize("lines", [["0 0 X"], ["1 2 O", "2 2 O", "0 0 X"], ["1 2 O", "new"]])
def test_pairs_go_once_they_no_longer_hold(lines):
    talk = Talk(seconds=1)
    assert talk(f"position {PAIRED}", "hint") and talk.scene.marks.signs
    assert talk(*lines) and not talk.scene.marks.signs


def test_a_diagonal_gets_a_short_name_only_where_that_can_mean_no_other():
    names = LineNames(Game().rules)
    falling, beside, rising = range(0, 29, 7), range(1, 30, 7), range(5, 26, 5)
    in_full = names(falling)
    assert names(falling) == "that diagonal" != in_full
    assert "from 5 0" in names(rising) and names(falling) == "the falling diagonal"
    assert "from 1 0" in names(beside) and names(falling) == in_full
