"""This module has what a review says of a move and of a position."""

from ..coach.inquiry import Answer
from ..coach.mistakes import Mistake
from ..coach.telling import plan
from ..coach.words import (
    LineNames,
    Naming,
    best_line,
    distance,
    in_prose,
    own_goal,
    reason,
    reasons,
    verdict,
    winner,
)
from ..engine import Analysis
from ..game import Game, Node
from ..record import Players
from ..rules import DRAW, SIDES, Rules
from ..session.events import Said, for_listeners, together
from ..session.phrases import counted, ending, move_made, sentence, side_name
from .review import Review


def last_move(rules: Rules, node: Node, name: Naming = in_prose) -> str:
    return name(rules, node.move) if node.move else ""


def _harm(rules: Rules, review: Review, mistake: Mistake) -> str:
    node, moves = mistake.node, mistake.moves
    result, goal = mistake.goal
    mover = side_name(rules, mistake.side)
    if moves is None:
        return f"{mover} gives away the {'draw' if result == DRAW else 'win'}"
    before, after = review.known(node.previous), review.known(node)
    if result == SIDES[mistake.side]:
        needs = moves if after.at_most == moves else f"at least {moves}"
        return f"{mover} had a win{distance(before.at_least, goal)}, and now needs {needs} more"
    lasts = goal if before.at_most == goal else f"at least {goal}"
    soon = " at once" if node.outcome else distance(after.at_least, moves)
    return f"{mover} could have held out for {lasts} moves, and now loses{soon}"


def explanation(
    rules: Rules, review: Review, mistake: Mistake, planned: Answer | None, name: Naming = in_prose
) -> str:
    """Say what a mistake allowed and what was better, and then tell the plan of `planned`."""
    allowed, names, purpose = mistake.allowed, LineNames(rules), review.purpose(mistake.node)

    def named(found: Answer) -> str:
        move = found.analysis.move
        if _has_plan(found) or not found.reasons:
            return name(rules, move)
        if _has_plan(planned):
            why = reason(rules, move, found.reasons[0], names, is_brief=True)
            return f"{name(rules, move)}, which {why}"
        return f"{name(rules, move)}, which {reasons(rules, found, names)}"

    does = [own_goal(rules, purpose, names)] if purpose else []
    if allowed and (allowed.analysis.result or allowed.analysis.at_least):
        wins = distance(allowed.analysis.at_least, allowed.analysis.at_most)
        win = f"a win{wins} by " if wins and mistake.is_blunder else ""
        does.append(f"allows {win}{named(allowed)}")
    allows = f": it {' and '.join(filter(None, does))}" if any(does) else ""
    harm = _harm(rules, review, mistake)
    text = f"{mistake.sign} {harm}{allows}; better is {named(mistake.better)}."
    if planned and _has_plan(planned):
        whose = "Its" if planned is mistake.better else f"{side_name(rules, 1 - mistake.side)}'s"
        return f"{text} {plan(rules, planned, names, whose)}"
    return text


def _has_plan(found: Answer | None) -> bool:
    return bool(found and found.for_mover().steps)


def comment(rules: Rules, review: Review, node: Node, name: Naming = in_prose) -> str:
    """Give the review's verdict on the move that led here."""
    if mistake := review.mistake(node):
        planned = mistake.better if _has_plan(mistake.better) else mistake.allowed
        return explanation(rules, review, mistake, planned, name).removesuffix(".")
    if node.outcome:
        result = node.outcome.result
        return "it is a draw" if result == DRAW else f"{winner(rules, result)} wins"
    return verdict(rules, Analysis(review.result(node)))


def prospect(review: Review, game: Game) -> str:
    known = review.known(game.node)
    return verdict(game.rules, known._replace(result=review.result(game.node)))


def caption(review: Review, game: Game, played: Game, players: Players) -> Said:
    """Describe the position on show. A listener also gets what a screen has beside the board."""
    rules, node = game.rules, game.node
    made = move_made(rules, players, node).text
    parts = [Said(f"{game.ply}. {made}" if game.ply else made)]
    if mistake := review.mistake(node):
        said = explanation(rules, review, mistake, mistake.allowed)
        parts = [Said(f"{game.ply}. {last_move(rules, node)} {said}", f"{parts[0].text} {said}")]
        if _has_plan(mistake.better):
            parts.append(Said(tip="{turning} shows the plan that was missed."))
    elif (purpose := review.purpose(node)) and not node.outcome:
        parts.append(Said(f"It {reasons(rules, purpose)}."))
        if review.is_best(node) and review.known(node).at_most:
            is_lost = review.result(node) == game.turn
            parts.append(Said("Nothing holds out longer." if is_lost else "No win is quicker."))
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


def caption_ahead(rules: Rules, review: Review, mistake: Mistake) -> Said:
    """Describe the position just before a mistake."""
    move = f"{mistake.node.ply}. {last_move(rules, mistake.node)}"
    tip = "{redo} shows the plan that it allows." if _has_plan(mistake.allowed) else ""
    return Said(f"Next: {move} {explanation(rules, review, mistake, mistake.better)}", tip=tip)
