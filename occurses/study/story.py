"""This module sums a game up, in at most one sentence for each side."""

from itertools import pairwise

from ..coach.mistakes import Mistake
from ..rules import DRAW, SIDES, worth
from ..session.phrases import side_name
from ..tree import Cursor
from .review import Review
from .turning import attack_in, loser_of, moves_of


def story(review: Review, game: Cursor, is_busy: bool) -> str:
    """Write the summary with which a study opens, which tells each side's worst kind of fault.

    `is_busy` says that the review may yet find more.
    """
    sentences = []
    for side in (0, 1):
        mistakes = review.mistakes_in(moves_of(game, side))
        blunders = [mistake for mistake in mistakes if mistake.is_blunder]
        told = _latest(blunders) or _unplaced_blunder(review, game, side) or _latest(mistakes)
        if not told and side == loser_of(game):
            told = _faultless_loss(review, game, side)
        if told:
            sentences.append(f"{side_name(game.rules, side)} {told}.")
    return " ".join(sentences) or f"No move is proven to be a mistake{' yet' if is_busy else ''}."


def _latest(mistakes: list[Mistake]) -> str:
    """Sum up one side's mistakes by the latest, as in "gave away the win twice, last at move 9".

    Only those that cost the same result are counted. With no mistakes, the text is empty.
    """
    if not mistakes:
        return ""
    last = mistakes[-1]
    result = last.goal.result
    if last.is_blunder:
        fault = _gave_away(result)
    elif result == SIDES[last.side]:
        fault = "missed a quicker win"
    else:
        fault = "could have lasted longer"
    count = sum(mistake.goal.result == result for mistake in mistakes)
    return f"{fault} {_when(count, last.node.ply)}"


def _unplaced_blunder(review: Review, game: Cursor, side: int) -> str:
    """Say between which moves a side gave a result away, when the move itself is not known."""
    proven = [(node.ply, result) for node in game.line if (result := review.result(node))]
    for (first, before), (last, after) in pairwise(proven):
        if worth(after, side) < worth(before, side):
            return f"{_gave_away(before)} between moves {first + 1} and {last}"
    return ""


def _faultless_loss(review: Review, game: Cursor, side: int) -> str:
    """Describe a loss with no proven mistake, and say when the winner's attack began."""
    was_lost = all(review.result(node) == SIDES[1 - side] for node in game.line)
    told = "was lost throughout" if was_lost else "has no proven mistake"
    if attack := attack_in(game):
        return f"{told}, and the attack came at move {attack[0].ply}"
    return told


def _gave_away(result: str) -> str:
    return f"gave away the {'draw' if result == DRAW else 'win'}"


def _when(count: int, last: int) -> str:
    if count == 1:
        return f"at move {last}"
    return f"{'twice' if count == 2 else f'{count} times'}, last at move {last}"
