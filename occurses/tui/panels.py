"""This module lays out the text around the board: the players, the moves and the strip below."""

from collections.abc import Sequence
from itertools import chain

from ..game import Node
from ..rules.notation import side_by_side
from ..session.phrases import is_classic, move_name
from ..session.scene import Link, Scene, Seat, Style, Text, listed_move
from .frame import GAP, fitted, window, wrap

Rows = Sequence[Sequence[Text | Link]]


def _indented(lines: list[str], style: Style = "plain") -> list[Text]:
    return [(f"  {line}", style) for line in lines] or [GAP]


def status(scene: Scene, height: int, width: int) -> Rows:
    """Lay out the players and the notes. If the height is short, drop the goals, then the gaps."""
    notes = [line for note in scene.notes for line in _indented(wrap(note, width - 2))]
    first, second = (_titles(seat, width) for seat in scene.seats)
    goals = [_indented(wrap(seat.goal, width - 2), "dim") for seat in scene.seats if seat.goal]
    lines = [*first, *goals[0], GAP, *second, *goals[1], GAP, *notes] if goals else []
    if not lines or len(lines) > height:
        lines = [*first, *second, GAP, *notes]
    if len(lines) > height:
        lines = [line for line in lines if line != GAP]
    return [[line] for line in lines]


def _titles(seat: Seat, width: int) -> list[Text]:
    first, *rest = seat.titles
    heading = fitted(f"{'►' if seat.is_to_move else ' '} {first}", width)
    return [(heading, seat.style), *((f"  {title}", "plain") for title in rest)]


def moves(scene: Scene, height: int, width: int) -> Rows:
    """Lay out the scene's own list of moves near the one on show, or else the latest moves."""
    if scene.moves:
        return [scene.moves[at] for at in window(len(scene.moves), height, scene.node.ply - 1)]
    return _latest_moves(scene, height, width)


def _latest_moves(scene: Scene, height: int, width: int) -> Rows:
    """Lay out the last moves that fit, with a column for each side if the width allows."""
    start, *played = scene.node.line
    names = {node: move_name(scene.rules, node.move) for node in played[-2 * height :] if node.move}
    digits = max(2, len(str(len(played))))
    widest = digits + 2 + max(map(len, names.values()), default=0)
    per_row = 2 if 2 * widest < width else 1
    column_width = min(widest + 2, width - widest) if per_row == 2 else 0

    def entry(node: Node) -> list[Text]:
        if node.move is None:  # The first column is left empty if the second side began.
            return [(" " * column_width, "plain")]
        texts = listed_move(f"{node.ply:>{digits}}", names[node], node.move.mark)
        padding = column_width - sum(len(text) for text, _ in texts)
        return [*texts, (" " * padding, "plain")]

    entries = [start] * (start.position.side % per_row) + played
    rows = [entries[at : at + per_row] for at in range(0, len(entries), per_row)]
    return [list(chain(*map(entry, rows[at]))) for at in window(len(rows), height, len(rows))]


def strip(scene: Scene, width: int) -> Rows:
    """Lay out three lines for under the board: a chart, or tic-tac-toe's earlier boards."""
    rules = scene.rules
    if scene.chart:
        labels, columns = scene.chart
        indent = max(map(len, labels)) + 1
        shown = (columns[at] for at in window(len(columns), (width - indent) // 2, scene.node.ply))
        return list(zip([(label.ljust(indent), "dim") for label in labels], *shown, strict=True))
    if not is_classic(rules):
        return []
    fitting = max(1, (width + 3) // (2 * rules.grid.columns + 2))
    positions = [node.position for node in scene.node.line[1:][-fitting:]]
    return [[(row, "plain")] for row in side_by_side(rules, positions) or [""] * rules.grid.rows]
