"""This module reads the board out for somebody who cannot see it. It needs no engine."""

from ..rules import EMPTY, MARKS, Refusal, Rules
from ..rules.base import in_words
from ..rules.grid import read
from ..rules.notation import parse_square
from ..session.core import Session
from ..session.events import Copyable, Events, Said, for_listeners
from ..session.phrases import listed, place, sentence
from ..tree import Cursor

LINES_READ_OUT = 4


def line_name(rules: Rules, line: range) -> str:
    grid, track = rules.grid, rules.grid.track_of(line)
    (left, top), (right, bottom) = grid.point(track[0]), grid.point(track[-1])
    has_names = rules.numbered and grid.columns == grid.rows == 3
    if top == bottom:
        return f"the {('top', 'middle', 'bottom')[top]} row" if has_names else f"row {top}"
    if left == right:
        return f"the {('left', 'middle', 'right')[left]} column" if has_names else f"column {left}"
    return f"the diagonal from {rules.square_name(track[0])} to {rules.square_name(track[-1])}"


def _read_out(game: Cursor, kind: str, number: int) -> str:
    """Say which marks stand in one row or column. `kind` is "row" or "column"."""
    rules, cells, grid = game.rules, game.position.cells, game.rules.grid
    squares, across = range(number, grid.area, grid.columns), "row"
    if kind == "row":
        squares, across = range(number * grid.columns, (number + 1) * grid.columns), "column"
    marks = []
    for at, square in enumerate(squares):
        where = f"on {rules.square_name(square)}" if rules.numbered else f"in {across} {at}"
        if cells[square] != EMPTY:
            marks.append(f"{rules.show(cells[square])} {where}")
    return sentence(f"{kind} {number}: {', '.join(marks) or 'empty'}")


def rows(game: Cursor) -> Events:
    return [for_listeners(_read_out(game, "row", y)) for y in range(game.rules.grid.rows)]


def board(session: Session) -> Events:
    scene = session.scene()
    notes = ", ".join(note.rstrip(".!") for note in scene.notes if note).replace(":,", ":")
    return [*rows(session.mode.game), scene.standing, Said(notes and sentence(notes))]


def moves(session: Session) -> Events:
    """List the moves in the strict notation, since a script may read them."""
    return [Copyable([sentence(", ".join(session.mode.game.moves) or "no moves yet")])]


def _read_out_numbered(game: Cursor, kind: str, number: str, count: int) -> Events:
    if number not in map(str, range(count)):
        raise Refusal(f"{kind}s run from 0 to {count - 1}")
    return [Said(_read_out(game, kind, int(number)))]


def row(session: Session, number: str) -> Events:
    game = session.mode.game
    return _read_out_numbered(game, "row", number, game.rules.grid.rows)


def column(session: Session, number: str) -> Events:
    game = session.mode.game
    return _read_out_numbered(game, "column", number, game.rules.grid.columns)


def square(session: Session, text: str) -> Events:
    game = session.mode.game
    at = parse_square(game.rules, text)
    mark = game.position.cells[at]
    contents = "empty" if mark == EMPTY else game.rules.show(mark)
    return [Said(sentence(f"{place(game.rules, at)}: {contents}"))]


def diagonal(session: Session, text: str) -> Events:
    """Say the marks on each diagonal through a square, if it is long enough for a winning line."""
    rules, cells = session.mode.game.rules, session.mode.game.position.cells
    through, sentences = parse_square(rules, text), []
    for track in rules.grid.tracks:
        if through in track and all(rules.grid.heading(track[0], track[-1])):
            taken = [at for at in track if cells[at] != EMPTY]
            marks = [f"{rules.show(cells[at])} on {rules.square_name(at)}" for at in taken]
            sentences.append(f"{line_name(rules, track)}: {', '.join(marks) or 'empty'}")
    none = f"no diagonal through {rules.square_name(through)} has room for {rules.run_name}"
    return [Said(sentence(each)) for each in sentences or [none]]


def _open_lines(rules: Rules, cells: str) -> dict[tuple[range, str], list[tuple[int, range]]]:
    """Group the open lines by their track and mark, each with its number of marks."""
    found: dict[tuple[range, str], list[tuple[int, range]]] = {}
    for line in rules.grid.lines:
        for mark in MARKS:
            if (count := read(cells, line).count(mark)) and rules.is_open(cells, line, mark):
                found.setdefault((rules.grid.track_of(line), mark), []).append((count, line))
    return found


def lines(session: Session) -> Events:
    """Name the fullest open lines. Those in one row, column or diagonal count as one."""
    rules, cells = session.mode.game.rules, session.mode.game.position.cells
    found = []
    for (track, mark), stretches in _open_lines(rules, cells).items():
        most = max(count for count, _ in stretches)
        squares = {square for count, line in stretches if count == most for square in line}
        gaps = [rules.square_name(square) for square in sorted(squares) if cells[square] == EMPTY]
        text = f"{in_words(most)} {rules.show(mark)} in {line_name(rules, track)}"
        found.append((most, f"{text}, with {listed(gaps)} empty" if gaps else text))
    if not found:
        return [Said(f"No mark is on a line that can still make {rules.run_name}.")]
    found.sort(key=lambda each: -each[0])
    found = [(count, text) for count, text in found if count >= found[0][0] - 1]
    said, rest = found[:LINES_READ_OUT], found[LINES_READ_OUT:]
    sentences = [sentence(text) for _, text in said]
    if more := sum(count == said[-1][0] for count, _ in rest):
        sentences.append(f"And {more} more with {in_words(said[-1][0])}.")
    return list(map(Said, sentences))
