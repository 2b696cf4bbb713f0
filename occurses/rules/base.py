"""The base class of every game, with all that the program may ask of one."""

from collections.abc import Iterator
from typing import Literal

from .grid import Grid, Symmetry, read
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
# The methods that decide which moves are legal and who wins.
LAWS = {"marks", "moves", "play", "runs", "spoilers", "run_result", "full_board_result", "outcome"}


def in_words(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)


class Rules:
    """A game in which X and O take turns, and the first to make a line wins.

    Each game overrides what it does differently. Instances never change. A `line` is a stretch of
    squares as long as a win needs, a `run` is an unbroken stretch of one mark, and `cells` is a
    board as one string.
    """

    name: str
    title: str
    nickname = ""  # another name for the game in this size, which `--game` takes too
    size: Size = (3, 3, 3)
    resizable = False
    variants: tuple[tuple[str, str], ...] = ()  # each --rule and its meaning, the default first
    summary = "X and O take turns to mark an empty square. A full board with no line is a draw."

    side_names = ("X", "O")
    symbols = ".XO"  # how an empty square and the two marks are printed
    zero_is_a_mark = True  # whether a typed 0 means O
    numbered = False  # whether a square can also be named by its number, from 1
    is_classic = False  # whether its boards stand side by side, and results name its marks
    moves_pieces = False  # whether marks move from square to square

    # The engine's proofs rest on these two. The defaults are right for any game, but slow.
    symmetry = Symmetry.NONE
    solver: Literal["graph", "duel", "order"] = "graph"

    def __init_subclass__(cls) -> None:
        """Reset `symmetry` and `solver` if a method in LAWS has changed since they were set."""
        for name in ("symmetry", "solver"):
            declarer = next(base for base in cls.__mro__ if name in vars(base))
            if any(getattr(cls, law) is not getattr(declarer, law, None) for law in LAWS):
                setattr(cls, name, getattr(Rules, name))

    def __init__(self, rule: str | None = None, size: Size | None = None) -> None:
        meanings = dict(self.variants)
        if rule is not None and rule not in meanings:
            choices = f"its rules are {', '.join(meanings)}" if meanings else "it has one rule"
            raise Refusal(f"{self.name} has no rule {rule!r}: {choices}")
        if size is not None and size != self.size:
            self.size = self._valid_size(size)
        self.rule = rule or next(iter(meanings), None)
        self.grid = Grid(*self.size, self.symmetry)
        self.run_name = f"{in_words(self.grid.length)} in a row"
        plainly = f"{self.run_name} on {self.grid.columns}x{self.grid.rows}"
        self.subtitle = meanings.get(self.rule or "", plainly)
        self.spec = Spec(self.name, self.rule, self.size)
        self.start = Position(EMPTY * self.grid.area, 0)

    def _valid_size(self, size: Size) -> Size:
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
        return MARKS[side]

    @property
    def either_mark(self) -> bool:
        """Whether a player chooses between X and O at each move."""
        return len(self.marks(0)) > 1

    def moves(self, position: Position) -> list[Move]:
        """List every legal move in an unfinished position."""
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
        """List the runs that end the game. `through` limits the search to one square."""
        return self.grid.runs(cells, through)

    def run_result(self, position: Position, mark: str) -> str:
        """Say who has won, now that this position has a run of this mark."""
        return SIDES[MARKS.index(mark)]

    def full_board_result(self) -> str:
        return DRAW

    @property
    def can_be_drawn(self) -> bool:
        return self.full_board_result() == DRAW

    def outcome(self, position: Position, last: Move | None = None) -> Outcome | None:
        """Return the outcome of a finished position, or None if the game goes on.

        If `last` is the move that led here, only the lines through its square are checked.
        """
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
        if not runs:
            return
        for last in runs[0]:
            if not self.runs(cells[:last] + EMPTY + cells[last + 1 :]):
                return
        raise Refusal("play went on after a line was made")

    def position_from(self, cells: str, side: int | None = None) -> Position:
        """Return the position that a board stands for, unless it breaks the order of turns."""
        turn = (len(cells) - cells.count(EMPTY)) % 2
        if side not in (None, turn):
            raise Refusal(f"with this many marks {SIDES[turn]} is to move")
        if not self.either_mark:
            if cells.count("X") - cells.count("O") != turn:
                raise Refusal("X must have as many marks as the other side, or one more")
            if any(cells[run[0]] == MARKS[turn] for run in self.runs(cells)):
                raise Refusal("play went on after a line was made")
        return Position(cells, turn)

    # Words

    def show(self, cells: str) -> str:
        """Write cells or a mark in this game's own symbols."""
        return cells.replace(EMPTY, self.symbols[0]).replace("O", self.symbols[2])

    def square_name(self, square: int) -> str:
        return str(square + 1) if self.numbered else self.grid.label(square)

    def goal(self, side: int) -> str:
        """Say what this side wants, in words that follow "wants to"."""
        return f"make {self.run_name}"

    # Lines

    def spoilers(self, line: range) -> tuple[int, ...]:
        """Return the squares next to a line's ends where its own mark would make it too long.

        Only `exactly-five` has any, since a six does not win there.
        """
        return ()

    def is_open(self, cells: str, line: range, mark: str) -> bool:
        """Tell whether this mark can still complete the line."""
        blocked = other_mark(mark) in read(cells, line)
        return not blocked and all(cells[square] != mark for square in self.spoilers(line))

    def open_lines(self, cells: str) -> Iterator[range]:
        for line in self.grid.lines:
            if self.is_open(cells, line, "X") or self.is_open(cells, line, "O"):
                yield line

    def in_hand(self, cells: str, side: int) -> int | None:
        """Count the pieces that a side has yet to place. Return None if pieces never move."""
        return None

    def must_move_a_piece(self, position: Position) -> bool:
        return self.in_hand(position.cells, position.side) == 0

    def idle_squares(self, cells: str) -> set[int]:
        """Return the squares that can no longer matter, since no open line depends on them."""
        if self.moves_pieces:
            return set()
        lines = list(self.open_lines(cells))
        return set(range(self.grid.area)).difference(*lines, *map(self.spoilers, lines))

    def is_dead(self, cells: str) -> bool:
        """Tell whether no line can be made any more, so that the board can only fill up."""
        return not (self.moves_pieces or any(self.open_lines(cells)))
