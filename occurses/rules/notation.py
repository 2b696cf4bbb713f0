"""Moves, boards and sizes in the one strict notation."""

from functools import lru_cache

from .base import Rules
from .values import EMPTY, SIDES, Move, Position, Refusal, Size, UnreadableMove

MAX_DIGITS = 9
MOVES_CACHED = 2048  # Reading thousands of saves meets the same few moves again and again.


def split(line: str) -> list[str]:
    """Split a line at spaces and tabs only, where `str.split` would take any Unicode blank."""
    return [word for word in line.rstrip("\r\n").replace("\t", " ").split(" ") if word]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def parse_number(word: str) -> int | None:
    """Read a number that the player typed, such as that of a move or a saved game.

    Return None unless the word is one to nine ASCII digits.
    """
    return int(word) if is_number(word) and len(word) <= MAX_DIGITS else None


def _coordinate(word: str) -> int:
    """Read digits as a number. A very long one is cut, and is still off every board."""
    return int(word.lstrip("0")[:MAX_DIGITS] or "0")


def examples(rules: Rules) -> str:
    """Describe the forms that a move takes in this game."""
    forms = "column, row and mark, like 1 2 X"
    if rules.numbered:
        numbered = "5 X" if rules.either_mark else "5"
        forms = f"a square's number, like {numbered}, or {forms}"
    return f"{forms}; a piece moves like 5 9 or 1 1 2 2" if rules.moves_pieces else forms


def not_a_move(rules: Rules) -> UnreadableMove:
    return UnreadableMove(f"a move is {examples(rules)}")


def parse_move(rules: Rules, position: Position, line: str) -> Move:
    """Read a move such as "1 2 X", "5" or "5 9". Whether it is legal is not checked."""
    return _parse_move(rules, position.side, line)


@lru_cache(maxsize=MOVES_CACHED)
def _parse_move(rules: Rules, side: int, line: str) -> Move:
    words = split(line)
    marks = rules.marks(side)
    mark = _mark(rules, words[-1]) if words else None
    if rules.moves_pieces and len(words) == 4:
        mark = None  # The last 0 of "1 1 2 0" is a row, and no mark.
    numbers = words[:-1] if mark else words
    if all(map(is_number, numbers)):
        match list(map(_coordinate, numbers)):
            case [x, y] if mark:
                return Move(_point(rules, x, y), mark)
            case [number] if rules.numbered and (mark or not rules.either_mark):
                return Move(_numbered(rules, number), mark or marks)
            case [origin, number] if rules.numbered and rules.moves_pieces:
                return Move(_numbered(rules, number), marks, _numbered(rules, origin))
            case [from_x, from_y, x, y] if rules.moves_pieces and not mark:
                return Move(_point(rules, x, y), marks, _point(rules, from_x, from_y))
    if len(words) == 3 and all(map(is_number, words[:2])):
        raise UnreadableMove(f"the mark is X or {rules.show('O')}")
    raise not_a_move(rules)


def parse_square(rules: Rules, text: str) -> int:
    """Read a square such as "1 2" or "1,2". If squares have numbers, "5" does too."""
    words = split(text.replace(",", " "))
    if all(map(is_number, words)):
        match list(map(_coordinate, words)):
            case [x, y]:
                return _point(rules, x, y)
            case [number] if rules.numbered:
                return _numbered(rules, number)
    form = "its number, like 5" if rules.numbered else "its column and row, like 1 2"
    raise Refusal(f"a square is {form}")


def _mark(rules: Rules, word: str) -> str | None:
    if word == "0" and rules.zero_is_a_mark:
        return "O"
    return word.upper() if word in ("x", "X", "o", "O") else None


def _point(rules: Rules, x: int, y: int) -> int:
    grid = rules.grid
    if x >= grid.columns:
        raise UnreadableMove(f"columns run from 0 to {grid.columns - 1}")
    if y >= grid.rows:
        raise UnreadableMove(f"rows run from 0 to {grid.rows - 1}")
    return grid.square(x, y)


def _numbered(rules: Rules, number: int) -> int:
    if not 1 <= number <= rules.grid.area:
        raise UnreadableMove(f"squares run from 1 to {rules.grid.area}")
    return number - 1


@lru_cache(maxsize=MOVES_CACHED)
def format_move(rules: Rules, move: Move) -> str:
    if move.origin is None:
        return f"{rules.grid.label(move.square)} {rules.show(move.mark)}"
    return f"{rules.grid.label(move.origin)} {rules.grid.label(move.square)}"


def is_row(rules: Rules, line: str) -> bool:
    """Tell whether this is one row of a board, with or without spaces between its squares."""
    symbols = "".join(split(line))
    return len(symbols) == rules.grid.columns and all(_cell(rules, each) for each in symbols)


def _cell(rules: Rules, symbol: str) -> str | None:
    return EMPTY if symbol in (EMPTY, "-") else _mark(rules, symbol)


def parse_board(rules: Rules, line: str) -> Position:
    """Read a board: its rows, joined by / or by blanks, and then perhaps the side to move."""
    grid = rules.grid
    words = split(line.strip("\r\n").replace("\r", "").replace("\n", "/"))
    side = None
    if words and words[-1].lower() in SIDES:
        side = SIDES.index(words.pop().lower())
    joined = "".join(words)
    if "/" in joined or len(words) < 2:
        rows = joined.split("/")
    elif len(words) == len(joined) == grid.area:  # Each square is a word.
        rows = grid.split(joined)
    else:
        rows = words
    if len(rows) != grid.rows or any(len(row) != grid.columns for row in rows):
        raise Refusal(f"a board is {grid.rows} rows of {grid.columns} squares, joined by /")
    cells = ""
    for symbol in "".join(rows):
        if (cell := _cell(rules, symbol)) is None:
            raise Refusal("a square is one of " + " ".join(rules.symbols))
        cells += cell
    return rules.position_from(cells, side)


def format_board(rules: Rules, position: Position) -> str:
    """Write a board on one line. The side to move follows, if the marks do not tell it."""
    board = "/".join(rules.grid.split(rules.show(position.cells)))
    return f"{board} {SIDES[position.side]}" if rules.in_hand(position.cells, 1) == 0 else board


def parse_size(text: str) -> Size:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 3 or not all(map(is_number, parts)):
        raise Refusal("a size is columns, rows and line length, like 15,15,5")
    columns, rows, length = map(_coordinate, parts)
    return columns, rows, length


def format_size(size: Size) -> str:
    return ",".join(map(str, size))


def side_by_side(rules: Rules, positions: list[Position]) -> list[str]:
    """Lay several boards out next to each other, and return the lines of text."""
    boards = [rules.grid.split(rules.show(position.cells)) for position in positions]
    return ["   ".join(map(" ".join, rows)) for rows in zip(*boards, strict=True)]


def side_named(rules: Rules, word: str) -> int | None:
    """Return the side that a word such as "p1", "order" or "x" names, if it names one."""
    for side, name in enumerate(rules.side_names):
        if word in (SIDES[side], name.lower(), name.lower().replace("0", "o")):
            return side
    return None
