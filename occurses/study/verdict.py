"""An analysis as the library and `solve` give it, with its moves as text."""

from typing import NamedTuple

from ..engine import Analysis, Clock, Engine
from ..game import Game
from ..rules import Refusal, Rules
from ..rules.notation import format_move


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


def analyse(game: Game, seconds: float = 1.0) -> Verdict:
    """What can be proven of the game's position in so much time. The game stays as it was."""
    if not seconds >= 0:
        raise Refusal("seconds is a number from 0 upwards")
    if game.outcome and not game.outcome.runs:
        return Verdict(game.outcome.result, None, None, None, [])
    found = Engine(game.rules).analyse(game.position, Clock(seconds), repeats=game.node.repeats)
    return verdict_of(game.rules, found)
