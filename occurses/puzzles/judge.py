"""Whether a try meets its goal. Any move will do that is proven to."""

import threading
from typing import NamedTuple

from ..coach.inquiry import Answer, Ask, Question, answer, explained
from ..coach.mistakes import Goal
from ..engine import Aim, Clock, Engine
from ..game import Node
from ..rules import SIDES

NODES_FOR_A_REPLY = 3000  # a limit in nodes repeats on any machine
PATIENCE = 15  # seconds; a puzzle needs far less, but a position from a game may be too deep


class Ruling(NamedTuple):
    is_right: bool | None  # None if that could not be proven
    purpose: Answer  # of the try
    reply: Answer


def judge(engine: Engine, node: Node, goal: Goal, is_known: bool, stop: threading.Event) -> Ruling:
    """`is_known` spares the search for a move that a study has already proven right."""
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
            moves = goal.moves - (goal.result != SIDES[side])
            deeper = engine.settle(position, goal.result, moves, clock, repeats)
        is_right = goal.is_met(side, deeper)
        if is_right is False:
            found = deeper
    purpose = answer(engine, Question(node.previous, Ask.PURPOSE, move=node.move), stop.is_set)
    reply = explained(engine, Answer(Question(node, Aim.LINE), found), stop.is_set)
    return Ruling(is_right, purpose, reply)
