"""This module finds Order and Chaos puzzles in random games.

Its searches are limited by nodes and not by time, so a seed always gives the same puzzle.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..engine import Aim, Cancelled, Clock, Engine
from ..rules import SIDES, Position, find_rules
from ..rules.notation import format_board

ORDER = 0
GRADES = {"easy": (2,), "medium": (3,), "hard": (4, 5)}  # the length of Order's win or threat
LADDER = ("easy", "easy", "medium", "medium", "hard")  # the grade at each rung
FEWEST_MARKS, MOST_MARKS = 13, 25
NODES_FOR_A_TRY, NODES_FOR_A_DISTANCE = 500, 3000


class Puzzle(NamedTuple):
    board: str
    length: int | None  # Order must win in so many moves. With None, Chaos must find a defence.
    grade: str

    @property
    def title(self) -> str:
        return f"Order to win in {self.length}" if self.length else "Chaos's only defence"


def grade_at(rung: int) -> str:
    return LADDER[min(rung, len(LADDER) - 1)]


def make_puzzle(seed: int, rung: int, cancelled: Cancelled = lambda: False) -> Puzzle | None:
    """Make a puzzle of the grade that LADDER gives for this rung, or give None if cancelled.

    From one rung to the next, the puzzles are for Order and for Chaos in turn.
    """
    grade, side, rules = grade_at(rung), (seed + rung) % 2, find_rules()
    random = Random(f"puzzle {seed} {rung}")
    while not cancelled():
        engine = Engine(rules)
        for position in _careless_game(engine, random):
            if position.side == side and not cancelled():
                length = _length(engine, position, GRADES[grade], cancelled)
                if length in GRADES[grade]:
                    return Puzzle(format_board(rules, position), None if side else length, grade)
    return None


def _careless_game(engine: Engine, random: Random) -> Iterator[Position]:
    """Yield the middle positions of a game between two medium players."""
    position = engine.rules.start
    for marks in range(1, MOST_MARKS + 1):
        move = engine.choose("medium", position, Clock(), random)
        position = engine.rules.play(position, move)
        if engine.rules.outcome(position, move):
            return
        if marks >= FEWEST_MARKS:
            yield position


def _length(
    engine: Engine, position: Position, wanted: tuple[int, ...], cancelled: Cancelled
) -> int | None:
    """Give the length of Order's win, if exactly one move makes it or stops it."""
    rules, mover = engine.rules, SIDES[position.side]
    attack = Position(position.cells, ORDER)  # With Chaos to move, this is what a pass would allow.
    clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_TRY)
    threat = engine.analyse(attack, clock, Aim.RESULT)
    if threat.at_most is None or threat.at_most < min(wanted):
        return None
    if position != attack and engine.analyse(position, clock, Aim.RESULT).result != mover:
        return None
    winners = 0
    moves = rules.moves(position)
    moves.sort(key=lambda move: rules.grid.distance_from_centre(move.square))
    for move in moves:
        result = engine.analyse(rules.play(position, move), clock, Aim.RESULT).result
        winners += result == mover
        if result is None or winners > 1:
            return None
    clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_DISTANCE)
    threat = engine.analyse(attack, clock, Aim.DISTANCE)
    return threat.at_most if threat.is_exact else None
