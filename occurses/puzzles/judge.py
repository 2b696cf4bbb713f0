"""Whether a try meets its goal. Any move will do that is proven to."""

import threading
from typing import NamedTuple

from ..coach.inquiry import EngineAnswer, EngineQuestion, with_defence
from ..coach.mistakes import Goal
from ..engine import Analysis, AnalysisScope, Clock, Engine
from ..rules import SIDES
from ..tree import Node

NODES_FOR_A_REPLY = 3000  # A limit in nodes gives the same reply on any machine.
PATIENCE = 15  # seconds; only a deep position from a game ever needs so long


class JudgedTry(NamedTuple):
    is_right: bool | None  # None if neither could be proven
    tried: EngineAnswer  # the try, with the threat that it breaks and the pairs that it leaves
    reply: EngineAnswer


def judge(
    engine: Engine, node: Node, goal: Goal, is_known: bool, stop: threading.Event
) -> JudgedTry:
    """Judge the move that led to this node, and find the best reply.

    `is_known` says that a study has already proven the move right.
    """
    position, side, repeats = node.position, 1 - node.position.side, node.repeats
    found = engine.analyse(
        position, Clock(PATIENCE, stop.is_set, NODES_FOR_A_REPLY), AnalysisScope.LINE, repeats
    )
    is_right = is_known or goal.is_met(side, found)
    if is_right is None:
        clock = Clock(PATIENCE, stop.is_set)
        if goal.moves is None:
            deeper = engine.analyse(position, clock, AnalysisScope.RESULT, repeats)
        else:
            # A loser meets the goal if there is no win that is one move quicker.
            moves = goal.moves if goal.result == SIDES[side] else goal.moves - 1
            deeper = engine.settle(position, goal.result, moves, clock, repeats)
        is_right = goal.is_met(side, deeper)
        if is_right is False:
            found = deeper
    assert node.move
    question = EngineQuestion(node.previous, AnalysisScope.LINE)
    tried = EngineAnswer(question, Analysis(None, (node.move,)))
    reply = EngineAnswer(EngineQuestion(node, AnalysisScope.LINE), found)
    return JudgedTry(
        is_right, with_defence(engine, tried, stop.is_set), with_defence(engine, reply, stop.is_set)
    )
