"""What each square shows: its mark, and at most one sign.

Every sign has a shape of its own, so that none depends on colour.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..rules import EMPTY, Rules
from ..session.scene import MARK_STYLES, Scene, Text
from .pencil import CHOSEN, CURSOR, LAST_MOVE, Pencil
from .view import View

SHADE = ("░", "dim")


@lru_cache(maxsize=1)
def _idle_squares(rules: Rules, cells: str) -> set[int]:
    """Return the squares to shade. They are cached, since a large board has a thousand lines."""
    return rules.idle_squares(cells) if cells.strip(EMPTY) else set()


def draw_squares(pencil: Pencil, view: View, scene: Scene, cursor: int | None) -> None:
    """Draw the frames and strokes, and then each square's contents over them."""
    rules, cells, last = scene.rules, scene.node.position.cells, scene.node.move
    runs = rules.runs(cells) if scene.outcome else []
    _draw_frames_and_strokes(pencil, view, scene, cursor, runs)

    signs = _signs(view, scene)
    highlights = {square: f"lit {scene.ending_style}" for run in runs for square in run}
    if cursor is not None and not pencil.is_ruled:
        sign_width = sum(len(text) for text, _ in signs.get(cursor, ()))
        if sign_width > 1:  # The sign covers the cursor's brackets, so the square is lit instead.
            highlights[cursor] = "lit accent"
    idle = set() if scene.outcome else _idle_squares(rules, cells)
    faded = set(pencil.cells if runs else idle)
    if last:
        faded.discard(last.square)

    for square in pencil.cells:
        texts, mark = signs.get(square, []), cells[square]
        if mark != EMPTY:
            style = f"faded {MARK_STYLES[mark]}" if square in faded else MARK_STYLES[mark]
            if square in highlights:
                style = scene.ending_style
            texts = [(rules.show(mark), style), *texts]
        elif not texts:
            texts = [(str(square + 1) if rules.numbered else EMPTY, "dim")]
            if square in idle and (pencil.is_ruled or square != cursor):
                texts = [SHADE, *texts, SHADE]
        pencil.write(square, texts, highlights.get(square, ""))


def _draw_frames_and_strokes(
    pencil: Pencil, view: View, scene: Scene, cursor: int | None, runs: list[range]
) -> None:
    """Draw the cursor, the other frames and every stroke, the more important ones on top."""
    last = scene.node.move
    if last and not runs:
        pencil.ring(last.square, last.square, LAST_MOVE, f"thin {MARK_STYLES[last.mark]}")
    chosen = scene.marks.area if view.held is None else [view.held]
    if chosen:
        pencil.ring(chosen[0], chosen[-1], CHOSEN, "accent")
    if cursor is not None and pencil.is_ruled:  # A stroke may cross the cursor's frame.
        pencil.ring(cursor, cursor, CURSOR, "accent")
    for line, style in scene.marks.strokes:
        pencil.stroke(line, style)
    if (sign := scene.marks.signs.get((view.held, view.cursor))) and sign.link:
        pencil.stroke(sign.link, "accent", is_thick=True)
    for run in runs:
        pencil.stroke(run, scene.ending_style, is_thick=True)
    if cursor is not None and not pencil.is_ruled:  # A stroke would hide the cursor's brackets.
        pencil.ring(cursor, cursor, CURSOR, "accent")


def _signs(view: View, scene: Scene) -> dict[int, Sequence[Text]]:
    """Return what stands in each empty square or beside each mark. Of two, the later is shown."""
    rules, node = scene.rules, scene.node
    signs: dict[int, Sequence[Text]] = {}
    if view.shows_numbers and scene.may_number:
        for each in node.line:
            if each.move and node.position.cells[each.move.square] != EMPTY:
                signs[each.move.square] = [(str(each.ply), "plain")]
    if view.held is not None:
        for move in rules.moves(node.position):
            if move.origin == view.held:
                signs[move.square] = [("+", "accent")]
    for (held, square), sign in scene.marks.signs.items():
        if held == view.held:
            signs[square] = sign.texts
    if view.clicked is not None and rules.either_mark:
        signs[view.clicked] = [("x", "cross"), ("│", "dim"), ("o", "nought")]
    return signs
