"""What a review says of a move."""

from ..coach.words import VAGUE, move_and_reason, verdict
from ..engine import Analysis
from ..game import Node
from ..phrases import side_name, winner
from ..rules import DRAW, Rules
from .review import Review


def mistake(rules: Rules, review: Review, node: Node) -> str | None:
    if (better := review.better(node)) is None:
        return None
    given = "draw" if better.analysis.result == DRAW else "win"
    reply = review.answers.get(node)
    sharp = reply and reply.reasons and any(each.point not in VAGUE for each in reply.reasons)
    allows = f": it allows {move_and_reason(rules, reply)}" if reply and sharp else ""
    mover = side_name(rules, 1 - node.position.side)
    return f"?? {mover} gives away the {given}{allows}; better is {move_and_reason(rules, better)}"


def comment(rules: Rules, review: Review, node: Node) -> str:
    """What a review says of the move that led here."""
    if said := mistake(rules, review, node):
        return said
    if node.outcome:
        result = node.outcome.result
        return "it is a draw" if result == DRAW else f"{winner(rules, result)} wins"
    return verdict(rules, Analysis(review.result(node)))
