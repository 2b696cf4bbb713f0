"""What the reader passes over, though it might have mattered."""

import re

from ..record import Record
from ..rules import GAMES, Rules
from ..rules.notation import no_move
from ..rules.tokens import fold
from ..streams import quoted
from .replay import COMMENTED_MOVE, Token
from .settings import NAMES, VALUES, Header, Line, setting_in, words_of

# Neither "6 x 6" nor "10 o'clock" is one.
MOVE = r"\d[ ,;)]*[xo]\b(?!['\u2019]| \d)|(?<!\d )\b[xo][ ,;(]*\d\d?[ ,;]*\d\b"
BOARD = r"[-.xo0]{3}/[-.xo0]{3}|^(?=.*[xo])([-.xo] ?){3,19}$"
SPOILT_MOVE = re.compile(r"(?i)#[^\s,;]*[\s,;]+\d+[\s,;]+[xo0]")  # as a spreadsheet's #N/A,2,X
KEY = r"format|game|rul\w*|size|match|start|position|name|program|p(layer)? ?[12]|round.?(one|1)"
VALUE = "|".join(VALUES[key] for key in ("game", "rule", "size", "p1"))
SETTING_LIKE = re.compile(rf"\W*(({KEY})\W?\W?[:=]|\w+ ?[:=] ?({VALUE})$)")
FORFEIT = "# Forfeit:"  # before the cause, in a game of the arena
IN_FULL, BY_NUMBER = 2, 10  # how many notices


def notices_for(tokens: list[Token], record: Record, header: Header) -> list[str]:
    rules = record.game.rules
    has_moves = record.first_round or any(token.kind == "moves" for token in tokens)
    open_to = {"game": set(GAMES), "rule": set(dict(rules.variants))}
    others = {name for key in open_to.keys() - header.held for name in open_to[key]} - {*rules.spec}
    names = "|".join(" ?".join(spelt) for spelt, name in NAMES.items() if name in others)

    def likeness(line: Line, comment: str) -> str:
        text = fold(comment.lstrip("#"))
        if re.search(BOARD, text):
            return "a board"
        if setting_in(Line(0, comment), is_late=True) or SETTING_LIKE.match(text):
            return "a setting"
        is_title = comment == f"# {line.text}"
        if _may_be_a_move(rules, line) if is_title else SPOILT_MOVE.fullmatch(line.text):
            return "a move"
        if names and re.search(rf"\b({names})\b", " ".join(words_of(text))):
            return "another game or rule"
        is_lost = not has_moves and (COMMENTED_MOVE.fullmatch(comment) or re.search(MOVE, text))
        return "moves" if is_lost else ""

    comments = [token for token in tokens if token.kind == "comment"]
    if any(player.program for player in record.players):  # which may well speak of boards
        moved = {token.line for token in tokens if token.kind == "moves"}
        comments = [c for c in comments if not (c.line in moved or c.text.startswith(FORFEIT))]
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
