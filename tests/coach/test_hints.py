import re
from random import Random
from threading import Event

import pytest

from occurses import analyse
from occurses.coach.inquiry import EngineAnswer, EngineQuestion, answer
from occurses.coach.values import MoveValues
from occurses.engine import Analysis, AnalysisScope, Clock, Engine
from occurses.players import Level, Turn
from occurses.rules import SIDES
from occurses.session.events import Refused
from tests.helpers import ORDER_WINS, Talk, new_session, played, random_game

THREE = "....../....O./.XXX../....../....../......"


def test_hint_all_and_hide():
    talk = Talk("tictactoe", seconds=99)
    said = talk("1", "all")
    assert said == "1 move draws: square 5. 7 moves lose."
    said = talk("2", "hint")
    assert "Player X has a proven win in 3 moves." in said
    assert talk.scene.marks.signs
    talk("hide")
    assert not talk.scene.marks.signs
    said = Talk(seconds=0.02)(f"position {THREE}", "all")
    assert "among them 4 2 X in 2 moves" in said
    assert len(said) < 250


@pytest.mark.parametrize("command", ["hint", "all", "why"])
def test_there_is_no_help_on_the_computers_turn_or_after_the_end(command):
    session = new_session(seats=("human", "easy"))
    session.execute("1 1 X")
    events = session.execute(command)
    assert events == [Refused("it is not your turn", is_bad_line=False)]
    said = Talk()(*ORDER_WINS, command)
    assert said == "INVALID: the game is over"
    said = Talk(saves=True)("1 1 X", "games", command)
    assert "is no command here" in said


def rated(game):
    ratings, engine = MoveValues(game, 999), Engine(game.rules)
    while question := ratings.question:
        ratings.add(answer(engine, question))
    found = {node.text: ratings.of(move) for move, node in ratings.nodes.items()}
    return {move: (each.result, each.at_least, each.at_most) for move, each in found.items()}


def test_every_move_is_rated_with_its_distance():
    game = played(["1", "2", "5", "9"], "tictactoe")
    assert rated(game) == {
        "2 0 X": ("draw", None, None),
        "0 1 X": ("p1", 2, 2),
        "2 1 X": ("draw", None, None),
        "0 2 X": ("p1", 2, 2),
        "1 2 X": ("draw", None, None),
    }
    game = played(["1", "4", "2", "5"], "tictactoe")
    assert rated(game)["2 0 X"] == ("p1", 1, 1)


def test_the_engine_is_told_which_positions_would_repeat():
    """A side that is otherwise lost can bring a position up for the third time."""
    for seed in range(999):
        game = random_game(("morris", "adjacent"), seed, 60)
        engine, node = Engine(game.rules), game.node.parent
        drawn = game.outcome and game.outcome.result == "draw"
        if drawn and engine.analyse(node.position, Clock()).result == SIDES[1 - node.position.side]:
            unaware = engine.choose("expert", node.position, Clock(), Random(""))
            if unaware != game.node.move:
                break
    else:
        pytest.fail("no such game came up")
    assert answer(engine, EngineQuestion(node, AnalysisScope.LINE, 99)).analysis.result == "draw"
    game.undo()
    verdict = analyse(game, 99)
    assert verdict.result == "draw"
    move = Level("expert").choose(Turn(game.rules, node, 99, "", lambda _: engine), Event())
    assert rated(game)[move][0] == "draw"


def test_a_hint_draws_its_move_and_the_line_that_it_speaks_of_and_no_more():
    talk = Talk(seconds=1)
    said = talk("position ....../.O..../.OXX../..XO../....../......", "hint")
    assert said == (
        "Play 1 3 O: it makes three O in column 1, with room for an open four. "
        "Order has a proven win in 4 moves. 'why' explains."
    )
    strokes, _, signs = talk.scene.marks
    assert "three O in this column," in talk.scene.caption.text
    assert strokes == [(range(1, 26, 6), "thin nought")]
    assert list(signs) == [(None, 19)]


@pytest.mark.exhaustive
def test_a_side_that_is_lost_in_the_long_run_is_told_so_only_by_why():
    talk = Talk(seconds=0.2)
    hint = talk("1 2 X", "hint")
    why = talk("why")
    assert re.match(r"Try . . O: it ", hint)
    assert "proven" not in hint
    assert "Order has a proven win" in why


def test_a_side_that_is_lost_soon_is_told_so_at_once():
    said = Talk(seconds=0.2)(f"position {THREE}, 4 2 X", "hint")
    assert "Order has a proven win in 1 move." in said


def test_a_defence_that_wins_says_what_it_takes_from_order():
    talk = Talk(seconds=0.2)
    said = talk("position .....X/XX.OX./.X..X./.XOXO./XOOXOO/..O.O.", "hint")
    assert said.startswith("Play 2 1 X: it spoils column 2, and so stops a win by Order's 2 1 O.")
    assert talk.scene.marks.strokes


def test_a_win_in_one_needs_no_more():
    said = Talk()(*ORDER_WINS[:-1], "hint")
    assert said == "Play 4 0 X: it completes five X in row 0."


def test_why_is_not_offered_where_it_would_repeat_the_hint():
    talk = Talk("gomoku", seconds=0.05)
    hint = talk("7 7", "hint")
    why = talk("why")
    assert hint.endswith("This is only an estimate.")
    assert why == "INVALID: there is no more to show"


def test_why_gives_the_hint_where_there_is_no_more():
    said = Talk("gomoku", seconds=0.05)("7 7", "why")
    assert said.startswith("Try ")


def test_the_time_between_the_searches_of_all_counts(monkeypatch):
    """Each answer comes after a pause of a tenth of the time that is allowed."""
    now = [0.0]
    monkeypatch.setattr("occurses.engine.clock.perf_counter", lambda: now[0])
    ratings, asked = MoveValues(played([], "mnk"), seconds=2), 0
    while question := ratings.question:
        now[0], asked = now[0] + 1, asked + 1
        ratings.add(EngineAnswer(question, Analysis(None)))
    assert asked == 10
