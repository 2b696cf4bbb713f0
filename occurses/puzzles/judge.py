"""This module decides whether a try meets its goal. Any move will do that is proven to."""

import threading
from typing import NamedTuple

from ..coach.inquiry import Answer, Question, with_defence
from ..coach.mistakes import Goal
from ..engine import Aim, Analysis, Clock, Engine
from ..rules import SIDES
from ..tree import Node

NODES_FOR_A_REPLY = 3000  # A limit in nodes gives the same reply on any machine.
PATIENCE = 15  # seconds; only a deep position from a game ever needs so long


class Ruling(NamedTuple):
    is_right: bool | None  # It is None if neither could be proven.
    tried: Answer  # the try itself, with the threat that it breaks and the pairs that it leaves
    reply: Answer


def judge(engine: Engine, node: Node, goal: Goal, is_known: bool, stop: threading.Event) -> Ruling:
    """Judge the move that led to this node, and find the best reply.

    `is_known` says that a study has already proven the move right.
    """
    position, side, repeats = node.position, 1 - node.position.side, node.repeats
    found = engine.analyse(
        position, Clock(PATIENCE, stop.is_set, NODES_FOR_A_REPLY), Aim.LINE, repeats
    )
    is_right = is_known or goal.is_met(side, found)
    if is_right is None:
        clock = Clock(PATIENCE, stop.is_set)
        if goal.moves is None:
            deeper = engine.analyse(position, clock, Aim.RESULT, repeats)
        else:
            # A loser meets the goal if there is no win that is one move quicker.
            moves = goal.moves if goal.result == SIDES[side] else goal.moves - 1
            deeper = engine.settle(position, goal.result, moves, clock, repeats)
        is_right = goal.is_met(side, deeper)
        if is_right is False:
            found = deeper
    assert node.move
    tried = Answer(Question(node.previous, Aim.LINE), Analysis(None, (node.move,)))
    reply = Answer(Question(node, Aim.LINE), found)
    return Ruling(
        is_right, with_defence(engine, tried, stop.is_set), with_defence(engine, reply, stop.is_set)
    )
