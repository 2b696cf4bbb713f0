"""What each square shows: its mark, and at most one sign. None of it rests on colour."""

from collections.abc import Sequence
from functools import lru_cache

from ..rules import EMPTY, Move, Rules
from ..session.scene import MARK_STYLES, MOVING, Scene, Text
from .pencil import CHOSEN, CURSOR, LAST_MOVE, Pencil
from .view import View

SHADE = ("░", "dim")


@lru_cache(maxsize=1)
def _idle_squares(rules: Rules, cells: str) -> set[int]:
    """Kept from frame to frame, since a large board has a thousand lines."""
    return rules.idle_squares(cells) if cells.strip(EMPTY) else set()


def draw_squares(pencil: Pencil, view: View, scene: Scene, cursor: int | None) -> None:
    """The more important come later, and cover the others."""
    rules, cells, last = scene.rules, scene.node.position.cells, scene.node.move
    runs = rules.runs(cells) if scene.outcome else []
    idle = set() if scene.outcome else _idle_squares(rules, cells)
    lit = {square: f"lit {scene.ending_style}" for run in runs for square in run}
    signs = _signs(view, scene)
    faded = (pencil.cells.keys() if runs else idle) - {last and last.square}
    if last and not runs:
        pencil.ring(last.square, last.square, LAST_MOVE, f"thin {MARK_STYLES[last.mark]}")
    if chosen := scene.marks.area if view.held is None else [view.held]:
        pencil.ring(chosen[0], chosen[-1], CHOSEN, "accent")
    if cursor is not None and pencil.is_ruled:  # a stroke may cross its frame
        pencil.ring(cursor, cursor, CURSOR, "accent")
    for line, style in scene.marks.strokes:
        pencil.stroke(line, style)
    if (sign := scene.marks.signs.get((view.held, view.cursor))) and sign.link:
        pencil.stroke(sign.link, "accent", is_thick=True)
    for run in runs:
        pencil.stroke(run, scene.ending_style, is_thick=True)
    if cursor is not None and not pencil.is_ruled:
        pencil.ring(cursor, cursor, CURSOR, "accent")
        if sum(len(text) for text, _ in signs.get(cursor, ())) > 1:  # it will cover the brackets
            lit[cursor] = "lit accent"
    for square in pencil.cells:
        texts = signs.get(square, [])
        blank = [(str(square + 1) if rules.numbered else EMPTY, "dim")]
        if square in idle and (pencil.is_ruled or square != cursor):
            blank = [SHADE, *blank, SHADE]
        if (mark := cells[square]) != EMPTY:
            style = f"faded {MARK_STYLES[mark]}" if square in faded else MARK_STYLES[mark]
            texts = [(rules.show(mark), scene.ending_style if square in lit else style), *texts]
        pencil.write(square, texts or blank, lit.get(square, ""))


def _signs(view: View, scene: Scene) -> dict[int, Sequence[Text]]:
    """What stands in an empty square or beside a mark. Of two for one square, the later."""
    rules, node = scene.rules, scene.node
    signs: dict[int, Sequence[Text]] = {}
    for each in node.line if view.shows_numbers and scene.may_number else ():
        if each.move and node.position.cells[each.move.square] != EMPTY:
            signs[each.move.square] = [(str(each.ply), "plain")]
    if view.held is not None:
        moves = (move for move in rules.moves(node.position) if move.origin == view.held)
        signs |= {move.square: [("+", "accent")] for move in moves}
    signs |= {at: sign.texts for (held, at), sign in scene.marks.signs.items() if held == view.held}
    if view.waiting_keys == "o" and MOVING in scene.commands:  # It is played after a short wait.
        is_legal = Move(view.cursor, "O") in rules.moves(node.position)
        signs |= {view.cursor: [(rules.show("O"), MARK_STYLES["O"])]} if is_legal else {}
    if view.clicked is not None and rules.either_mark:
        signs[view.clicked] = [("x", "cross"), ("│", "dim"), ("o", "nought")]
    return signs
