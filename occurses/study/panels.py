"""The panels beside the study board, and the chart beneath it."""

from itertools import pairwise

from ..rules import DRAW, SIDES, Rules
from ..session.phrases import counted, move_name, sentence
from ..session.scene import Chart, Clickable, listed_move
from ..tree import Cursor, Node
from .mistake_phrases import prospect
from .review import Review

BARS = "█▇▆▅▄▃▂"  # by the winner's moves that are left; the last is for six or more


def findings(review: Review, game: Cursor, played: Cursor, ahead: Node | None) -> list[str]:
    """Return the notes beside the board, for a position `game` in the round `played`.

    `ahead` is the move that `turning` has stopped before, if any.
    """
    own_line, nodes = played.line, review.nodes
    lines = [f"Move {game.ply} of {played.ply}" if game.node in own_line else "In a side line"]
    if ahead in own_line:
        lines = [f"Before move {game.ply + 1}"]
    mistakes = review.mistakes_in(own_line)
    turns = [mistake.node for mistake in mistakes if mistake.is_blunder]
    proven = sum(review.result(node) is not None for node in nodes)
    if turns:
        lines.append(f"Turned at move {turns[-1].ply}")
    if mistakes:
        lines.append(counted(len(mistakes), "mistake"))
    if proven < len(nodes):
        lines.append(f"{proven} of {len(nodes)} proven")
    if not game.outcome:
        lines += ["", sentence(prospect(game.rules, review, game.node)).removesuffix(".")]
    return lines


def _sign(review: Review, node: Node) -> tuple[str, str]:
    if mistake := review.mistake(node):
        return mistake.sign, "bad" if mistake.is_blunder else "bold"
    return "", "plain"


def move_list(
    review: Review, nodes: list[Node], here: Node, played: Cursor
) -> list[list[Clickable]]:
    """List the moves of the line on show, with a side line indented.

    A + marks a move that has others beside it, and a " marks one with a note.
    """
    own_line, rows = set(played.line), []
    for parent, node in pairwise(nodes):
        assert node.move
        margin = ("►" if node is here else " ") + ("" if node in own_line else "  ")
        move = listed_move(f"{node.ply:>2}", move_name(played.rules, node.move), node.move.mark)
        sign, style = _sign(review, node)
        if len(parent.children) > 1:
            sign += "+"
        if node.comments:
            sign += '"'
        texts = [(margin, "accent"), *move, (f" {sign}".rstrip(), style)]
        rows.append([(text, style, f":go {node.ply}") for text, style in texts])
    return rows


def chart(rules: Rules, review: Review, nodes: list[Node], here: Node) -> Chart:
    """Chart who was winning after each move, and how near the end was."""
    columns = []
    for node in nodes:
        result, left, is_here = review.result(node), review.known(node).at_most, node is here
        sign, style = _sign(review, node)
        bar = BARS[-1 if left is None else min(left, len(BARS) - 1)]
        bars = [{side: bar, DRAW: "=", None: "·"}.get(result, "") for side in SIDES]
        sign = sign[:1]  # The signs of neighbouring moves would run together, as in "?????".
        if is_here:
            sign, style = "▲", "accent"
        texts = [*((bar, style if result else "dim") for bar in bars), (sign, style)]
        columns.append([(text.ljust(2), style, f":go {node.ply}") for text, style in texts])
    return Chart([*rules.side_names, ""], columns)


def legend(rules: Rules) -> list[tuple[str, str]]:
    others = ("= ·", "a draw; unproven") if rules.can_be_drawn else ("·", "unproven")
    return [
        (BARS[::-1], "the winner needs six moves or more, then at most five, and so on"),
        others,
        ("?? ?", "a move that gives the result away; one that costs two moves or more"),
        ("?", "under the graph, a mistake of either kind"),
        ('+ "', "a move that has others beside it; one that has a note"),
    ]
