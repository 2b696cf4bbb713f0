"""A puzzle as it is stored: a position, and the goal to reach from it."""

from functools import lru_cache
from typing import NamedTuple

from ..coach.tactics import Tactic
from ..rules import DRAW, SIDES, Move, Position, Rules, find_rules
from ..rules.notation import (
    format_board,
    format_move,
    format_size,
    parse_board,
    parse_move,
    parse_size,
)

GRADES = {"easy": (2,), "medium": (3,), "hard": (4, 5)}  # the length of Order's win or threat


class Puzzle(NamedTuple):
    """A position to solve. Every field is a text or a number, so that JSON can hold it."""

    board: str
    result: str  # This and `moves` are the Goal.
    moves: int | None = None
    grade: str = ""  # A mistake from a game has none.
    tactic: str = ""  # the value of a Tactic, if one is known
    answer: str = ""  # For a mistake, this is the move that its study has proven.
    game: str = ""  # as `describe_rules` writes it

    @property
    def rules(self) -> Rules:
        return _rules_of(self.game)

    @property
    def position(self) -> Position:
        return parse_board(self.rules, self.board)

    @property
    def key(self) -> str:
        """A name that is the same for this puzzle however it is turned or mirrored."""
        return _key(self.board, self.game)

    def check(self) -> None:
        """Raise ValueError, TypeError or AttributeError if a stored puzzle cannot be posed."""
        rules, position = self.rules, self.position
        if self.answer:
            rules.check(position, parse_move(rules, position, self.answer))
        if not (
            self.result in (*SIDES, DRAW)
            and (self.moves is None or (type(self.moves) is int and self.moves > 0))
            and self.grade in ("", *GRADES)
            and self.tactic in ("", *Tactic)
            and rules.outcome(position) is None
        ):
            raise ValueError("not a puzzle")

    def images(self) -> list["Puzzle"]:
        """List this puzzle turned and mirrored, in each way that changes its board."""
        found = {each.board: each for each in map(self._image, self.rules.grid.symmetries)}
        return [each for each in found.values() if each.position != self.position]

    def _image(self, sources: tuple[int, ...]) -> "Puzzle":
        rules, position, answer = self.rules, self.position, ""
        if self.answer:
            square, mark, origin = parse_move(rules, position, self.answer)
            new_origin = None if origin is None else sources.index(origin)
            answer = format_move(rules, Move(sources.index(square), mark, new_origin))
        cells = "".join(position.cells[source] for source in sources)
        return self._replace(
            board=format_board(rules, Position(cells, position.side)), answer=answer
        )


def describe_rules(rules: Rules) -> str:
    """Return the text for `Puzzle.game`, as in "morris adjacent 3,3,3", or "" for the default."""
    name, rule, size = rules.spec
    return "" if rules is find_rules() else f"{name} {rule or ''} {format_size(size)}"


def _rules_of(game: str) -> Rules:
    if not game:
        return find_rules()
    name, rule, size = game.split(" ")
    return find_rules(name, rule or None, parse_size(size))


@lru_cache(maxsize=1000)
def _key(board: str, game: str) -> str:
    rules = _rules_of(game)
    return f"{format_board(rules, rules.grid.canonical(parse_board(rules, board)))} {game}".strip()
