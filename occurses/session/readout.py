"""The commands that read the board out, for somebody who cannot see it."""

from ..rules import EMPTY, MARKS, Refusal, Rules
from ..rules.base import in_words
from ..rules.grid import read
from ..rules.notation import parse_square
from ..tree import Cursor
from .commands import Command, CommandOwner
from .events import Copyable, Events, Said, for_listeners
from .mode import Mode
from .phrases import line_name, listed, place, sentence

LINES_READ_OUT = 4


class Readout(CommandOwner):
    """The board of one mode, in words."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._game = mode, mode.game
        self._rules, self._cells = mode.game.rules, mode.game.position.cells

    @Command("board", "say how the game stands")
    def _board(self) -> Events:
        notes = ", ".join(note.rstrip(".!") for note in self._mode.panel_lines() if note)
        return [*rows(self._game), self._mode.standing(), Said(notes and sentence(notes))]

    @Command("moves", "say the moves so far")
    def _moves(self) -> Events:
        """List the moves in the strict notation, since a script may read them."""
        return [Copyable([sentence(", ".join(self._game.moves) or "no moves yet")])]

    @Command("row NUMBER", "say one row")
    def _row(self, number: str) -> Events:
        return self._row_or_column("row", number, self._rules.grid.rows)

    @Command("column NUMBER", "say one column")
    def _column(self, number: str) -> Events:
        return self._row_or_column("column", number, self._rules.grid.columns)

    def _row_or_column(self, kind: str, number: str, count: int) -> Events:
        if number not in map(str, range(count)):
            raise Refusal(f"{kind}s run from 0 to {count - 1}")
        return [Said(_read_out(self._game, kind, int(number)))]

    @Command("square SQUARE", "say what one square holds")
    def _square(self, text: str) -> Events:
        at = parse_square(self._rules, text)
        contents = "empty" if self._cells[at] == EMPTY else self._rules.show(self._cells[at])
        return [Said(sentence(f"{place(self._rules, at)}: {contents}"))]

    @Command("diagonal SQUARE", "say the diagonals through one square")
    def _diagonal(self, text: str) -> Events:
        """Say the marks on each diagonal through a square, if a winning line fits on it."""
        rules, cells = self._rules, self._cells
        through, sentences = parse_square(rules, text), []
        for track in rules.grid.tracks:
            if through in track and all(rules.grid.heading(track[0], track[-1])):
                taken = [at for at in track if cells[at] != EMPTY]
                marks = [f"{rules.show(cells[at])} on {rules.square_name(at)}" for at in taken]
                sentences.append(f"{line_name(rules, track)}: {', '.join(marks) or 'empty'}")
        none = f"no diagonal through {rules.square_name(through)} has room for {rules.run_name}"
        return [Said(sentence(each)) for each in sentences or [none]]

    @Command("lines", "say the lines that are nearest to complete")
    def _lines(self) -> Events:
        """Name the fullest open lines. Those in one row, column or diagonal count as one."""
        rules, cells = self._rules, self._cells
        found = []
        for (track, mark), stretches in _open_lines(rules, cells).items():
            most = max(count for count, _ in stretches)
            squares = {square for count, line in stretches if count == most for square in line}
            gaps = [
                rules.square_name(square) for square in sorted(squares) if cells[square] == EMPTY
            ]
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


def rows(game: Cursor) -> Events:
    return [for_listeners(_read_out(game, "row", y)) for y in range(game.rules.grid.rows)]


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


def _open_lines(rules: Rules, cells: str) -> dict[tuple[range, str], list[tuple[int, range]]]:
    """Group the open lines by their track and mark, each with its number of marks."""
    found: dict[tuple[range, str], list[tuple[int, range]]] = {}
    for line in rules.grid.lines:
        for mark in MARKS:
            if (count := read(cells, line).count(mark)) and rules.is_open(cells, line, mark):
                found.setdefault((rules.grid.track_of(line), mark), []).append((count, line))
    return found
