"""This module puts reasons and results into words. A count is exact, or says "within"."""

from ..engine import Analysis, Five
from ..rules import DRAW, SIDES, Move, Position, Rules
from ..rules.base import in_words
from ..session.phrases import counted, side_name
from .inquiry import Answer
from .reasons import DEFENCES, Point, Reason, main_reason
from .voice import Voice

WHY = "{why} explains."  # This is the tip that ends a message with more behind it.
LONGEST_USEFUL_BOUND = 9  # A longer bound says little more than that the board fills up.


def does(voice: Voice, reason: Reason) -> str:
    """Put a reason into a phrase that follows its move, such as "makes four X in this row"."""
    rules, lines = voice.rules, reason.lines
    mark = rules.show(lines[0].mark)
    marks = f"{in_words(reason.marks)} {mark}"
    four = in_words(rules.grid.length - 1)
    match reason.point:
        case Point.COMPLETES:
            return f"completes {marks} {voice.where(lines)}"
        case Point.OPEN_FOUR:
            return f"makes an open {four} {voice.where(lines)}"
        case Point.DOUBLE_THREAT:
            return f"makes a double threat, {voice.where(lines)}"
        case Point.POISONED_BLOCK:
            return f"forces a poisoned block, where {voice.lines(lines)} meet"
        case Point.UNLIKE_ENDS:
            return f"puts X and O at the ends of {voice.lines(lines)}"
        case Point.BLOCKS if reason.marks == 1:
            return f"spoils {voice.lines(lines)} for {mark}"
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


def threat_stopped(voice: Voice, position: Position, move: Move, threat: Analysis | None) -> str:
    """Say what a defence takes from the opponent's threatened win.

    The phrase is empty if there is no threat, or if the move has a plainer reason.
    """
    reason = main_reason(voice.rules, position, move)
    if threat is None or (reason and _is_plain(voice.rules, reason)):
        return ""
    attack = voice.move_by(1 - position.side, threat.move)
    if spoilt := lines_spoilt(move, threat):
        return f"spoils {voice.lines(spoilt)}, and so stops a win by {attack}"
    return f"stops a win by {attack}, which would use {voice.lines(threat.plan)}"


def _is_plain(rules: Rules, reason: Reason) -> bool:
    """Tell whether a reason needs no more words: an attack, or a block of a four or open three."""
    is_four = reason.marks >= rules.grid.length - 1
    return reason.point not in DEFENCES or reason.is_open_three or is_four


def lines_spoilt(move: Move, win: Analysis) -> list[Five]:
    """List the lines of a win's plan that this move makes impossible to complete."""
    return [five for five in win.plan if move.square in five.line and move.mark != five.mark]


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


def outlook(voice: Voice, found: Answer) -> str:
    """Say in a sentence what is proven after the engine's move, or how long it holds out."""
    analysis, opponent = found.analysis, 1 - found.question.node.position.side
    if analysis.at_least and not found.is_win:
        bound = "" if analysis.is_exact else "at least "
        moves = counted(analysis.at_least, "move")
        return f"Then {voice.side(opponent)} needs {bound}{moves} to win."
    return claim(voice.rules, analysis)


def winner(rules: Rules, result: str) -> str:
    return side_name(rules, SIDES.index(result))
