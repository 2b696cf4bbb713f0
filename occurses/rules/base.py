"""What the rest of the program may ask of a game."""

from collections.abc import Iterator

from .grid import Grid, read
from .values import (
    DRAW,
    EMPTY,
    MARKS,
    SIDES,
    IllegalMove,
    Move,
    Outcome,
    Position,
    Refusal,
    Size,
    Spec,
    other_mark,
)

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MAX_SIDE = 19


def in_words(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)


class Rules:
    """X and O take turns to mark empty squares, and the first to make a line wins.

    A game overrides what it does differently. Instances never change.
    """

    name: str
    title: str
    size: Size = (3, 3, 3)
    resizable = False
    variants: tuple[tuple[str, str], ...] = ()  # each --rule and its meaning, the default first
    summary = "X and O take turns to mark an empty square. A full board with no line is a draw."

    side_names = ("X", "O")
    symbols = ".XO"  # how an empty square and the two marks are printed
    zero_is_a_mark = True
    numbered = False  # squares also answer to 1, 2, 3, ...
    moves_pieces = False

    def __init__(self, rule: str | None = None, size: Size | None = None) -> None:
        meanings = dict(self.variants)
        if rule is not None and rule not in meanings:
            choices = f"its rules are {', '.join(meanings)}" if meanings else "it has one rule"
            raise Refusal(f"{self.name} has no rule {rule!r}: {choices}")
        if size is not None and size != self.size:
            self.size = self._checked(size)
        self.rule = rule or next(iter(meanings), None)
        self.grid = Grid(*self.size)
        self.run_name = f"{in_words(self.grid.length)} in a row"
        plainly = f"{self.run_name} on {self.grid.columns}x{self.grid.rows}"
        self.subtitle = meanings.get(self.rule or "", plainly)
        self.spec = Spec(self.name, self.rule, self.size)
        self.start = Position(EMPTY * self.grid.area, 0)

    def _checked(self, size: Size) -> Size:
        columns, rows, length = size
        if not self.resizable:
            raise Refusal(f"the size of {self.name} is fixed; the game mnk comes in any size")
        if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
            raise Refusal(f"a board has 1 to {MAX_SIDE} columns and rows, not {columns}x{rows}")
        if not 1 <= length <= max(columns, rows):
            longest = max(columns, rows)
            raise Refusal(f"a line on {columns}x{rows} is 1 to {longest} long, not {length}")
        return size

    # Moves

    def marks(self, side: int) -> str:
        """The marks that this side may place."""
        return MARKS[side]

    def moves(self, position: Position) -> list[Move]:
        """Every legal move in an unfinished position."""
        marks = self.marks(position.side)
        empty = [square for square, cell in enumerate(position.cells) if cell == EMPTY]
        return [Move(square, mark) for square in empty for mark in marks]

    def check(self, position: Position, move: Move) -> None:
        """Raise IllegalMove, with the reason, unless `moves` holds this move."""
        if position.cells[move.square] != EMPTY:
            held = self.show(position.cells[move.square])
            where = f"square {move.square + 1}" if self.numbered else self.grid.label(move.square)
            raise IllegalMove(f"{where} already holds {held}")
        if move.mark not in self.marks(position.side):
            raise IllegalMove(f"it is {self.side_names[position.side]}'s turn")

    def play(self, position: Position, move: Move) -> Position:
        cells = position.cells
        if move.origin is not None:
            cells = cells[: move.origin] + EMPTY + cells[move.origin + 1 :]
        cells = cells[: move.square] + move.mark + cells[move.square + 1 :]
        return Position(cells, 1 - position.side)

    # Endings

    def runs(self, cells: str, through: int | None = None) -> list[range]:
        """The runs that end the game."""
        return self.grid.runs(cells, through)

    def run_result(self, position: Position, mark: str) -> str:
        """Who has won, now that there is a run of this mark."""
        return SIDES[MARKS.index(mark)]

    def full_board_result(self) -> str:
        return DRAW

    def outcome(self, position: Position, last: Move | None = None) -> Outcome | None:
        """None while the game goes on. Naming the last move spares a look at the whole board."""
        runs = self.runs(position.cells, last.square if last else None)
        if runs:
            mark = position.cells[runs[0][0]]
            reason = f"{in_words(max(map(len, runs)))} {self.show(mark)} in a row"
            points = tuple(tuple(map(self.grid.point, run)) for run in runs)
            return Outcome(self.run_result(position, mark), reason, points)
        if EMPTY not in position.cells:
            return Outcome(self.full_board_result(), f"the board is full with no {self.run_name}")
        return None

    def resignation(self, position: Position, side: int) -> Outcome:
        winner = SIDES[1 - side]
        if self.is_dead(position.cells) and winner == self.full_board_result():
            return Outcome(winner, f"no {self.run_name} is possible any more")
        return Outcome(winner, f"{self.side_names[side]} resigned")

    def check_ending(self, cells: str) -> None:
        """Refuse a board whose runs no single move can have made."""
        runs = self.runs(cells)
        before = (cells[:last] + EMPTY + cells[last + 1 :] for last in (runs[0] if runs else ()))
        if runs and all(map(self.runs, before)):
            raise Refusal("play went on after a line was made")

    def position_from(self, cells: str, side: int | None = None) -> Position:
        """The position that a board stands for, if play can lead to it."""
        turn = (len(cells) - cells.count(EMPTY)) % 2
        if side not in (None, turn):
            raise Refusal(f"with this many marks {SIDES[turn]} is to move")
        if self.marks(0) != self.marks(1):
            if cells.count("X") - cells.count("O") != turn:
                raise Refusal("X must have as many marks as the other side, or one more")
            if any(cells[run[0]] == MARKS[turn] for run in self.runs(cells)):
                raise Refusal("play went on after a line was made")
        return Position(cells, turn)

    # Words

    def show(self, cells: str) -> str:
        return cells.replace(EMPTY, self.symbols[0]).replace("O", self.symbols[2])

    def square_name(self, square: int) -> str:
        """As a player would type it."""
        return str(square + 1) if self.numbered else self.grid.label(square)

    def goal(self, side: int) -> str:
        return f"make {self.run_name}"

    # Lines

    def spoilers(self, line: range) -> tuple[int, ...]:
        """Squares off the line that must not hold its mark when it is completed."""
        return ()

    def is_open(self, cells: str, line: range, mark: str) -> bool:
        """Whether this mark can still complete the line."""
        blocked = other_mark(mark) in read(cells, line)
        return not blocked and all(cells[square] != mark for square in self.spoilers(line))

    def open_lines(self, cells: str) -> Iterator[range]:
        for line in self.grid.lines:
            if self.is_open(cells, line, "X") or self.is_open(cells, line, "O"):
                yield line

    def in_hand(self, cells: str, side: int) -> int | None:
        """The pieces that a side has yet to place, in a game that moves them."""
        return None

    def idle_squares(self, cells: str) -> set[int]:
        """Those that can no longer matter, since no open line depends on them."""
        if self.moves_pieces:
            return set()
        lines = list(self.open_lines(cells))
        return set(range(self.grid.area)).difference(*lines, *map(self.spoilers, lines))

    def is_dead(self, cells: str) -> bool:
        """Whether nothing is left but to fill the board."""
        return not (self.moves_pieces or any(self.open_lines(cells)))
