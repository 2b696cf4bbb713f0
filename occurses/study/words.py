"""What a review says of a move, a position and a whole game."""

from ..coach.words import VAGUE, Naming, best_line, in_prose, move_and_reason, verdict, winner
from ..engine import Analysis
from ..game import Game, Node
from ..record import Players
from ..rules import DRAW, Rules
from ..session.events import Said, for_listeners, together
from ..session.phrases import counted, ending, move_made, sentence, side_name
from .review import Review


def mistake(rules: Rules, review: Review, node: Node, name: Naming = in_prose) -> str | None:
    if (better := review.better(node)) is None:
        return None
    given = "draw" if better.analysis.result == DRAW else "win"
    reply = review.answers.get(node)
    sharp = reply and reply.reasons and any(each.point not in VAGUE for each in reply.reasons)
    allows = f": it allows {move_and_reason(rules, reply, name)}" if reply and sharp else ""
    mover = side_name(rules, 1 - node.position.side)
    instead = move_and_reason(rules, better, name)
    return f"?? {mover} gives away the {given}{allows}; better is {instead}"


def last_move(rules: Rules, node: Node, name: Naming = in_prose) -> str:
    return name(rules, node.move) if node.move else ""


def comment(rules: Rules, review: Review, node: Node, name: Naming = in_prose) -> str:
    """What a review says of the move that led here."""
    if said := mistake(rules, review, node, name):
        return said
    if node.outcome:
        result = node.outcome.result
        return "it is a draw" if result == DRAW else f"{winner(rules, result)} wins"
    return verdict(rules, Analysis(review.result(node)))


def summary(review: Review) -> list[str]:
    turns = [f"It turned at move {node.ply}." for node in review.mistakes[-1:]]
    advice = "Type a move to try it, or back, next, turning, best, continue or leave."
    return [*(turns or ["No mistake is proven."]), advice]


def prospect(review: Review, game: Game) -> str:
    found = review.line_from(game.node)
    known = (
        found.analysis if found and found.analysis.result else Analysis(review.result(game.node))
    )
    return verdict(game.rules, known)


def caption(review: Review, game: Game, played: Game, players: Players) -> Said:
    """Of the position on show. A listener also gets what a screen has beside the board."""
    rules, node = game.rules, game.node
    made = move_made(rules, players, node).text
    parts = [Said(f"{game.ply}. {made}" if game.ply else made)]
    if said := mistake(rules, review, node):
        parts.append(Said(f"{said}."))
    over = played if node is played.node else game
    if over.outcome:
        parts.append(Said(ending(over, players).text))
    if not game.outcome:
        parts.append(for_listeners(sentence(prospect(review, game))))
        if found := review.line_from(node):
            parts.append(for_listeners(f"The line: {best_line(rules, found.analysis)}."))
    if node.parent and (others := len(node.parent.children) - 1):
        parts.append(for_listeners(f"{counted(others, 'other move')} tried here."))
    return together(*parts)
