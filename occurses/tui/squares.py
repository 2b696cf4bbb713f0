"""What each square shows. Every state has characters of its own, so none rests on colour."""

from functools import lru_cache

from ..rules import EMPTY, Move, Rules
from ..session.scene import Scene, Style, Text, Value
from .view import View

CURSOR, LAST_MOVE, WINNING, HELD, POINTED = "[]", "()", "**", "<>", "~~"
# Where a square has room for one pair of brackets, the cursor takes on what it covers.
CURSOR_OVER = {LAST_MOVE: "{}", WINNING: "##", HELD: HELD, POINTED: CURSOR}
BRACKET_STYLES = {WINNING: "win", "##": "win", POINTED: "accent", LAST_MOVE: "plain"}
MARK_STYLES: dict[str, Style] = {EMPTY: "dim", "X": "cross", "O": "nought"}
SIGNS: dict[int | None, Text] = {1: ("+", "good"), 0: ("=", "bold"), -1: ("-", "bad")}
SIGNS[None] = ("?", "dim")
IDLE = "░"
PAIR_LETTERS = "abcdefghijklmnpqrs"  # without o and x


@lru_cache(maxsize=1)
def _idle_squares(rules: Rules, cells: str) -> set[int]:
    """Kept from frame to frame, since a large board has a thousand lines."""
    return rules.idle_squares(cells)


class Squares:
    def __init__(self, view: View, scene: Scene, cursor: int | None) -> None:
        rules, node, marks = scene.rules, scene.node, scene.marks
        self.rules, self._position = rules, node.position
        self.cursor, self._armed = cursor, view.armed
        self._values = marks.values
        self._ghosts = {ghost.move.square: ghost for ghost in marks.ghosts}
        runs = scene.outcome.runs if scene.outcome else ()
        self.winning = {rules.grid.square(*point) for run in runs for point in run}
        cells = node.position.cells
        self._idle = set() if runs or not cells.strip(EMPTY) else _idle_squares(rules, cells)
        self._signs = dict.fromkeys(marks.gaps, "+")
        for letter, pair in zip(PAIR_LETTERS, marks.pairs, strict=False):
            self._signs |= dict.fromkeys(pair, letter)
        self._states: dict[str, set[int] | set[int | None]] = {
            WINNING: self.winning,
            HELD: {view.held},
            LAST_MOVE: {node.move.square if node.move else None},
            POINTED: set(marks.area).union(self._signs, *marks.strokes),
        }
        numbered = node.line if view.shows_numbers and scene.may_number else ()
        self.numbers = {each.move.square: each.ply for each in numbered if each.move}
        # The moves that selecting each square would lead to.
        self._moves: dict[int, list[Move]] = {}
        if view.held is not None or self._values:
            for move in rules.moves(node.position):
                if move.origin == view.held:
                    self._moves.setdefault(move.square, []).append(move)
                elif view.held is None and move.origin is not None:
                    self._moves.setdefault(move.origin, []).append(move)

    def brackets(self, square: int, room: int) -> list[Text]:
        """As many pairs as there is room for, the innermost first."""
        pairs = [pair for pair, squares in self._states.items() if square in squares]
        if square == self.cursor and room:
            pairs = [*pairs[: room - 1], CURSOR_OVER[pairs[0]] if pairs and room == 1 else CURSOR]
        won = square in self.winning
        return [(pair, "win" if won else BRACKET_STYLES.get(pair, "bold")) for pair in pairs[:room]]

    def mark(self, square: int) -> Text:
        cell = self._position.cells[square]
        if square in self._idle:
            return (
                (IDLE, "dim")
                if cell == EMPTY
                else (self.rules.show(cell), f"faded {MARK_STYLES[cell]}")
            )
        return self.rules.show(cell), "win" if square in self.winning else MARK_STYLES[cell]

    def content(self, square: int) -> list[Text]:
        """One character in each."""
        rules, mark = self.rules, self.mark(square)
        is_empty = self._position.cells[square] == EMPTY
        if square == self._armed and is_empty and len(rules.marks(0)) > 1:
            return [("x", "cross"), ("│", "dim"), (rules.show("O").lower(), "nought")]
        if is_empty and (ghost := self._ghosts.get(square)):
            flag: Text = ("!", "good") if ghost.is_proven else ("?", "dim")
            return [flag, (rules.show(ghost.move.mark).lower(), "bold"), flag]
        if square in self._signs and is_empty:
            return [(self._signs[square], "accent")]
        if not (moves := self._moves.get(square)):
            return [mark]
        if self._values is None:
            return [SIGNS[1]]
        values = [self._values[move] for move in moves]
        if not is_empty:  # a piece is as good as its best move
            return [(" ", "plain"), mark, _sign(max(values, key=_merit))]
        signs = list(map(_sign, values))
        return signs if len(signs) == 1 else [signs[0], (EMPTY, "dim"), signs[1]]


def _merit(value: Value) -> tuple[float, int]:
    return -0.5 if value.worth is None else value.worth, -(value.at_most or 0)


def _sign(value: Value) -> Text:
    if value.is_exact and value.at_most and value.at_most < 10:
        return str(value.at_most), "good"
    return SIGNS[value.worth]
