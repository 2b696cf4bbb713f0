"""This module words a review's findings on one move, for captions, listeners and scripts."""

from ..coach.mistakes import Mistake
from ..coach.reasons import Point, difference
from ..coach.voice import Voice
from ..coach.words import distance, does, purpose, verdict, winner
from ..engine import Analysis
from ..rules import DRAW, SIDES, Rules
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
    return f"{voice.move(mistake.move)} ({mistake.sign}) {_judgement(voice, review, mistake)}"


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
    better = voice.move(mistake.better.analysis.move)
    return f"{_cost(voice, review, mistake)}; better is {better}, {_contrast(voice, mistake)}"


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


def _contrast(voice: Voice, mistake: Mistake) -> str:
    """Say what sets the better move apart from the one that was played."""
    position, better = mistake.node.previous.position, mistake.better.analysis.move
    reason = difference(voice.rules, position, better, mistake.move)
    if reason is None:
        return "but the difference comes later"
    if reason.point is Point.HELPS:
        marks = f"{in_words(reason.marks)} {voice.rules.show(mistake.move.mark)}"
        return f"which avoids {marks} {voice.where(reason.lines)}"
    return f"which {does(voice, reason)}"
