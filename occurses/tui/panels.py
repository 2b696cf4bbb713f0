"""The text around the board: the players, the moves, and the strip beneath it."""

from ..rules.notation import side_by_side
from ..session.phrases import is_classic
from ..session.scene import Scene, Seat, Style, Text
from .frame import GAP, fitted, window, wrap


def _indented(lines: list[str], style: Style = "plain") -> list[Text]:
    return [(f"  {line}", style) for line in lines] or [GAP]


def status(scene: Scene, height: int, width: int) -> list[Text]:
    """The goals, and then the gaps, give way where the height is short."""
    notes = [line for note in scene.notes for line in _indented(wrap(note, width - 2))]
    first, second = (_titles(seat, width) for seat in scene.seats)
    goals = [_indented(wrap(seat.goal, width - 2), "dim") for seat in scene.seats if seat.goal]
    layouts = [[*first, *second, GAP, *notes]]
    if goals:
        layouts.insert(0, [*first, *goals[0], GAP, *second, *goals[1], GAP, *notes])
    fitting = (lines for lines in layouts if len(lines) <= height)
    return next(fitting, [line for line in layouts[-1] if line != GAP])


def _titles(seat: Seat, width: int) -> list[Text]:
    first, *rest = seat.titles
    heading = fitted(f"{'►' if seat.is_to_move else ' '} {first}", width)
    return [(heading, seat.style), *((f"  {title}", "plain") for title in rest)]


def moves(scene: Scene, height: int, width: int) -> list[Text]:
    """The latest in numbered columns, or those of the scene's own near the one on show."""
    lines: list[Text] = [(" Moves", "dim")]
    room = height - len(lines)
    if scene.moves:
        return lines + [
            scene.moves[at] for at in window(len(scene.moves), room, scene.node.ply - 1)
        ]
    played = [node.text for node in scene.node.line[1:]]
    digits = max(2, len(str(len(played))))
    widest = digits + 2 + max(map(len, played), default=0)
    across = 2 if 2 * widest + 2 <= width else 1
    starts = range(0, len(played), across)
    for row in window(len(starts), room, len(starts)):
        numbered = enumerate(played[starts[row] : starts[row] + across], starts[row] + 1)
        entries = [f"{ply:>{digits}}. {move}".ljust(widest) for ply, move in numbered]
        lines.append(("  ".join(entries).rstrip(), "plain"))
    return lines


def strip(scene: Scene, width: int) -> list[str]:
    """Three lines under the board: a chart, or the boards so far. Or nothing."""
    rules = scene.rules
    if scene.chart:
        rows, focus = scene.chart
        indent = max(len(label) for label, _ in rows) + 1
        shown = window(len(rows[0][1]), max(1, width - indent), focus)
        return [label.ljust(indent) + signs[shown.start : shown.stop] for label, signs in rows]
    if not is_classic(rules):
        return []
    fitting = max(1, (width + 3) // (2 * rules.grid.columns + 2))
    positions = [node.position for node in scene.node.line[1:][-fitting:]]
    return side_by_side(rules, positions) or [""] * rules.grid.rows
