"""The text around the board: the players, the moves, and the strip beneath it."""

from collections.abc import Sequence
from itertools import chain

from ..game import Node
from ..rules.notation import side_by_side
from ..session.phrases import is_classic, move_name
from ..session.scene import MARK_STYLES, Link, Scene, Seat, Style, Text
from .frame import GAP, fitted, window, wrap

Rows = Sequence[Sequence[Text | Link]]


def _indented(lines: list[str], style: Style = "plain") -> list[Text]:
    return [(f"  {line}", style) for line in lines] or [GAP]


def status(scene: Scene, height: int, width: int) -> Rows:
    """The goals, and then the gaps, give way where the height is short."""
    notes = [line for note in scene.notes for line in _indented(wrap(note, width - 2))]
    first, second = (_titles(seat, width) for seat in scene.seats)
    goals = [_indented(wrap(seat.goal, width - 2), "dim") for seat in scene.seats if seat.goal]
    layouts = [[*first, *second, GAP, *notes]]
    if goals:
        layouts.insert(0, [*first, *goals[0], GAP, *second, *goals[1], GAP, *notes])
    fitting = (lines for lines in layouts if len(lines) <= height)
    return [[line] for line in next(fitting, [line for line in layouts[-1] if line != GAP])]


def _titles(seat: Seat, width: int) -> list[Text]:
    first, *rest = seat.titles
    heading = fitted(f"{'►' if seat.is_to_move else ' '} {first}", width)
    return [(heading, seat.style), *((f"  {title}", "plain") for title in rest)]


def moves(scene: Scene, height: int, width: int) -> Rows:
    """The latest, with a column for each side; or those of the scene's own near the one on show."""
    if scene.moves:
        return [[scene.moves[at]] for at in window(len(scene.moves), height, scene.node.ply - 1)]
    start, *played = scene.node.line
    names = {node: move_name(scene.rules, node.move) for node in played[-2 * height :] if node.move}
    digits = max(2, len(str(len(played))))
    widest = digits + 2 + max(map(len, names.values()), default=0)
    across = 2 if 2 * widest < width else 1
    column = min(widest + 2, width - widest) if across == 2 else 0

    def entry(node: Node) -> list[Text]:
        if node.move is None:  # the first mover's place, when the other side began
            return [(" " * column, "plain")]
        number, (where, space, last) = f"{node.ply:>{digits}}. ", names[node].rpartition(" ")
        last = last.ljust(column - len(number + where + space))
        return [(number, "dim"), (where + space, "plain"), (last, MARK_STYLES[node.move.mark])]

    entries = [start] * (start.position.side % across) + played
    rows = [entries[at : at + across] for at in range(0, len(entries), across)]
    return [list(chain(*map(entry, rows[at]))) for at in window(len(rows), height, len(rows))]


def strip(scene: Scene, width: int) -> Rows:
    """Three lines under the board: a chart, or the boards so far. Or nothing."""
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
