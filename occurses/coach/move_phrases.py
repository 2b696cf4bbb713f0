"""What a move does and who is winning, in words. A count is exact, or says "within"."""

from ..engine import Analysis, Five
from ..rules import DRAW, SIDES, Move, Position, Rules
from ..rules.base import in_words
from ..session.phrases import counted, side_name
from .inquiry import EngineAnswer
from .reasons import DEFENCES, Point, Reason, main_reason
from .remarks import Namer

WHY = "{why} explains."  # the tip that ends a message with more behind it
LONGEST_USEFUL_BOUND = 9  # A longer bound says little more than that the board fills up.


def does(namer: Namer, reason: Reason) -> str:
    """Put a reason into a phrase that follows its move, such as "makes four X in this row"."""
    rules, lines = namer.rules, reason.lines
    mark = rules.show(lines[0].mark)
    marks = f"{in_words(reason.marks)} {mark}"
    four = in_words(rules.grid.length - 1)
    match reason.point:
        case Point.COMPLETES:
            return f"completes {marks} {namer.where(lines)}"
        case Point.OPEN_FOUR:
            return f"makes an open {four} {namer.where(lines)}"
        case Point.DOUBLE_THREAT:
            return f"makes a double threat, {namer.where(lines)}"
        case Point.POISONED_BLOCK:
            return f"forces a poisoned block, where {namer.lines(lines)} meet"
        case Point.UNLIKE_ENDS:
            return f"puts X and O at the ends of {namer.lines(lines)}"
        case Point.BLOCKS if reason.marks == 1:
            return f"spoils {namer.lines(lines)} for {mark}"
        case Point.BLOCKS:
            return f"blocks the {marks} {namer.where(lines)}"
        case Point.NARROWS:
            return f"shuts one end of the {marks} {namer.where(lines)}"
    return f"makes {marks} {namer.where(lines)}"


def purpose(namer: Namer, position: Position, move: Move) -> str:
    """Say the strongest thing that a move does, and why that matters. A quiet move gets nothing."""
    reason = main_reason(namer.rules, position, move)
    if reason is None:
        return ""
    return does(namer, reason) + _consequence(namer, reason, 1 - position.side)


def threat_stopped(namer: Namer, position: Position, move: Move, threat: Analysis | None) -> str:
    """Say what a defence takes from the opponent's threatened win.

    The phrase is empty if there is no threat, or if the move has a plainer reason.
    """
    reason = main_reason(namer.rules, position, move)
    if threat is None or (reason and _is_plain(namer.rules, reason)):
        return ""
    attack = namer.move_by(1 - position.side, threat.move)
    if spoilt := lines_spoilt(move, threat):
        return f"spoils {namer.lines(spoilt)}, and so stops a win by {attack}"
    return f"stops a win by {attack}, which would use {namer.lines(threat.plan)}"


def _is_plain(rules: Rules, reason: Reason) -> bool:
    """Tell whether a reason needs no more words: an attack, or a block of a four or open three."""
    is_four = reason.marks >= rules.grid.length - 1
    return reason.point not in DEFENCES or reason.is_open_three or is_four


def lines_spoilt(move: Move, win: Analysis) -> list[Five]:
    """List the lines of a win's plan that this move makes impossible to complete."""
    return [five for five in win.plan if move.square in five.line and move.mark != five.mark]


def _consequence(namer: Namer, reason: Reason, opponent: int) -> str:
    """Return the phrase that says why a reason matters, such as ", so Chaos must block"."""
    four = in_words(namer.rules.grid.length - 1)
    match reason.point:
        case Point.OPEN_FOUR:
            return f", and {namer.side(opponent)} cannot block both ends"
        case Point.THREAT:
            return f", so {namer.side(opponent)} must block"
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


def who_is_winning(rules: Rules, analysis: Analysis) -> str:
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


def outlook(namer: Namer, found: EngineAnswer) -> str:
    """Say in a sentence what is proven after the engine's move, or how long it holds out."""
    analysis, opponent = found.analysis, 1 - found.question.node.position.side
    if analysis.at_least and not found.is_win:
        bound = "" if analysis.is_exact else "at least "
        moves = counted(analysis.at_least, "move")
        return f"Then {namer.side(opponent)} needs {bound}{moves} to win."
    return claim(namer.rules, analysis)


def winner(rules: Rules, result: str) -> str:
    return side_name(rules, SIDES.index(result))
