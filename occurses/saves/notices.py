"""This module finds the comments in a saved game that look like a setting, a board or a move.

The reader warns of them. The writer puts `note:` before them, so that its files get no warning.
"""

import re
from collections.abc import Iterable

from ..record import Record
from ..rules import GAMES, Rules
from ..rules.notation import no_move
from ..rules.tokens import fold
from ..streams import quoted
from .replay import COMMENTED_MOVE, Token
from .round_one import ROUND_ONE
from .settings import NAMES, VALUES, Header, Line, setting_in, words_of

# Neither "6 x 6" nor "10 o'clock" is one.
MOVE = r"\d[ ,;)]*[xo]\b(?!['\u2019]| \d)|(?<!\d )\b[xo][ ,;(]*\d\d?[ ,;]*\d\b"
BOARD = r"[-.xo0]{3}/[-.xo0]{3}|^(?=.*[xo])([-.xo] ?){3,19}$"
SPOILT_MOVE = re.compile(r"(?i)#[^\s,;]*[\s,;]+\d+[\s,;]+[xo0]")  # as a spreadsheet's #N/A,2,X
KEY = r"format|game|rul\w*|size|match|start|position|name|program|p(layer)? ?[12]|round.?(one|1)"
VALUE = "|".join(VALUES[key] for key in ("game", "rule", "size", "p1"))
SETTING_LIKE = re.compile(rf"\W*(({KEY})\W?\W?[:=]|\w+ ?[:=] ?({VALUE})$)")
FORFEIT = "# Forfeit:"  # before the cause, in a game of the arena
NOTE = "# note:"  # before a comment, to say that it is no more than that
SURELY_COMMENTS = (NOTE, FORFEIT, ROUND_ONE)
IN_FULL, BY_NUMBER = 2, 10  # how many notices


def escape_comments(lines: Iterable[str], has_moves: bool) -> list[str]:
    """Give the lines with `note:` in each comment that would set something or get a notice."""
    escaped = []
    for line in lines:
        line = re.sub("[\0\r\n]", " ", line).rstrip()  # A NUL at the top would pass for UTF-16.
        if line.lstrip().startswith("#") and _looks_like(line.lstrip(), has_moves):
            line = re.sub("#+ ?", f"{NOTE} ", line, count=1)
        escaped.append(line)
    return escaped


def _looks_like(comment: str, has_moves: bool) -> str:
    """Say what a comment could be taken for in any file, or give an empty string."""
    if comment.startswith(SURELY_COMMENTS):
        return ""
    text = fold(comment.lstrip("#"))
    if re.search(BOARD, text):
        return "a board"
    if setting_in(Line(0, comment), is_late=False) or SETTING_LIKE.match(text):
        return "a setting"
    if SPOILT_MOVE.fullmatch(comment):
        return "a move"
    if not has_moves and (COMMENTED_MOVE.fullmatch(comment) or re.search(MOVE, text)):
        return "moves"
    return ""


def notices_for(tokens: list[Token], record: Record, header: Header) -> list[str]:
    """Give a warning for each comment or title that may have been meant as part of the game."""
    rules = record.game.rules
    lines_with_moves = {token.line for token in tokens if token.kind == "moves"}
    has_moves = bool(record.first_round or lines_with_moves)
    open_to = {"game": set(GAMES), "rule": set(dict(rules.variants))}
    others = {name for key in open_to.keys() - header.held for name in open_to[key]} - {*rules.spec}
    names = "|".join(" ?".join(spelt) for spelt, name in NAMES.items() if name in others)

    def likeness(line: Line, comment: str) -> str:
        if what := _looks_like(comment, has_moves):
            return what
        is_title = comment == f"# {line.text}"
        if is_title and _may_be_a_move(rules, line):
            return "a move"
        if names and re.search(rf"\b({names})\b", " ".join(words_of(comment))):
            return "another game or rule"
        return ""

    comments = [token for token in tokens if token.kind == "comment"]
    # The program writes a full header, and puts notes beside their moves.
    if not others and {"format", "size", "p1", "p2"} <= header.held.keys():
        comments = [token for token in comments if token.line not in lines_with_moves]
    found = [(line, what) for line, _, text in comments if (what := likeness(line, text))]
    notices = [
        f"Notice: line {number or 1} looks like {what}, but is only a comment: {quoted(text)}"
        for (number, text), what in found[:IN_FULL]
    ]
    if rest := [f"line {line.number}" for line, _ in found[IN_FULL:]]:
        more = f" and {len(rest) - BY_NUMBER} more" if rest[BY_NUMBER:] else ""
        notices.append(f"The same goes for {', '.join(rest[:BY_NUMBER])}{more}.")
    return notices


def _may_be_a_move(rules: Rules, title: Line) -> bool:
    """One that surely is gets refused here, since what a square is depends on the game."""
    text, numbers = fold(title.text), r"\d" if rules.numbered else r"1?\d[ ,;]+1?\d"
    square = rf"(?<!\w)(?<!\d[-./:]){numbers}(?![-./:]\d| \d{{4}}|\w)"  # but no date or time
    if re.search(rf"(^\W*|: ?|(?<!\d )\b[xo] ){square}", text):
        raise title.refusal(no_move(rules))
    return bool(re.search(rf"{square}|^\d[.:)]? |\b[xo]$", text))
