"""From tokens to a tree of moves: one loop, with a stack for the side lines."""

import re
from itertools import islice
from typing import NamedTuple

from ..game import Game, Node, Place
from ..rules import DRAW, SIDES, IllegalMove, Move, Position, Refusal, Rules, UnreadableMove
from ..rules.notation import format_move, no_move, side_named
from ..rules.tokens import PART, read_move
from .limits import MAX_MOVES, MAX_NESTING
from .settings import Line

COMMENTED_MOVE = re.compile(r"(?i)#+\s*(\d+[.:)]\s)?[xo( ]*\d[\dxo ,;()?!]*(#.*)?")
SQUARE_BRACKETS = "a side line goes in square brackets, not round ones"


class Token(NamedTuple):
    line: Line
    kind: str
    text: str


class Fork(NamedTuple):
    node: Node
    line: Line
    waiting: list[str]


class Replay:
    def __init__(self, game: Game, version: int) -> None:
        self._game, self._version = game, version
        self._forks: list[Fork] = []
        self._waiting: list[str] = []  # comments since a bracket, for the next move of this line
        self._last = Token(Line(0, ""), "", "")  # of those that are no comment
        self._moved_on: Line | None = None
        self._schemes = [(1, 1), (1, 2), (0, 1), (0, 2), (1, MAX_MOVES)]  # first number, moves each
        self._moves_read = self._commented_out = 0
        self._in_round_brackets: set[bool] = set()

    def play(self, tokens: list[Token]) -> None:
        for token in _in_order(tokens):
            if token.kind == "comment":
                self._comment(token)
                continue
            if token.kind == "grade":
                self._game.node.grade = token.text
                continue
            try:
                self._take(token)
            except Refusal as refusal:
                raise token.line.refusal(self._cause(token, refusal)) from None
            self._last = token
        if self._forks:
            raise self._forks[-1].line.refusal("this side line is never closed by ]")
        self._leave_comments("below")

    def _cause(self, token: Token, refusal: Refusal) -> str:
        cause = str(refusal)
        if isinstance(refusal, IllegalMove | UnreadableMove):
            if (token.kind == "moves" and self._moved_on is token.line) or not token.line.number:
                cause = f"move {self._game.ply + 1}: {cause}"
            if "(" in token.text:
                cause += f"; {SQUARE_BRACKETS}"
        return cause

    def _take(self, token: Token) -> None:
        game, (_, kind, text) = self._game, token
        if self._last.kind == "result" and kind != "result":
            raise Refusal("the game has ended, and a file holds one")
        if kind in ("bracket", "resignation") and self._version < 2:
            what = "a side line" if kind == "bracket" else "a resignation"
            raise Refusal(f"{what} needs '# format: 2' at the top")
        match kind:
            case "moves":
                self._moves(token.line, text)
            case "bracket":
                self._bracket(token)
            case "resignation":
                if self._forks or (side := side_named(game.rules, text.split()[0])) is None:
                    raise Refusal("the game's own line may end with p1 resigns or p2 resigns")
                game.resign(side)
            case "result":
                self._check_result(text.split())
            case "board":
                raise Refusal("a board goes after '# start:', under '# format: 2'")
            case "other":
                raise no_move(game.rules)

    def _moves(self, line: Line, text: str) -> None:
        game, at = self._game, 0
        if self._last.kind == "number":
            self._check_number(int(self._last.text[:-1]))
        while at < len(text):
            if game.outcome:
                raise IllegalMove("the game is over")
            move, at, spelling = next_move(game.rules, game.position, text, at)
            self._in_round_brackets.add(bool(re.fullmatch(r"\([^)]*\)", spelling)))
            if len(self._in_round_brackets) > 1:
                raise Refusal(f"only some moves are in brackets; {SQUARE_BRACKETS}")
            self._moves_read += 1
            if self._moves_read > MAX_MOVES:
                raise Refusal(f"a file holds at most {MAX_MOVES:,} moves")
            starts_side_line = self._forks and game.node is self._forks[-1].node
            (game.explore if starts_side_line else game.advance)(format_move(game.rules, move))
            self._leave_comments("above")
            self._moved_on = line

    def _check_number(self, number: int) -> None:
        """One scheme must explain them all, with or without the moves that are commented out."""
        least, most = self._game.ply, self._game.ply + self._commented_out
        self._schemes = [
            (first, each)
            for first, each in self._schemes
            if least // each <= number - first <= most // each
        ]
        if not self._schemes:
            raise Refusal(f"move number {number} is out of turn; is a move missing?")

    def _bracket(self, token: Token) -> None:
        game = self._game
        if game.resigned is not None:
            raise Refusal("side lines go above a resignation")
        if token.text == "[":
            if len(self._forks) == MAX_NESTING:
                raise Refusal(f"side lines nest at most {MAX_NESTING} deep")
            self._forks.append(Fork(game.node, token.line, self._waiting))
            self._waiting = []
        elif not self._forks:
            raise Refusal("there is no side line to close")
        else:
            self._leave_comments("below")
            fork, _, self._waiting = self._forks.pop()
            game.back_to(fork)

    def _check_result(self, words: list[str]) -> None:
        game, result = self._game, DRAW
        if words[-1] in ("wins", "won"):
            if (side := side_named(game.rules, words[-2])) is None:
                raise Refusal("a result is P1 WINS, P2 WINS or DRAW")
            result = SIDES[side]
        if game.outcome is None:
            raise Refusal("the moves above do not finish the game")
        if game.outcome.result != result:
            raise Refusal(f"the moves above end otherwise: {game.outcome.reason}")

    def _comment(self, token: Token) -> None:
        last, comments = self._last, self._game.node.comments
        if last.kind == "moves" and last.line is token.line:
            comments.append(("beside", token.text))
            return
        self._commented_out += bool(COMMENTED_MOVE.fullmatch(token.text))
        if last.kind == "bracket":
            self._waiting.append(token.text)
        else:
            comments.append(("below", token.text))

    def _leave_comments(self, place: Place) -> None:
        self._game.node.comments += [(place, text) for text in self._waiting]
        self._waiting = []


def _in_order(tokens: list[Token]) -> list[Token]:
    """Where every move has a number of its own, those give the order, as down two columns."""
    kinds = [token.kind for token in tokens]
    numbers = {token.text[:-1] for token in tokens if token.kind == "number"}
    if "bracket" in kinds or not len(numbers) == kinds.count("number") == kinds.count("moves"):
        return tokens
    places, place = [], -1
    for _, kind, text in tokens:
        if kind not in ("moves", "grade", "comment"):
            place = int(text[:-1]) if kind == "number" else 10**6
        places.append(place)
    return [tokens[at] for at in sorted(range(len(tokens)), key=places.__getitem__)]


def next_move(rules: Rules, position: Position, moves: str, at: int = 0) -> tuple[Move, int, str]:
    """The longest legal move from there in a token of moves, where it ends, and its spelling."""
    most = 4 if rules.moves_pieces else 3
    parts = list(islice(re.compile(PART).finditer(moves, at), most + 1))
    refusals: list[Refusal] = []
    for last, after in reversed(list(zip(parts[:most], [*parts[1:], None], strict=False))):
        spelling = moves[parts[0].start() : last.end()]
        if not after or _may_end(rules, spelling, moves[last.end() : after.start()], after[0]):
            try:
                rules.check(position, move := read_move(rules, position, spelling))
                return move, last.end(), spelling
            except Refusal as refusal:
                if isinstance(refusal, IllegalMove) and re.fullmatch(r"(\d+[,;] ?){2}.", spelling):
                    raise  # 1,2,O out of turn must not pass for squares 1 and 2
                refusals.append(refusal)
    raise refusals[-1 if rules.numbered else 0] if refusals else no_move(rules)


def _may_end(rules: Rules, spelling: str, gap: str, following: str) -> bool:
    by_mark = spelling[-1].isalpha() or (spelling[0].isalpha() and following.isalpha())
    by_sign = re.search("[,;()]", spelling[-1] + gap + following[0])
    return bool(by_sign or (by_mark and (gap or not rules.numbered)))
