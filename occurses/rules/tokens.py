"""A game as text: the tokens of a line, and the moves in them, as people write them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from .base import Rules
from .notation import format_move, no_move, parse_move
from .values import Move, Position, UnreadableMove

MAX_LOOSE_MOVE = 40  # characters
SECOND_MOVE = r"(\d[ ,;)]*[xo]|\d 0[,;]).*\d"
NO_MARK = r"\(?\d+[ ,;]+\d+\)?"
NUMBER = r"[0-9]{1,6}(?:[.:] |\))"
RESIGNATION = r"\w{1,9} resign(?:s|ed)\b"
RESULT = r"(?:result:? )?(?:\w{1,9} (?:wins|won)|(?:it is a |a )?drawn?)\b"
PART = r"[0-9]+|[xo]|\([0-9xo ,;]*\)"
TOKENS = (
    r"(?P<board>^[-./xo0 ]*(?:/|[-.xo] ?[-.xo] ?[-.xo])[-./xo0 ]*(?:p[12])?)",
    rf"(?P<number>{NUMBER})|(?P<resignation>{RESIGNATION})|(?P<result>{RESULT})!?",
    # The longest game has fewer parts, and the pattern needs memory for each.
    rf'(?P<moves>(?:(?!{NUMBER}|{RESIGNATION}|{RESULT})(?:{PART})[ ,;"]*){{1,30000}})[?!+]*',
    r"(?P<bracket>[\[\]])",
    r'[ ,;"*>▶►\ufeff]+',  # what lists, spreadsheets, mail and the move panel put around a move
    r"(?<=[a-z)])\.|(?<=\d \d)\.$",  # a full stop that cannot be a move number's
    r"(?P<other>\w+|.)",
)


def fold(text: str) -> str:
    return " ".join(text.lower().split())


def tokens_in(line: str) -> Iterator[tuple[str, str]]:
    """Each kind and its text. Where one of `moves` ends and the next begins depends on the game."""
    words, sign, comment = line.partition("#")
    for found in re.finditer("|".join(TOKENS), fold(words)) if words else ():
        if found.lastgroup:
            yield found.lastgroup, found[found.lastgroup].rstrip(' ,;"')
        if found.lastgroup == "moves" and (grade := re.sub("[^?!]", "", found[0])):
            yield "grade", grade
    if sign:
        yield "comment", sign + comment


def read_move(rules: Rules, position: Position, spelling: str) -> Move:
    with suppress(UnreadableMove):
        return parse_move(rules, position, spelling)
    moves, cause = set(), no_move(rules)
    for words in _readings(rules, spelling):
        try:
            moves.add(parse_move(rules, position, " ".join(words)))
        except UnreadableMove as refusal:
            cause = refusal
    if len(moves) == 1:
        return moves.pop()
    either = " or ".join(sorted(format_move(rules, move) for move in moves))
    raise UnreadableMove(f"that could be {either}") if moves else cause


def _readings(rules: Rules, spelling: str) -> list[list[str]]:
    """The words of `22x`, `2,2,x`, `x 2 2` or `(2,2) x`, in the order of the one notation."""
    words = re.findall("[0-9]+|[xo]", spelling)
    holds_side_line = re.search(r"^\d.*\(|\).*[1-9]$", spelling)
    if not words or holds_side_line or len(spelling) > MAX_LOOSE_MOVE:
        return []
    if words[0].isalpha():
        words.append(words.pop(0))
    numbers, mark = (words[:-1], words[-1:]) if words[-1].isalpha() else (words, [])
    if len(numbers) != 1 or not (digits := numbers[0]).isdigit():
        return [words]
    splits = [[digits]]
    if mark:
        splits += [[digits[:at], digits[at:]] for at in range(1, len(digits))]
    elif len(digits) > 2 and rules.numbered:  # "10" alone is no square, and must not become one
        splits.append(list(digits))
    return [each + mark for each in splits if all(number == str(int(number)) for number in each)]


def _content(line: str) -> list[tuple[str, str]]:
    extras = ("number", "grade", "comment")
    return [(kind, text) for kind, text in tokens_in(line) if kind not in extras]


def typed_move(rules: Rules, position: Position, line: str) -> str:
    """A line that should hold one move, in the one notation."""
    match _content(line):
        case [("moves", spelling)]:
            marks = rules.marks(position.side)
            # Where squares have numbers, 1 0 is a square and its mark.
            if len(marks) == 1 and not rules.numbered and re.fullmatch(NO_MARK, spelling):
                spelling += f" {marks.lower()}"
            return format_move(rules, read_move(rules, position, spelling))
    return format_move(rules, parse_move(rules, position, line))


def is_position(line: str) -> bool:
    """Whether a typed line is a board or a whole game. `1,2` is likelier a move with no mark."""
    match _content(line):
        case [("board", _)] | [("board" | "moves", _), ("moves" | "bracket", _), *_]:
            return True
        case [("moves", _), *_] as tokens:
            return bool(re.search(SECOND_MOVE, " ".join(text for _, text in tokens)))
    return False
