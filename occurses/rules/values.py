"""The immutable values that games are made of, and the ways to refuse input."""

from typing import NamedTuple

EMPTY = "."
MARKS = "XO"
SIDES = ("p1", "p2")
DRAW = "draw"

Size = tuple[int, int, int]  # the columns, the rows, and the length of a winning line


class Spec(NamedTuple):
    """A game, its rule and its size, as `Game` and `find_rules` take them."""

    name: str
    rule: str | None
    size: Size


class Choice(NamedTuple):
    """As much of a Spec as somebody has given. The rest is None."""

    name: str | None = None
    rule: str | None = None
    size: Size | None = None


NO_CHOICE = Choice()


class Refusal(ValueError):
    """The error for input that cannot be used. Its message tells a person why."""


class UnreadableMove(Refusal):
    """The text is not a move in this game's notation."""


class IllegalMove(Refusal):
    """The move is well written, but the rules forbid it here."""


class Position(NamedTuple):
    cells: str  # one of ".XO" for each square, in reading order
    side: int  # who is to move, as an index into SIDES


class Move(NamedTuple):
    square: int
    mark: str
    origin: int | None = None  # where the piece stood, in games that move them


class Outcome(NamedTuple):
    """How a game ended."""

    result: str  # "p1", "p2" or "draw"
    reason: str
    runs: tuple[tuple[tuple[int, int], ...], ...] = ()  # the (x, y) squares of each run


def other_mark(mark: str) -> str:
    return "O" if mark == "X" else "X"


def worth(result: str, side: int) -> int:
    """Return 1 if this side has won, 0 for a draw, and -1 if it has lost."""
    if result == DRAW:
        return 0
    return 1 if result == SIDES[side] else -1
