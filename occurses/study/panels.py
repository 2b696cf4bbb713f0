"""What stands beside and beneath the study board."""

from itertools import pairwise

from ..coach.words import best_line
from ..game import Game, Node
from ..rules import DRAW, SIDES, Rules
from ..session.phrases import move_name, sentence
from ..session.scene import Chart, Text
from .review import Review
from .words import last_move, prospect


def findings(review: Review, game: Game, played: Game, is_busy: bool) -> list[str]:
    """Beside the board. `game` is the position on show, and `played` the round that it is from."""
    own_line, nodes = played.line, review.nodes
    lines = [f"Move {game.ply} of {played.ply}" if game.node in own_line else "In a side line"]
    turns = [node for node in review.mistakes if node in own_line]
    proven = sum(review.result(node) is not None for node in nodes)
    if turns:
        lines.append(f"Turned at move {turns[-1].ply}")
    elif not is_busy:
        lines.append("No proven mistake")
    if proven < len(nodes):
        lines.append(f"{proven} of {len(nodes)} proven")
    if not game.outcome:
        lines += ["", sentence(prospect(review, game)).removesuffix(".")]
        if found := review.line_from(game.node):
            label = "Best line:" if found.analysis.result else "Best guess:"
            lines += [label, best_line(game.rules, found.analysis)]
    return lines


def move_list(review: Review, nodes: list[Node], here: Node, played: Game) -> list[Text]:
    """A side line is indented, and + marks a move that has others beside it."""
    own_line, lines = set(played.line), []
    for parent, node in pairwise(nodes):
        margin = ("►" if node is here else " ") + ("" if node in own_line else "  ")
        text = f"{margin}{node.ply:>2}. {last_move(played.rules, node, move_name)}"
        style = "accent" if node is here else "plain"
        if review.better(node):
            text, style = f"{text} ??", "bad"
        lines.append((f"{text} +" if len(parent.children) > 1 else text, style))
    return lines


def chart(review: Review, nodes: list[Node], game: Game) -> Chart:
    """Who was winning after each move."""
    results = list(map(review.result, nodes))
    bars = [
        (name, "".join({side: "█", DRAW: "=", None: "·"}.get(result, " ") for result in results))
        for name, side in zip(game.rules.side_names, SIDES, strict=True)
    ]
    pointers = ("▲" if node is game.node else "?" if review.better(node) else " " for node in nodes)
    return Chart([*bars, ("", "".join(pointers))], game.ply)


def legend(rules: Rules) -> list[tuple[str, str]]:
    bars = ("█ ·", "who is winning; unproven")
    if rules.full_board_result() == DRAW:
        bars = ("█ = ·", "who is winning; a draw; unproven")
    return [bars, ("?? +", "a move that gives the result away; one that has side lines")]
