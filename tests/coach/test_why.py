"""The walk through a plan, and Chaos's pairs."""

import re
from random import Random

import pytest

from occurses import Game
from occurses.coach.inquiry import EngineQuestion, answer
from occurses.coach.remarks import Namer, ScreenNamer
from occurses.coach.steps import steps_of
from occurses.engine import AnalysisScope, Engine, Five
from tests.helpers import Talk, table
from tests.tui.screen import Screen

CROSSING = "....../.O..../.OXX../..XO../....../......"
PAIRED = ".XXOX./.OXOO./...XX./.OX.O./.XOXOX/....X."
DIAGONAL = "the diagonal from 5 0 to 0 5"


@pytest.mark.parametrize("lines", [["hint", "why"], ["why"], ["hint", "why", "why"]])
def test_a_listener_gets_every_step(lines):
    talk = Talk(seconds=1)
    said = talk(f"position {CROSSING}", *lines)
    assert said == (
        f"Order's 1 3 O starts a plan that uses column 1 and {DIAGONAL}, "
        "to win with a poisoned block. "
        "Order's 1 3 O makes three O in column 1, and Chaos blocks with 1 5 X. "
        f"Order's 1 0 O makes four O in column 1, and Chaos blocks with 1 4 X, "
        f"which makes three X on {DIAGONAL}. "
        f"Order's 4 1 X makes an open four on {DIAGONAL}, and Chaos cannot block both ends."
    )
    said = talk("1 3 O", "moves")
    assert said == "1 3 O."


def ghosts(screen):
    return sorted(re.findall(r"[xo]\d", screen.board), key=lambda ghost: ghost[1])


def test_the_screen_plays_an_exchange_at_a_time_and_escape_returns_to_the_hint():
    screen = Screen(seconds=1).type(f":position {CROSSING}").press("h").settle()
    hint = screen.text
    screen.press("w")
    assert "step 1 of 4" in screen.text
    assert ghosts(screen) == ["o1"]
    assert "╱" in screen.board
    screen.press("w")
    assert ghosts(screen) == ["o1", "x2"]
    assert "╱" not in screen.board
    screen.press("w")
    assert ghosts(screen) == ["o1", "x2", "o3", "x4"]
    assert "which makes three X on this diagonal" in screen.message
    assert "╱" in screen.board
    screen.press("w")
    assert "[w]" not in screen.message
    screen.press("w")
    assert "step 1 of 4" in screen.text
    screen.press("escape")
    assert screen.text == hint
    assert screen.moves == []


def test_typing_why_takes_one_step():
    screen = Screen(seconds=1).type(f":position {CROSSING}").press("h").settle()
    screen.type(":why")
    assert "step 1 of" in screen.text
    screen.type(":why")
    assert "step 2 of" in screen.text


def test_moving_pieces_are_played_on_the_board():
    screen = Screen("morris", seconds=99).type(*"123687").press("w").settle()
    boards = [screen.session.scene().node.position for _ in range(2) if screen.press("w")]
    assert boards[0] != boards[1]
    assert len(ghosts(screen)) <= 2
    assert len(screen.moves) == 6


def is_played_out(step):
    return "starts a plan" not in step and "meets a threat" not in step


@pytest.mark.exhaustive
def test_every_short_win_is_walked_to_a_move_that_cannot_be_stopped():
    rows = [row for row in table("distances.tsv") if row["win_in"] in ("3", "4")]
    for row in rows[::3]:
        game = Game(rule=row["rule"], position=row["board"])
        found = answer(Engine(game.rules), EngineQuestion(game.node, AnalysisScope.LINE, 1))
        said = [step.remark.said.aloud() for step in steps_of(game.rules, found)]
        assert game.after(found.analysis.move).text in said[0]
        moves = re.findall(r"\d \d [XO]", " ".join(filter(is_played_out, said)))
        for move in moves:
            game.play(move)
        assert len(moves) >= 3
        assert game.turn == "p2"
        for reply in game.rules.moves(game.position):
            after = game.after(reply).position
            plays = (game.rules.play(after, move) for move in game.rules.moves(after))
            assert game.rules.runs(after.cells) or any(
                game.rules.runs(each.cells) for each in plays
            )


def test_a_long_win_says_what_it_rests_on():
    said = Talk(seconds=0.1)("why")
    assert "four in the centre" in said
    said = Talk("tictactoe")("why")
    assert said.endswith("It is a proven draw. The rest is too long to show.")


def test_a_defence_first_shows_the_threat_that_it_meets():
    said = Talk("mnk", seconds=0.3)("7 7", "0 0", "8 7", "0 2", "9 7", "why")
    assert re.match(r"Player X threatens \d+ 7 X, which wins in 2 moves, using row 7\.", said)


def test_a_lost_side_is_told_of_the_threat_in_one_sentence():
    said = Talk(seconds=0.3)("position ....../....X./....../.OOO../....../..X...", "why")
    assert re.match(r"Chaos's . . X meets a threat: Order's . . O would win in 2 moves", said)
    assert "threatens" not in said


POISONED = ".O..X./.OXXX./.O.O../.XOOX./OX.O../.X...O"


def test_a_defence_names_the_attack_plays_it_out_and_then_shows_the_pairs():
    said = Talk(seconds=1)(f"position {POISONED}", "why")
    falling = "the diagonal from 0 0 to 5 5"
    assert said.startswith(
        f"Order threatens 2 2 O, which wins with a poisoned block, on {falling} and column 4. "
        f"Order's 2 2 O forces a poisoned block, where {falling} and column 4 meet. "
        "Chaos blocks with 4 4 X, which makes four X in column 4. "
        "Order's 4 2 X completes five X in column 4. "
        f"Chaos's 2 2 X stops that: it spoils {falling}. "
        "After Chaos's 2 2 X, every open line holds a pair."
    )


@pytest.mark.parametrize(("keys", "count"), [("w", 1), ("ww", 3)])
def test_the_screen_plays_the_attack_on_the_board_of_the_defence(keys, count):
    screen = Screen(seconds=1).type(f":position {POISONED}").press("w").settle()
    screen.press(*keys)
    assert len(ghosts(screen)) == count
    assert screen.session.scene().node is screen.session.mode.game.node


def test_a_blocked_four_is_named_as_the_threat():
    said = Talk(seconds=1)("position .X..X./.OOX.O/..XO../.XXXO./..XO.O/......", "why")
    assert said.startswith("Order threatens 0 4 X, which completes five X on the diagonal")
    assert "Chaos's 0 4 O stops that: it blocks the four on the diagonal" in said


def test_the_pairs_wait_for_why():
    talk = Talk(seconds=1)
    said = talk(f"position {PAIRED}", "hint")
    assert "pair" not in said
    assert len(talk.scene.marks.signs) == 1
    said = talk("why")
    assert "After Chaos's 1 2 O, every open line holds a pair." in said
    while talk.scene.caption.tip:
        talk("why")
    assert len(talk.scene.marks.signs) > 5
    said = talk("hide")
    assert not said
    assert len(talk.scene.marks.signs) == 1
    talk("hint", "1 2 O")
    assert not talk.scene.marks.signs


@pytest.mark.parametrize("seed", range(12))
def test_the_pairs_stay_and_following_them_wins(seed):
    talk, random = Talk(seconds=1), Random(seed)
    talk(f"position {PAIRED}", "hint", "why", "1 2 O")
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
            assert "no pair" in said
            reply = talk(game.after(random.choice(free)).text)
            assert reply
        assert not (game.outcome and game.outcome.runs)
    assert not talk.scene.marks.signs


@pytest.mark.parametrize("lines", [["0 0 X"], ["1 2 O", "2 2 O", "0 0 X"], ["1 2 O", "new"]])
def test_pairs_go_once_they_no_longer_hold(lines):
    talk = Talk(seconds=1)
    talk(f"position {PAIRED}", "why")
    assert talk.scene.marks.signs
    talk(*lines)
    assert not talk.scene.marks.signs


def test_the_screen_points_at_lines_and_a_listener_gets_their_places():
    rules = Game().rules
    falling, rising, row = (
        Five(line, "X") for line in (range(0, 29, 7), range(5, 26, 5), range(5))
    )
    screen = ScreenNamer(rules)
    names = [screen.where([line]) for line in (row, falling, rising, falling)]
    assert names == ["in this row", "on this diagonal", "on a second diagonal", "on this diagonal"]
    assert screen.lines([falling, rising]) == "these two diagonals"
    assert Namer(rules).where([row, rising]) == f"on row 0 and {DIAGONAL}"
