"""An analysis as text, for the public API and `solve`."""

from typing import NamedTuple

from ..rules import Rules
from ..rules.notation import format_move
from .solver import Analysis


class Verdict(NamedTuple):
    result: str  # "p1", "p2" or "draw" when proven, and otherwise "unknown"
    move: str | None  # None when the game is over
    at_least: int | None  # proven bounds on the quickest win, in the winner's own moves
    at_most: int | None
    line: list[str]  # legal play, starting with `move`


def verdict_of(rules: Rules, found: Analysis) -> Verdict:
    line = [format_move(rules, move) for move in found.line]
    move = line[0] if line else None
    return Verdict(found.result or "unknown", move, found.at_least, found.at_most, line)


def plan_as_text(rules: Rules, found: Analysis) -> list[str] | None:
    """Write each five of the plan as its two ends and its mark. Return None if there is no plan."""
    if not found.plan:
        return None
    label = rules.grid.label
    return [
        f"{label(line[0])} {label(line[-1])} {rules.show(mark)}"
        for line, mark in sorted(found.plan, key=lambda five: five.line[0])
    ]
