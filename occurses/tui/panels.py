"""The text around the board: the players, the moves and the strip below."""

from collections.abc import Sequence
from itertools import chain

from ..rules.notation import side_by_side
from ..session.phrases import move_name
from ..session.scene import Clickable, Offer, Scene, Seat, Style, Text, listed_move
from ..tree import Node
from .frame import GAP, abridged, columns, fitted, window, wrap
from .view import View

Rows = Sequence[Sequence[Text | Clickable]]

ROOM_FOR_CHART = 7  # lines, for a chart and a few moves above it


def _lines(text: str, width: int, indent: str = "", style: Style = "plain") -> list[Text]:
    return [(indent + line, style) for line in wrap(text, width - len(indent))] or [GAP]


def status(scene: Scene, height: int, width: int) -> Rows:
    """Lay out the players and the notes. If the height is short, drop the goals, then the gaps."""
    notes = [line for note in scene.notes for line in _lines(note, width)]
    first, second = (_titles(seat, width) for seat in scene.seats)
    goals = [_lines(seat.goal, width, "  ", "dim") for seat in scene.seats if seat.goal]
    lines = [*first, *goals[0], GAP, *second, *goals[1], GAP, *notes] if goals else []
    if not lines or len(lines) > height:
        lines = [*first, *second, GAP, *notes]
    if len(lines) > height:
        lines = [line for line in lines if line != GAP]
    return [[line] for line in lines]


def _titles(seat: Seat, width: int) -> list[Text]:
    first, *rest = seat.titles
    heading = fitted(f"{'►' if seat.is_to_move else ' '} {first}", width)
    return [(heading, seat.style), *(line for each in rest for line in _lines(each, width, "  "))]


def moves(view: View, scene: Scene, height: int, width: int) -> Rows:
    """Lay out the list of moves, with any welcome or chart that found no room under the board."""
    if scene.welcome:
        return welcome(view, scene.welcome, height, width)
    if not scene.moves:
        return _latest_moves(scene, height, width)
    chart = [[], *strip(scene, width)] if scene.chart and height >= ROOM_FOR_CHART else []
    shown = window(len(scene.moves), height - len(chart), scene.node.ply - 1)
    return [*(scene.moves[at] for at in shown), *chart]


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
        labels, bars = scene.chart
        indent = max(map(len, labels)) + 1
        shown = (bars[at] for at in window(len(bars), (width - indent) // 2, scene.node.ply))
        return list(zip([(label.ljust(indent), "dim") for label in labels], *shown, strict=True))
    if not rules.is_classic:
        return []
    fitting = max(1, (width + 3) // (2 * rules.grid.columns + 2))
    positions = [node.position for node in scene.node.line[1:][-fitting:]]
    return [[(row, "plain")] for row in side_by_side(rules, positions) or [""] * rules.grid.rows]


def welcome(view: View, offers: Sequence[Offer], height: int, width: int) -> Rows:
    """Lay out the ways in, each after its key. A click on one sends its command.

    One that needs over its share of lines is shortened. If there are too few, two share one.
    """
    rows: list[list[Clickable]] = []
    for command, text, _ in offers:
        key = f"{view.key_for(command)} "
        for line in abridged(text, max(1, height // len(offers)), width - len(key)):
            rows.append([(key, "accent", f":{command}"), (line, "plain", f":{command}")])
            key = " " * len(key)
    index = 0
    while len(rows) > height and index + 1 < len(rows):
        joined = [*rows[index], ("   ", "plain", ""), *rows[index + 1]]
        if sum(columns(text) for text, *_ in joined) <= width:
            rows[index : index + 2] = [joined]
        index += 1
    return rows
