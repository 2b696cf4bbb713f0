"""This module words a review's findings on one move, for captions, listeners and scripts."""

from ..coach.endings import ORDER
from ..coach.inquiry import Answer
from ..coach.mistakes import Mistake
from ..coach.reasons import DECISIVE, DEFENCES, Point, Reason, difference, main_reason
from ..coach.tactics import Tactic
from ..coach.voice import Voice
from ..coach.words import distance, does, lines_spoilt, purpose, verdict, winner
from ..engine import Analysis
from ..rules import DRAW, SIDES, OrderChaos, Rules
from ..rules.base import in_words
from ..tree import Node
from .review import Review


def move_named(voice: Voice, node: Node) -> str:
    """Name the move that led here, in a sentence."""
    assert node.move
    return f"{voice.side(node.previous.position.side)} played {voice.move(node.move)}."


def move_explained(voice: Voice, node: Node) -> str:
    """Say what the move that led here does, or just name it if it does little."""
    assert node.move
    reason = purpose(voice, node.previous.position, node.move)
    return (
        f"{voice.move_by(node.previous.position.side, node.move)} {reason}."
        if reason
        else move_named(voice, node)
    )


def mistake_made(voice: Voice, review: Review, mistake: Mistake) -> str:
    """Write the sentence on a mistake: what it cost, which move was better, and why.

    The caller adds the full stop, since it may put other words first.
    """
    names_reply = reply_to_show(voice.rules, mistake) is not None
    played = voice.played(mistake.node) if names_reply else voice.move(mistake.move)
    return f"{played} ({mistake.sign}) {_judgement(voice, review, mistake)}"


def reply_to_show(rules: Rules, mistake: Mistake) -> Answer | None:
    """Return the reply to a mistake, if nothing else sets the better move apart."""
    position, better = mistake.node.previous.position, mistake.better.analysis.move
    return None if difference(rules, position, better, mistake.move) else mistake.allowed


def comment(voice: Voice, review: Review, node: Node) -> str:
    """Give the review's verdict on the move that led here, for a list of all the moves."""
    if mistake := review.mistake(node):
        return f"{mistake.sign} This {_judgement(voice, review, mistake)}"
    if node.outcome:
        result = node.outcome.result
        return "it is a draw" if result == DRAW else f"{winner(voice.rules, result)} wins"
    return verdict(voice.rules, Analysis(review.result(node)))


def prospect(rules: Rules, review: Review, node: Node) -> str:
    """Say who is winning in this position, and how soon."""
    return verdict(rules, review.known(node)._replace(result=review.result(node)))


def _judgement(voice: Voice, review: Review, mistake: Mistake) -> str:
    rules, move = voice.rules, mistake.better.analysis.move
    cost, better = _cost(voice, review, mistake), f"better is {voice.move(move)}"
    if reply := reply_to_show(rules, mistake):
        punishment, gain = _reply_made(voice, mistake, reply), _reply_denied(voice, mistake, reply)
        return f"{cost}, {punishment}; {better}, which {gain}"
    reason = difference(rules, mistake.node.previous.position, move, mistake.move)
    if reason is None:  # The reply has not been sought yet.
        return f"{cost}; {better}"
    pattern = mistake.pattern(rules)
    # A reason on two lines leaves no room for the name, and a decisive one has it already.
    if pattern and len(reason.lines) == 1 and reason.point not in DECISIVE:
        cost += _by_tactic(mistake, pattern.tactic)
    return f"{cost}; {better}, which {_gain(voice, mistake, reason)}"


def _by_tactic(mistake: Mistake, tactic: Tactic) -> str:
    """Return the words that add the tactic to a mistake's cost."""
    if tactic is Tactic.BLOCK_A_FOUR:  # The reason for the better move says so.
        return ""
    if mistake.is_blunder:
        return f", and {'misses' if mistake.side == ORDER else 'allows'} {tactic.noun}"
    return f" with {tactic.noun}"


def _cost(voice: Voice, review: Review, mistake: Mistake) -> str:
    node, (result, moves) = mistake.node, mistake.goal
    if mistake.is_blunder:
        return (
            "gives away the draw"
            if result == DRAW
            else f"gives away {voice.side(mistake.side)}'s win"
        )
    if result == SIDES[mistake.side]:
        how_soon = distance(review.known(node.previous).at_least, moves)
        return f"misses a win{how_soon}" if how_soon else "misses a quicker win"
    if node.outcome:
        return "loses at once"
    how_soon = distance(review.known(node).at_least, mistake.moves)
    return f"lets {winner(voice.rules, result)} win{how_soon or ' sooner'}"


def _gain(voice: Voice, mistake: Mistake, reason: Reason) -> str:
    """Say what the better move does that the played one does not."""
    if reason.point is Point.HELPS:
        marks = f"{in_words(reason.marks)} {voice.rules.show(mistake.move.mark)}"
        return f"avoids {marks} {voice.where(reason.lines)}"
    return does(voice, reason)


def _reply_made(voice: Voice, mistake: Mistake, reply: Answer) -> str:
    """Name the reply that punishes a mistake, as in "starting with 3 3 X"."""
    position, move = mistake.node.position, reply.analysis.move
    opponent = voice.side(position.side)
    if mistake.side != ORDER and (pattern := mistake.pattern(voice.rules)):
        return f"as {voice.move(move)} leads to {pattern.tactic.noun}"
    if reply.is_win and not mistake.is_blunder:
        return f"starting with {voice.move(move)}"
    reason = main_reason(voice.rules, position, move)
    # Other games have longer names, and a plan is drawn in place of the blocked line.
    has_room = isinstance(voice.rules, OrderChaos) and not mistake.better.analysis.plan
    if reason and reason.point in DEFENCES and has_room:
        return f"as {opponent} blocks {voice.lines(reason.lines[:1])} with {voice.move(move)}"
    return f"as {opponent} replies {voice.move(move)}"


def _reply_denied(voice: Voice, mistake: Mistake, reply: Answer) -> str:
    """Say what the better move takes from the reply, or else where it leads."""
    better, win = mistake.better.analysis, reply.analysis
    if mistake.better.is_win and better.plan:
        if pattern := mistake.pattern(voice.rules):
            voice.draw(pattern.lines)
            return f"leads to {pattern.tactic.noun}"
        return f"wins {voice.where(better.plan)}"
    plan = win.plan if reply.is_win else ()
    if plan and (spoilt := lines_spoilt(better.move, win)):
        return f"spoils {voice.lines(spoilt[:1])} first"
    if better.move.square == win.move.square:
        return "takes that square first"
    for five in plan:
        was_helped = mistake.move.mark == five.mark and mistake.move.square in five.line
        if was_helped and better.move.square not in five.line:
            return f"adds no {voice.rules.show(five.mark)} to {voice.lines([five])}"
    return "leaves no such move"
