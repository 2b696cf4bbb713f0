"""What an answer draws on the board."""

from math import dist

from ..rules import EMPTY, Rules, other_mark
from ..rules.grid import Grid, read
from ..session.scene import MARK_STYLES, Marks, Sign, Stroke
from .inquiry import Answer
from .reasons import Point, Reason
from .words import needs_line

LONGEST_LINE = 9  # of ghost marks
ARROWS = ("↖↑↗", "← →", "↙↓↘")  # by the step down, then the step across


def marks_of(rules: Rules, found: Answer, is_played: bool = False) -> Marks:
    """The lines that its reasons speak of, Chaos's pairs, and the move or line of play to come."""
    analysis, grid = found.analysis, rules.grid
    strokes = [Stroke(pair, "accent") for pair in analysis.pairs if _touch(grid, *pair)]
    strokes += [_stroke(found, reason, line) for reason in found.reasons for line in reason.lines]
    signs: dict[tuple[int | None, int], Sign] = {
        (None, square): Sign([(_pointer(grid, square, partner), "accent")], link=pair)
        for pair in analysis.pairs
        for square, partner in (pair, pair[::-1])
    }
    ghosts = {analysis.move: "" if analysis.result else "?"}
    if needs_line(found) and not rules.moves_pieces:
        ghosts = {move: str(number) for number, move in enumerate(analysis.line[:LONGEST_LINE], 1)}
    for move, label in () if is_played else ghosts.items():
        signs[None, move.square] = signs[move.origin, move.square] = ghost(move.mark, label)
    return Marks(strokes, signs=signs)


def ghost(mark: str, label: str) -> Sign:
    """A move that is suggested, and not made. The label is its number, or ? for a guess."""
    return Sign([(mark.lower(), f"thin {MARK_STYLES[mark]}"), (label, "plain")])


def _stroke(found: Answer, reason: Reason, line: range) -> Stroke:
    """In the colour of the mark that would fill the line."""
    mark = found.analysis.move.mark
    marks = read(found.question.node.position.cells, line).replace(EMPTY, "")
    marks = marks or (other_mark(mark) if reason.point is Point.SPOILS else mark)
    return Stroke(line, f"thin {MARK_STYLES[max(marks, key=marks.count)]}")


def _touch(grid: Grid, square: int, other: int) -> bool:
    return dist(grid.point(square), grid.point(other)) < 2


def _pointer(grid: Grid, square: int, partner: int) -> str:
    """Strokes between squares that are far apart would run over each other, so those get arrows."""
    across, down = grid.heading(square, partner)
    return "•" if _touch(grid, square, partner) else ARROWS[down + 1][across + 1]
