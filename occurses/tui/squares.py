"""What each square shows. Every state has characters of its own, so none rests on colour."""

from ..coach.inquiry import Rating
from ..rules import EMPTY, Move, worth
from .frame import Style, Text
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


class Squares:
    def __init__(self, view: View, cursor: int | None) -> None:
        mode = view.session.mode
        game = mode.game
        self._rules, self._position = rules, position = game.rules, game.position
        self._cursor, self._armed = cursor, view.armed
        self._ratings, self._pointer = mode.ratings, mode.pointer
        runs = game.outcome.runs if game.outcome else ()
        self.winning = {rules.grid.square(*point) for run in runs for point in run}
        self._idle = set() if runs or not game.position.cells.strip(EMPTY) else view.idle_squares
        reasons = self._pointer.reasons if self._pointer else ()
        self._signs = {square: "+" for reason in reasons for square in reason.gaps}
        for reason in reasons:
            for letter, pair in zip(PAIR_LETTERS, reason.pairs, strict=False):
                self._signs |= dict.fromkeys(pair, letter)
        lines = [line for reason in reasons for line in reason.lines]
        self._states: dict[str, set[int] | set[int | None]] = {
            WINNING: self.winning,
            HELD: {view.held},
            LAST_MOVE: {game.node.move.square if game.node.move else None},
            POINTED: set(mode.area).union(self._signs, *lines),
        }
        numbered = game.line if view.shows_numbers and view.may_number else ()
        self.numbers = {node.move.square: node.ply for node in numbered if node.move}
        # The moves that selecting each square would lead to.
        self._moves: dict[int, list[Move]] = {}
        if view.held is not None or self._ratings:
            for move in rules.moves(position):
                if move.origin == view.held:
                    self._moves.setdefault(move.square, []).append(move)
                elif view.held is None and move.origin is not None:
                    self._moves.setdefault(move.origin, []).append(move)

    def brackets(self, square: int, room: int) -> list[Text]:
        """As many pairs as there is room for, the innermost first."""
        pairs = [pair for pair, squares in self._states.items() if square in squares]
        if square == self._cursor and room:
            pairs = [*pairs[: room - 1], CURSOR_OVER[pairs[0]] if pairs and room == 1 else CURSOR]
        won = square in self.winning
        return [(pair, "win" if won else BRACKET_STYLES.get(pair, "bold")) for pair in pairs[:room]]

    def mark(self, square: int) -> Text:
        cell = self._position.cells[square]
        if square in self._idle:
            return (
                (IDLE, "dim")
                if cell == EMPTY
                else (self._rules.show(cell), f"faded {MARK_STYLES[cell]}")
            )
        return self._rules.show(cell), "win" if square in self.winning else MARK_STYLES[cell]

    def content(self, square: int) -> list[Text]:
        """One character in each."""
        rules, mark = self._rules, self.mark(square)
        is_empty = self._position.cells[square] == EMPTY
        if square == self._armed and is_empty and len(rules.marks(0)) > 1:
            return [("x", "cross"), ("│", "dim"), (rules.show("O").lower(), "nought")]
        if self._pointer and is_empty and self._pointer.analysis.move.square == square:
            found = self._pointer.analysis
            flag: Text = ("!", "good") if found.result else ("?", "dim")
            return [flag, (rules.show(found.move.mark).lower(), "bold"), flag]
        if square in self._signs and is_empty:
            return [(self._signs[square], "accent")]
        if not (moves := self._moves.get(square)):
            return [mark]
        if self._ratings is None:
            return [SIGNS[1]]
        ratings = list(map(self._ratings.of, moves))
        if not is_empty:  # a piece is as good as its best move
            return [(" ", "plain"), mark, self._sign(max(ratings, key=self._merit))]
        signs = list(map(self._sign, ratings))
        return signs if len(signs) == 1 else [signs[0], (EMPTY, "dim"), signs[1]]

    def _merit(self, rating: Rating) -> tuple[float, int]:
        value = worth(rating.result, self._position.side) if rating.result else -0.5
        return value, -(rating.at_most or 0)

    def _sign(self, rating: Rating) -> Text:
        if rating.at_most and rating.at_least == rating.at_most < 10:
            return str(rating.at_most), "good"
        return SIGNS[worth(rating.result, self._position.side) if rating.result else None]
