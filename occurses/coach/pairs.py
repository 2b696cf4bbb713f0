"""Chaos's defence by pairs, on the board and in words.

A pair is two empty squares of a line. When Order marks one, Chaos puts the other mark on its
partner, so that line can never be completed.
"""

from math import dist

from ..engine import Pairs
from ..rules import CHAOS, EMPTY, Move, Rules
from ..rules.grid import Grid
from ..session.events import Said
from ..session.scene import Marks, Sign, Stroke
from ..tree import Node
from .remarks import Namer, Remark, ghost_signs

ARROWS = ("↖↑↗", "← →", "↙↓↘")  # by the step down, then the step across


def pairs_left(rules: Rules, node: Node, pairs: Pairs) -> Pairs:
    """Return the pairs that open lines still need, including one that Order has just begun.

    Return nothing if they no longer stop every line.
    """
    cells = node.position.cells
    if node.position.side == CHAOS and node.parent:  # Order's last move can still be answered.
        cells = node.parent.position.cells
    whole = [pair for pair in pairs if all(cells[square] == EMPTY for square in pair)]
    on_lines = [
        [pair for pair in whole if all(square in line for square in pair)]
        for line in rules.open_lines(node.position.cells)
    ]
    if node.outcome or not all(on_lines):
        return ()
    return tuple(pair for pair in pairs if any(pair in each for each in on_lines))


def pairs_remark(rules: Rules, node: Node, pairs: Pairs, move: Move | None = None) -> Remark:
    """Draw the pairs and say how to use them. `move` is Chaos's move that will leave them."""
    lead = f"After {Namer(rules).move_by(CHAOS, move)}, every" if move else "Every"
    text = (
        f"{lead} open line holds a pair. "
        "When Order marks one square of a pair, put the other mark on its partner."
    )
    marks = pair_marks(rules.grid, node.position.cells, pairs)
    signs = {**marks.signs, **ghost_signs({move: ""} if move else {})}
    return Remark(Said(text, f"{text} {pairs_aloud(rules, pairs)}"), marks._replace(signs=signs))


def pairs_aloud(rules: Rules, pairs: Pairs) -> str:
    named = [" with ".join(map(rules.square_name, pair)) for pair in pairs]
    return f"The pairs: {'; '.join(named)}."


def pair_marks(grid: Grid, cells: str, pairs: Pairs) -> Marks:
    strokes = [Stroke(pair, "accent") for pair in pairs if _touch(grid, *pair)]
    signs: dict[tuple[int | None, int], Sign] = {
        (None, square): Sign([(_pointer(grid, square, partner), "accent")], link=pair)
        for pair in pairs
        for square, partner in (pair, pair[::-1])
        if cells[square] == EMPTY
    }
    return Marks(strokes, signs=signs)


def _touch(grid: Grid, square: int, other: int) -> bool:
    return dist(grid.point(square), grid.point(other)) < 2


def _pointer(grid: Grid, square: int, partner: int) -> str:
    """Return a square's sign: a dot if its partner is next to it, and else an arrow.

    Strokes between squares that are far apart would run over each other.
    """
    across, down = grid.heading(square, partner)
    return "•" if _touch(grid, square, partner) else ARROWS[down + 1][across + 1]


def partner(rules: Rules, node: Node, pairs: Pairs) -> Said:
    """Tell Chaos how to answer Order's last move. On Order's turn there is nothing to tell."""
    if not (node.move and node.position.side == CHAOS):
        return Said()
    for pair in pairs:
        if node.move.square in pair:
            other = rules.square_name(sum(pair) - node.move.square)
            return Said("Put the other mark on its partner.", f"Its partner is {other}.")
    return Said("That needs no answer: take any square that is in no pair.")
