"""The builder of a game's tree from the moves and side lines in a saved file.

The loop follows that of python-chess's PGN reader.
"""

import re
from itertools import islice
from typing import NamedTuple

from ..rules import DRAW, SIDES, IllegalMove, Move, Position, Refusal, Rules, UnreadableMove
from ..rules.notation import not_a_move, side_named
from ..rules.tokens import PART, read_move
from ..tree import Cursor, Node, Place
from .limits import MAX_MOVES, MAX_NESTING
from .settings import TextLine

COMMENTED_MOVE = re.compile(  # "# 3. 2 2 X?? # too slow"
    r"""
    \#+ \s*
    ( \d+ [.:)] \s )?               # its number
    [xo( ]* \d [\dxo ,;()?!]*       # the move, in any spelling
    ( \# .* )?                      # its own comment
    """,
    re.VERBOSE | re.IGNORECASE,
)
MOVE_PART = re.compile(PART, re.VERBOSE)
IN_ROUND_BRACKETS = re.compile(r"\([^)]*\)")  # "(2, 2, x)"
THREE_FIELDS = re.compile(r"(\d+[,;] ?){2}.")  # "1,2,o"
AFTER_EVERY_NUMBER = 10**6  # A move's number has six digits at most.
SQUARE_BRACKETS = "a side line goes in square brackets, not round ones"


class Token(NamedTuple):
    """A piece of a line, of one of the kinds that `tokens_in` gives."""

    line: TextLine
    kind: str
    text: str


class Fork(NamedTuple):
    """A side line that has been opened and not yet closed."""

    node: Node  # where it starts
    line: TextLine  # where its bracket stands
    waiting: list[str]  # the comments that were waiting for the next move of the outer line


class Numbering(NamedTuple):
    """One way in which a file may number its moves."""

    first_number: int
    moves_per_number: int


# The last one stands for a list in which every number is 1, as in Markdown.
NUMBERINGS = [Numbering(*each) for each in [(1, 1), (1, 2), (0, 1), (0, 2), (1, MAX_MOVES)]]


class TreeBuilder:
    """A single pass over a game's tokens, with a stack for the open side lines."""

    def __init__(self, game: Cursor, version: int) -> None:
        self._game, self._version = game, version
        self._forks: list[Fork] = []
        self._waiting: list[str] = []  # comments since a bracket, for the next move of this line
        self._last = Token(TextLine(0, ""), "", "")  # the latest token that is no comment
        self._line_of_last_move: TextLine | None = None
        self._numberings = NUMBERINGS  # those that fit every move number so far
        self._moves_read = self._commented_out = 0
        self._in_round_brackets: set[bool] = set()  # True, False or both, for the moves so far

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
        self._attach_waiting_comments("below")

    def _cause(self, token: Token, refusal: Refusal) -> str:
        """Word a refusal, with the move's number wherever the line alone would not locate it."""
        cause = str(refusal)
        if isinstance(refusal, IllegalMove | UnreadableMove):
            if (
                token.kind == "moves" and self._line_of_last_move is token.line
            ) or not token.line.number:
                cause = f"move {self._game.ply + 1}: {cause}"
            if "(" in token.text:
                cause += f"; {SQUARE_BRACKETS}"
        return cause

    def _take(self, token: Token) -> None:
        """Carry out one token that is neither a comment nor a grade."""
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
                raise not_a_move(game.rules)

    def _moves(self, line: TextLine, text: str) -> None:
        """Play each move in a token of moves."""
        game, at = self._game, 0
        if self._last.kind == "number":
            self._check_number(int(self._last.text[:-1]))
        while at < len(text):
            if game.outcome:
                raise IllegalMove("the game is over")
            move, at, spelling = _next_move(game.rules, game.position, text, at)
            self._in_round_brackets.add(bool(IN_ROUND_BRACKETS.fullmatch(spelling)))
            if len(self._in_round_brackets) > 1:
                raise Refusal(f"only some moves are in brackets; {SQUARE_BRACKETS}")
            self._moves_read += 1
            if self._moves_read > MAX_MOVES:
                raise Refusal(f"a file holds at most {MAX_MOVES:,} moves")
            starts_side_line = self._forks and game.node is self._forks[-1].node
            game.enter(move)
            if not starts_side_line:
                game.node.promote()
            self._attach_waiting_comments("above")
            self._line_of_last_move = line

    def _check_number(self, number: int) -> None:
        """Refuse a move number unless one numbering explains it and all those before it.

        Moves that are commented out may be counted or not.
        """
        least, most = self._game.ply, self._game.ply + self._commented_out
        self._numberings = [
            each
            for each in self._numberings
            if least // each.moves_per_number
            <= number - each.first_number
            <= most // each.moves_per_number
        ]
        if not self._numberings:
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
            self._attach_waiting_comments("below")
            fork = self._forks.pop()
            self._waiting = fork.waiting
            game.back_to(fork.node)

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
        last, node = self._last, self._game.node
        if last.kind == "moves" and last.line is token.line:
            node.add_comment("beside", token.text)
            return
        if COMMENTED_MOVE.fullmatch(token.text):
            self._commented_out += 1
        if last.kind == "bracket":
            self._waiting.append(token.text)
        else:
            node.add_comment("below", token.text)

    def _attach_waiting_comments(self, place: Place) -> None:
        for text in self._waiting:
            self._game.node.add_comment(place, text)
        self._waiting = []


def _in_order(tokens: list[Token]) -> list[Token]:
    """Sort the moves by their numbers, if each has its own. They may run down two columns."""
    kinds = [token.kind for token in tokens]
    numbers = {token.text[:-1] for token in tokens if token.kind == "number"}
    if "bracket" in kinds or not len(numbers) == kinds.count("number") == kinds.count("moves"):
        return tokens
    numbered, number = [], -1
    for token in tokens:
        if token.kind == "number":
            number = int(token.text[:-1])
        elif token.kind not in ("moves", "grade", "comment"):
            number = AFTER_EVERY_NUMBER
        numbered.append((number, token))
    return [token for _, token in sorted(numbered, key=lambda pair: pair[0])]


def _next_move(rules: Rules, position: Position, moves: str, at: int) -> tuple[Move, int, str]:
    """Read the longest legal move that starts at this index in a token of moves.

    Also return the index at which the move ends, and its spelling.
    """
    most_parts = 4 if rules.moves_pieces else 3
    parts = list(islice(MOVE_PART.finditer(moves, at), most_parts + 1))
    refusals: list[Refusal] = []
    for count in range(min(most_parts, len(parts)), 0, -1):
        end = parts[count - 1].end()
        spelling = moves[parts[0].start() : end]
        if count < len(parts):
            following = parts[count]
            if not _may_end(rules, spelling, moves[end : following.start()], following[0]):
                continue
        try:
            move = read_move(rules, position, spelling)
            rules.check(position, move)
        except Refusal as refusal:
            if isinstance(refusal, IllegalMove) and THREE_FIELDS.fullmatch(spelling):
                raise  # 1,2,O out of turn must not pass for the squares 1 and 2.
            refusals.append(refusal)
        else:
            return move, end, spelling
    if not refusals:
        raise not_a_move(rules)
    # The likeliest reading is the shortest where squares have numbers, and else the longest.
    raise refusals[-1] if rules.numbered else refusals[0]


def _may_end(rules: Rules, spelling: str, gap: str, following: str) -> bool:
    """Tell whether a move may end after `spelling`, when `gap` and another part follow it."""
    if re.search("[,;()]", spelling[-1] + gap + following[0]):
        return True
    ends_with_mark = spelling[-1].isalpha()
    next_starts_with_mark = spelling[0].isalpha() and following.isalpha()  # as in "x 2 2 o 3 3"
    return (ends_with_mark or next_starts_with_mark) and bool(gap or not rules.numbered)
