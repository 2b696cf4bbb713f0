"""This module breaks a plan into steps: each of the winner's moves, and the reply to it."""

from typing import NamedTuple

from ..engine import Analysis, Five, Plan
from ..rules import SIDES, Move, Position, Rules
from .reasons import Point, Reason, explain, fullest, is_forced, lines_changed

DECISIVE = (Point.COMPLETES, Point.OPEN_ENDS, Point.DOUBLE_THREAT, Point.POISONED_BLOCK)
MOST_CROSSINGS = 3
LONGEST_TOLD, MOST_LINES_TOLD = 6, 7  # Nobody could follow more moves, or more lines.


class Step(NamedTuple):
    """A Step is one move of the winner's, with its reason and the best reply."""

    move: Move
    reason: Reason
    reply: Move | None = None  # There is none after a move that decides the game.
    is_forced: bool = False  # whether any other reply loses at once
    joins: Plan = ()  # the fives to which the reply adds a mark


def steps_of(rules: Rules, position: Position, analysis: Analysis) -> tuple[Step, ...]:
    """Give the steps of an analysis's plan.

    There are none for a long plan, or for one whose first step would say it all.
    """
    plan, line, steps = analysis.plan, list(analysis.line), []
    is_long = (analysis.at_most or 0) > LONGEST_TOLD or len(as_lines(rules, plan)) > MOST_LINES_TOLD
    if not plan or is_long:
        return ()
    if analysis.result != SIDES[position.side]:
        position = rules.play(position, line.pop(0))
    while line:
        move = line.pop(0)
        reply = line.pop(0) if line else None
        reason = _main_reason(rules, position, move, plan)
        if reason.point in DECISIVE or reply is None:
            steps.append(Step(move, reason))
            break
        position = rules.play(position, move)
        joins = tuple(five for five in lines_changed(rules, position, reply)[0] if five in plan)
        steps.append(Step(move, reason, reply, is_forced(rules, position, reply), joins))
        position = rules.play(position, reply)
    return tuple(steps) if len(steps) > 1 else ()


def _main_reason(rules: Rules, position: Position, move: Move, plan: Plan) -> Reason:
    """Give the threat that a move makes, or else what it does for the plan."""
    reasons = explain(rules, position, Analysis(None, (move,)))
    threats = [each for each in reasons if each.point in (*DECISIVE, Point.THREAT)]
    built = lines_changed(rules, position, move)[0]
    planned = {five: marks for five, marks in built.items() if five in plan}
    if threats:
        return threats[0]
    if planned:
        return fullest(rules, Point.BUILDS, planned)
    return reasons[0] if reasons[0].point is Point.ONLY_BLOCK else Reason(Point.WAITS)


def as_lines(rules: Rules, plan: Plan) -> list[Five]:
    """Merge the fives of one mark in one row, column or diagonal into one longer line."""
    squares: dict[Five, list[int]] = {}
    for line, mark in plan:
        squares.setdefault(Five(rules.grid.track_of(line), mark), []).extend(line)
    return [
        Five(range(min(each), max(each) + 1, track.step), mark)
        for (track, mark), each in squares.items()
    ]


def lines_played(rules: Rules, analysis: Analysis) -> list[Five]:
    """List the plan's lines in the order in which the line of play adds to them."""
    lines = as_lines(rules, analysis.plan)
    played = (
        five
        for move in analysis.line
        for five in lines
        if move.mark == five.mark and move.square in five.line
    )
    return list(dict.fromkeys(played))


def crossings(lines: list[Five], play: tuple[Move, ...]) -> list[int]:
    """List the squares of this play at which two of these lines cross."""
    shared = [
        move.square
        for move in play
        if len({line.step for line, _ in lines if move.square in line}) > 1
    ]
    return shared[:MOST_CROSSINGS]
