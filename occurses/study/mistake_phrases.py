"""A review's findings on one move in words, for captions, listeners and scripts."""

from ..coach.inquiry import EngineAnswer
from ..coach.mistakes import Mistake
from ..coach.move_phrases import distance, does, lines_spoilt, purpose, who_is_winning, winner
from ..coach.reasons import DECISIVE, DEFENCES, Point, Reason, difference, main_reason
from ..coach.remarks import Namer
from ..coach.tactics import Tactic
from ..coach.threats import threats_against
from ..engine import Analysis
from ..rules import DRAW, ORDER, SIDES, OrderChaos, Rules
from ..rules.base import in_words
from ..tree import Node
from .review import Review


def move_named(namer: Namer, node: Node) -> str:
    assert node.move
    return f"{namer.side(node.previous.position.side)} played {namer.move(node.move)}."


def move_explained(namer: Namer, node: Node) -> str:
    """Say what the move that led here does, or just name it if it does little."""
    assert node.move
    reason = purpose(namer, node.previous.position, node.move)
    return (
        f"{namer.move_by(node.previous.position.side, node.move)} {reason}."
        if reason
        else move_named(namer, node)
    )


def mistake_made(namer: Namer, review: Review, mistake: Mistake) -> str:
    """Write the sentence on a mistake: what it cost, which move was better, and why.

    The caller adds the full stop, since it may put other words first.
    """
    names_reply = reply_to_show(namer.rules, mistake) is not None
    played = namer.played(mistake.node) if names_reply else namer.move(mistake.move)
    return f"{played} ({mistake.sign}) {_judgement(namer, review, mistake)}"


def reply_to_show(rules: Rules, mistake: Mistake) -> EngineAnswer | None:
    """Return the reply to a mistake, if nothing else sets the better move apart."""
    position, better = mistake.node.previous.position, mistake.better.analysis.move
    return None if difference(rules, position, better, mistake.move) else mistake.allowed


def comment(namer: Namer, review: Review, node: Node) -> str:
    """Say what the review makes of the move that led here, for a list of all the moves."""
    if mistake := review.mistake(node):
        return f"{mistake.sign} This {_judgement(namer, review, mistake)}"
    if node.outcome:
        result = node.outcome.result
        return "it is a draw" if result == DRAW else f"{winner(namer.rules, result)} wins"
    return who_is_winning(namer.rules, Analysis(review.result(node)))


def prospect(rules: Rules, review: Review, node: Node) -> str:
    """Say who is winning in this position, and how soon."""
    return who_is_winning(rules, review.known(node)._replace(result=review.result(node)))


def _judgement(namer: Namer, review: Review, mistake: Mistake) -> str:
    rules, move = namer.rules, mistake.better.analysis.move
    cost, better = _cost(namer, review, mistake), f"better is {namer.move(move)}"
    if reply := reply_to_show(rules, mistake):
        if five := _five_allowed(namer, mistake, reply):
            return f"{cost}, as {five}; {better}"
        punishment, gain = _reply_made(namer, mistake, reply), _reply_denied(namer, mistake, reply)
        return f"{cost}, {punishment}; {better}, which {gain}"
    reason = difference(rules, mistake.node.previous.position, move, mistake.move)
    if reason is None:  # The reply has not been sought yet.
        return f"{cost}; {better}"
    pattern = mistake.pattern(rules)
    # A reason on two lines leaves no room for the name, and a decisive one has it already.
    if pattern and len(reason.lines) == 1 and reason.point not in DECISIVE:
        cost += _by_tactic(mistake, pattern.tactic)
    return f"{cost}; {better}, which {_gain(namer, mistake, reason)}"


def _by_tactic(mistake: Mistake, tactic: Tactic) -> str:
    """Return the words that add the tactic to a mistake's cost."""
    if tactic is Tactic.BLOCK_A_FOUR:  # The reason for the better move says so.
        return ""
    if mistake.is_blunder:
        return f", and {'misses' if mistake.side == ORDER else 'allows'} {tactic.noun}"
    return f" with {tactic.noun}"


def _cost(namer: Namer, review: Review, mistake: Mistake) -> str:
    node, (result, moves) = mistake.node, mistake.goal
    if mistake.is_blunder:
        return (
            "gives away the draw"
            if result == DRAW
            else f"gives away {namer.side(mistake.side)}'s win"
        )
    if result == SIDES[mistake.side]:
        how_soon = distance(review.known(node.previous).at_least, moves)
        return f"misses a win{how_soon}" if how_soon else "misses a quicker win"
    if node.outcome:
        return "loses at once"
    how_soon = distance(review.known(node).at_least, mistake.moves)
    return f"lets {winner(namer.rules, result)} win{how_soon or ' sooner'}"


def _gain(namer: Namer, mistake: Mistake, reason: Reason) -> str:
    """Say what the better move does that the played one does not."""
    if reason.point is Point.HELPS:
        marks = f"{in_words(reason.marks)} {namer.rules.show(mistake.move.mark)}"
        return f"avoids {marks} {namer.where(reason.lines)}"
    return does(namer, reason)


def _five_allowed(namer: Namer, mistake: Mistake, reply: EngineAnswer) -> str:
    """Return a phrase such as "it leaves the four in row 2, and 3 2 O makes five".

    The phrase is empty unless the reply to the mistake wins for Order at once.
    """
    rules, node, move = namer.rules, mistake.node, reply.analysis.move
    is_orders_reply = isinstance(rules, OrderChaos) and node.position.side == ORDER
    if not (is_orders_reply and rules.runs(rules.play(node.position, move).cells, move.square)):
        return ""
    made = f"{namer.move(move)} makes five"
    if four := threats_against(rules, node.previous.position).get(move):
        return f"it leaves the four {namer.where([four])}, and {made}"
    return made


def _reply_made(namer: Namer, mistake: Mistake, reply: EngineAnswer) -> str:
    """Name the reply that punishes a mistake, as in "starting with 3 3 X"."""
    position, move = mistake.node.position, reply.analysis.move
    opponent = namer.side(position.side)
    if mistake.side != ORDER and (pattern := mistake.pattern(namer.rules)):
        return f"as {namer.move(move)} leads to {pattern.tactic.noun}"
    if reply.is_win and not mistake.is_blunder:
        return f"starting with {namer.move(move)}"
    reason = main_reason(namer.rules, position, move)
    # Other games have longer names, and a plan is drawn in place of the blocked line.
    has_room = isinstance(namer.rules, OrderChaos) and not mistake.better.analysis.plan
    if reason and reason.point in DEFENCES and has_room:
        return f"as {opponent} blocks {namer.lines(reason.lines[:1])} with {namer.move(move)}"
    return f"as {opponent} replies {namer.move(move)}"


def _reply_denied(namer: Namer, mistake: Mistake, reply: EngineAnswer) -> str:
    """Say what the better move takes from the reply, or else where it leads."""
    better, win = mistake.better.analysis, reply.analysis
    if mistake.better.is_win and better.plan:
        if pattern := mistake.pattern(namer.rules):
            namer.draw(pattern.lines)
            return f"leads to {pattern.tactic.noun}"
        return f"wins {namer.where(better.plan)}"
    plan = win.plan if reply.is_win else ()
    if plan and (spoilt := lines_spoilt(better.move, win)):
        return f"spoils {namer.lines(spoilt[:1])} first"
    if better.move.square == win.move.square:
        return "takes that square first"
    for five in plan:
        was_helped = mistake.move.mark == five.mark and mistake.move.square in five.line
        if was_helped and better.move.square not in five.line:
            return f"adds no {namer.rules.show(five.mark)} to {namer.lines([five])}"
    return "leaves no such move"
