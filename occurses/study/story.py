"""The story with which a study opens: how the game was won, and where it turned."""

from itertools import pairwise

from ..coach.endings import ending_of
from ..coach.mistakes import Mistake
from ..coach.remarks import Namer, Remark, remark
from ..rules import DRAW, SIDES, worth
from ..session.events import Said
from ..session.phrases import side_name
from ..tree import Cursor, Node
from .review import Review
from .turning import attack_in, had_a_chance, loser_of, main_turning_point, moves_of

LESSON = "{lesson} opens the lesson."


def story(review: Review, game: Cursor, is_busy: bool, shows_end: bool) -> Remark:
    """Write the story for the screen, with the keys that lead on from it.

    `is_busy` says that the review may yet find more. The tactic is drawn only with `shows_end`.
    """
    turn = main_turning_point(review, game)
    tip = f"{{turning}} goes to move {turn.ply}." if turn else ""
    if ending_of(game) is None:
        return Remark(Said(faults(review, game, is_busy), tip=tip))
    # The tactic leaves room for just one more sentence.
    told = _turn(review, game, turn) if turn else ""
    if told:
        tip = "{turning} goes there."

    def write(namer: Namer) -> str:
        return f"{how_it_was_won(namer, game, shows_end)} {told}".rstrip()

    return remark(game.rules, write, tip=f"{tip} {LESSON}".lstrip())


def how_it_was_won(namer: Namer, game: Cursor, says_where: bool = True) -> str:
    """Name the tactic with which Order won. If none fits, the text is empty."""
    pattern = ending_of(game)
    if pattern is None:
        return ""
    where = f", {namer.where(pattern.lines)}" if says_where else ""
    return f"Order won with {pattern.tactic.noun}{where}."


def _turn(review: Review, game: Cursor, node: Node) -> str:
    """Say in a short sentence why this move is a turning point, or nothing if little is known."""
    side = side_name(game.rules, node.previous.position.side)
    if mistake := review.mistake(node):
        return f"{side} {_latest([mistake])}."
    if had_a_chance(review, node):
        return f"{side} could still have won at move {node.ply}."
    attack = attack_in(game)
    return f"Its attack began after move {node.ply}." if attack and node is attack[0].parent else ""


def faults(review: Review, game: Cursor, is_busy: bool) -> str:
    """Tell each side's worst kind of fault, in at most one sentence for each."""
    sentences = []
    for side in (0, 1):
        mistakes = review.mistakes_in(moves_of(game, side))
        blunders = [mistake for mistake in mistakes if mistake.is_blunder]
        told = _latest(blunders) or _unplaced_blunder(review, game, side) or _latest(mistakes)
        if not told and side == loser_of(game):
            told = _faultless_loss(game)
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


def _faultless_loss(game: Cursor) -> str:
    """Describe a loss with no proven mistake, and say when the winner's attack began."""
    attack = attack_in(game)
    if attack and attack[0].ply > 1:
        return f"made no proven mistake, and was attacked after move {attack[0].ply - 1}"
    return f"made no proven mistake, and lasted to move {game.ply}"


def _gave_away(result: str) -> str:
    return f"gave away the {'draw' if result == DRAW else 'win'}"


def _when(count: int, last: int) -> str:
    if count == 1:
        return f"at move {last}"
    return f"{'twice' if count == 2 else f'{count} times'}, last at move {last}"
