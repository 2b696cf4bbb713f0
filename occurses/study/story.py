"""This module sums a game up, in at most one sentence for each side."""

from itertools import pairwise

from ..game import Game
from ..rules import DRAW, SIDES, worth
from ..session.phrases import side_name
from .review import Review
from .turning import attack_in, loser_of, moves_of


def story(review: Review, game: Game, is_busy: bool) -> str:
    """Tell each side's worst kind of fault. `is_busy` says that the review may find more."""
    sentences = []
    for side in (0, 1):
        told = _blunders(review, game, side) or _unplaced_blunder(review, game, side)
        told = told or _costly_moves(review, game, side)
        if not told and side == loser_of(game):
            told = _faultless_loss(review, game, side)
        if told:
            sentences.append(f"{side_name(game.rules, side)} {told}.")
    return " ".join(sentences) or f"No move is proven to be a mistake{' yet' if is_busy else ''}."


def _blunders(review: Review, game: Game, side: int) -> str:
    """Tell of the side's last move that gave a result away, and count those like it."""
    blunders = [each for each in review.mistakes_in(moves_of(game, side)) if each.is_blunder]
    if not blunders:
        return ""
    last = blunders[-1]
    count = sum(each.goal.result == last.goal.result for each in blunders)
    return f"{_gave_away(last.goal.result)} {_when(count, last.node.ply)}"


def _unplaced_blunder(review: Review, game: Game, side: int) -> str:
    """Tell of a loss that is certain, though the move that caused it is not known."""
    proven = [(node.ply, result) for node in game.line if (result := review.result(node))]
    for (first, before), (last, after) in pairwise(proven):
        if worth(after, side) < worth(before, side):
            return f"{_gave_away(before)} between moves {first + 1} and {last}"
    return ""


def _costly_moves(review: Review, game: Game, side: int) -> str:
    """Tell of the side's last costly move, and count those like it."""
    mistakes = review.mistakes_in(moves_of(game, side))
    if not mistakes:
        return ""
    last = mistakes[-1]
    fault = (
        "missed a quicker win" if last.goal.result == SIDES[side] else "could have lasted longer"
    )
    count = sum(each.goal.result == last.goal.result for each in mistakes)
    return f"{fault} {_when(count, last.node.ply)}"


def _faultless_loss(review: Review, game: Game, side: int) -> str:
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
