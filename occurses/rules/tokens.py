"""The tokens of a line, and moves in the loose forms that people write.

Every pattern here is verbose, and is matched against `normalised` text.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from .base import Rules
from .notation import format_move, not_a_move, parse_move
from .values import Move, Position, UnreadableMove

MAX_LOOSE_MOVE = 40  # characters
MAX_PARTS = 30_000  # The longest game has fewer, and the pattern needs memory for each.

NUMBER = r"[0-9]{1,6} (?: [.:][ ] | \) )"  # "12. ", "12: " or "12)"
RESIGNATION = r"\w{1,9} [ ] resign (?:s|ed) \b"  # "p1 resigns"
RESULT = r"""
    (?: result :? [ ] )?
    (?: \w{1,9} [ ] (?:wins|won)            # "order wins"
      | (?: it[ ]is[ ]a[ ] | a[ ] )? drawn? # "it is a draw"
    ) \b
"""
PART = r"[0-9]+ | [xo] | \( [0-9xo ,;]* \)"  # One part of a move is "2", "x" or "(2, 2)".
TOKEN = re.compile(
    rf"""
      (?P<board>                            # "x../.o./... p2", at the start of the line
        ^ [-./xo0 ]*
        (?: / | [-.xo] [ ]? [-.xo] [ ]? [-.xo] )
        [-./xo0 ]* (?: p[12] )?
      )
    | (?P<number> {NUMBER} )
    | (?P<resignation> {RESIGNATION} )
    | (?P<result> {RESULT} ) !?
    | (?P<moves>                            # "2 2 x, 3 3 o", up to a token of another kind
        (?: (?! {NUMBER} | {RESIGNATION} | {RESULT} ) (?: {PART} ) [ ,;"]* ){{1,{MAX_PARTS}}}
      ) [?!+]*
    | (?P<bracket> [\[\]] )
    | [ ,;"*>▶►\ufeff]+                     # what lists, spreadsheets and mail put around a move
    | (?<= [a-z)] ) \.                      # a full stop after a word or a mark
    | (?<= \d[ ]\d ) \. $                   # or after a last move, where it ends no move number
    | (?P<other> \w+ | . )
    """,
    re.VERBOSE,
)
HAS_SECOND_MOVE = re.compile(
    r"""
    (?: \d [ ,;)]* [xo] | \d [ ] 0 [,;] )   # the end of one move: "2 x" or "2 0,"
    .* \d                                   # and a digit of another
    """,
    re.VERBOSE,
)
HAS_SIDE_LINE = re.compile(
    r"""
      ^ \d .* \(                            # "2 2 x (3 3 o)"
    | \) .* [1-9] $                         # "(5) 7"
    """,
    re.VERBOSE,
)
SQUARE_WITHOUT_MARK = re.compile(r"\(? \d+ [ ,;]+ \d+ \)?", re.VERBOSE)  # "7 7" or "(7,7)"


def normalised(text: str) -> str:
    """Return the text in lower case, with single spaces."""
    return " ".join(text.lower().split())


def tokens_in(line: str) -> Iterator[tuple[str, str]]:
    """Yield the kind and the text of each token.

    The kinds are the groups of TOKEN, "grade" for signs such as ?? after a move, and "comment". One
    token of moves may hold several, since where each of them ends depends on the game.
    """
    words, sign, comment = line.partition("#")
    for found in TOKEN.finditer(normalised(words)):
        kind = found.lastgroup
        if kind:
            yield kind, found[kind].rstrip(' ,;"')
        if kind == "moves" and (grade := re.sub("[^?!]", "", found[0])):
            yield "grade", grade
    if sign:
        yield "comment", sign + comment


def read_move(rules: Rules, position: Position, spelling: str) -> Move:
    """Read one move, however it is spelt. Refuse a spelling that could be two different moves."""
    with suppress(UnreadableMove):
        return parse_move(rules, position, spelling)
    moves, cause = set(), not_a_move(rules)
    for words in _readings(rules, spelling):
        try:
            moves.add(parse_move(rules, position, " ".join(words)))
        except UnreadableMove as refusal:
            cause = refusal
    if not moves:
        raise cause
    if len(moves) > 1:
        either = " or ".join(sorted(format_move(rules, move) for move in moves))
        raise UnreadableMove(f"that could be {either}")
    return moves.pop()


def _readings(rules: Rules, spelling: str) -> list[list[str]]:
    """List the ways to turn `22x`, `2,2,x`, `x 2 2` or `(2,2) x` into the strict notation."""
    words = re.findall("[0-9]+|[xo]", spelling)
    if not words or HAS_SIDE_LINE.search(spelling) or len(spelling) > MAX_LOOSE_MOVE:
        return []
    if words[0].isalpha():  # The mark goes last.
        words.append(words.pop(0))
    numbers, mark = (words[:-1], words[-1:]) if words[-1].isalpha() else (words, [])
    if len(numbers) != 1 or not numbers[0].isdigit():
        return [words]

    # One string of digits may be several numbers, as in 22x.
    digits = numbers[0]
    splits = [[digits]]
    if mark:
        splits += [[digits[:at], digits[at:]] for at in range(1, len(digits))]
    elif len(digits) > 2 and rules.numbered:  # "10" alone is no square, and must not become one.
        splits.append(list(digits))
    return [each + mark for each in splits if not any(map(_has_leading_zero, each))]


def _has_leading_zero(number: str) -> bool:
    return len(number) > 1 and number.startswith("0")


def _content(line: str) -> list[tuple[str, str]]:
    """List the tokens of a line, without those that only annotate a move."""
    extras = ("number", "grade", "comment")
    return [(kind, text) for kind, text in tokens_in(line) if kind not in extras]


def typed_move(rules: Rules, position: Position, line: str) -> str:
    """Turn a line that should hold one move into the strict notation."""
    match _content(line):
        case [("moves", spelling)]:
            # The mark may be left out, except where 1 0 would be a square's number and its mark.
            may_lack_mark = not (rules.either_mark or rules.numbered)
            if may_lack_mark and SQUARE_WITHOUT_MARK.fullmatch(spelling):
                spelling += f" {rules.marks(position.side).lower()}"
            return format_move(rules, read_move(rules, position, spelling))
    return format_move(rules, parse_move(rules, position, line))


def is_position(line: str) -> bool:
    """Tell whether a typed line is a board or a whole game, rather than one move.

    `1,2` does not count as a game, since it is more likely a move with no mark.
    """
    match _content(line):
        case [("board", _)] | [("board" | "moves", _), ("moves" | "bracket", _), *_]:
            return True
        case [("moves", _), *_] as tokens:
            return bool(HAS_SECOND_MOVE.search(" ".join(text for _, text in tokens)))
    return False
