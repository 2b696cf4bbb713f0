"""This module puts reasons and results into words. A count is exact, or says "within"."""

from ..engine import Analysis
from ..rules import DRAW, SIDES, Move, Position, Rules
from ..rules.base import in_words
from ..session.phrases import counted, side_name
from .reasons import Point, Reason, main_reason
from .voice import Voice

WHY = "{why} explains."  # This is the tip that ends a message with more behind it.
LONGEST_USEFUL_BOUND = 9  # A longer bound says little more than that the board fills up.


def does(voice: Voice, reason: Reason) -> str:
    """Put a reason into a phrase that follows its move, such as "makes four X in this row"."""
    rules, lines = voice.rules, reason.lines
    mark = rules.show(lines[0].mark)
    marks = f"{in_words(reason.marks)} {mark}"
    four, five = in_words(rules.grid.length - 1), in_words(rules.grid.length)
    match reason.point:
        case Point.COMPLETES:
            return f"completes {marks} {voice.where(lines)}"
        case Point.OPEN_FOUR:
            return f"makes an open {four} {voice.where(lines)}"
        case Point.DOUBLE_THREAT:
            return f"threatens {five} twice, {voice.where(lines)}"
        case Point.POISONED_BLOCK:
            made, helped = voice.where(lines[:1]), voice.lines(lines[1:])
            return f"makes a {four} {made} whose block helps {helped}"
        case Point.UNLIKE_ENDS:
            return f"puts X and O at the ends of {voice.lines(lines)}"
        case Point.BLOCKS if reason.marks == 1:
            return f"ends {mark}'s chances {voice.where(lines)}"
        case Point.BLOCKS:
            return f"blocks the {marks} {voice.where(lines)}"
        case Point.NARROWS:
            return f"shuts one end of the {marks} {voice.where(lines)}"
    return f"makes {marks} {voice.where(lines)}"


def purpose(voice: Voice, position: Position, move: Move) -> str:
    """Say the strongest thing that a move does, and why that matters. A quiet move gets nothing."""
    reason = main_reason(voice.rules, position, move)
    if reason is None:
        return ""
    return does(voice, reason) + _consequence(voice, reason, 1 - position.side)


def _consequence(voice: Voice, reason: Reason, opponent: int) -> str:
    """Give the phrase that says why a reason matters, such as ", so Chaos must block"."""
    four = in_words(voice.rules.grid.length - 1)
    match reason.point:
        case Point.OPEN_FOUR:
            return f", and {voice.side(opponent)} cannot block both ends"
        case Point.THREAT:
            return f", so {voice.side(opponent)} must block"
        case Point.UNLIKE_ENDS:
            return f", so any {four} between them wins"
        case Point.BUILDS if reason.is_open_three:
            return f", with room for an open {four}"
        case Point.BLOCKS | Point.NARROWS if reason.is_open_three:
            return f" before they make an open {four}"
    return ""


def distance(at_least: int | None, at_most: int | None) -> str:
    """Say how soon a win comes, as in " in 3 moves", or nothing if little is known of that."""
    if not at_most or (at_least != at_most and at_most > LONGEST_USEFUL_BOUND):
        return ""
    return f" {'in' if at_least == at_most else 'within'} {counted(at_most, 'move')}"


def verdict(rules: Rules, analysis: Analysis) -> str:
    """Say how a position stands, in a few words."""
    if analysis.result is None:
        return "unproven"
    if analysis.result == DRAW:
        return "a draw with best play"
    how_soon = distance(analysis.at_least, analysis.at_most)
    return f"{winner(rules, analysis.result)} {f'wins{how_soon}' if how_soon else 'is winning'}"


def claim(rules: Rules, analysis: Analysis) -> str:
    """Say in a sentence what is proven of a position."""
    if analysis.result is None:
        return "This is only an estimate."
    if analysis.result == DRAW:
        return "It is a proven draw."
    how_soon = distance(analysis.at_least, analysis.at_most)
    return f"{winner(rules, analysis.result)} has a proven win{how_soon}."


def winner(rules: Rules, result: str) -> str:
    return side_name(rules, SIDES.index(result))
