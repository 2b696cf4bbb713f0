"""This module turns an answer of the engine's into marks on the board."""

from ..engine import Five
from ..rules import EMPTY, Rules
from ..rules.grid import read
from ..session.scene import MARK_STYLES, Marks, Sign, Stroke
from .inquiry import Answer
from .pairs import pair_marks
from .plans import as_lines
from .telling import lines_shown
from .words import needs_line

LONGEST_LINE = 9  # So many moves of a line of play are drawn as ghost marks.


def marks_of(rules: Rules, found: Answer, is_played: bool = False) -> Marks:
    """Draw an answer's lines, Chaos's pairs, and its move or line of play.

    With `is_played`, its first move is on the board already.
    """
    analysis, cells = found.analysis, found.question.node.position.cells
    strokes, _, signs = pair_marks(rules.grid, cells, analysis.pairs)
    lines = lines_shown(rules, found) if found.steps else _lines_of_reasons(rules, found)
    ghosts = {analysis.move: "" if analysis.result else "?"}
    if found.steps or (needs_line(found) and not (is_played or rules.moves_pieces)):
        ghosts = {move: str(number) for number, move in enumerate(analysis.line[:LONGEST_LINE], 1)}
    signs = dict(signs)
    for move, label in list(ghosts.items())[1 if is_played else 0 :]:
        signs[None, move.square] = signs[move.origin, move.square] = ghost(move.mark, label)
    return Marks([*strokes, *map(stroke, lines)], signs=signs)


def ghost(mark: str, label: str) -> Sign:
    """Make the sign for a suggested move. The label is its number, or ? for a guess."""
    return Sign([(mark.lower(), f"thin {MARK_STYLES[mark]}"), (label, "plain")])


def stroke(five: Five) -> Stroke:
    """Make a stroke along a line, in the colour of the mark that would fill it."""
    return Stroke(five.line, f"thin {MARK_STYLES[five.mark]}")


def _lines_of_reasons(rules: Rules, found: Answer) -> list[Five]:
    cells, lines = found.question.node.position.cells, []
    for reason in found.reasons:
        for line in reason.lines:
            marks = reason.mark or read(cells, line).replace(EMPTY, "") or found.analysis.move.mark
            lines.append(Five(line, max(marks, key=marks.count)))
        lines += as_lines(rules, reason.threat.plan) if reason.threat else []
    return lines
