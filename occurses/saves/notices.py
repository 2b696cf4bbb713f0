"""The comments in a saved game that look like a setting, a board or a move.

The reader warns of them. The writer puts `note:` before them, so that its files get no warning.
"""

import re
from collections.abc import Iterable

from ..record import Record
from ..rules import GAMES, Rules
from ..rules.notation import not_a_move
from ..rules.tokens import normalised
from ..streams import quoted
from .round_one import ROUND_ONE
from .settings import NAMES, VALUES, Header, TextLine, setting_in, words_of
from .tree_builder import COMMENTED_MOVE, Token

HAS_MOVE = re.compile(
    r"""
      \d [ ,;)]* [xo] \b                    # the mark last: "2 2 x"
      (?! ['\u2019] | [ ]\d )               # but not "10 o'clock" or "6 x 6"
    | (?<! \d[ ] ) \b [xo]                  # the mark first: "x 2 2" or "x (2, 2)"
      [ ,;(]* \d\d? [ ,;]* \d \b
    """,
    re.VERBOSE,
)
HAS_BOARD = re.compile(
    r"""
      [-.xo0]{3} / [-.xo0]{3}               # two rows: "x../.o."
    | ^ (?= .*[xo] ) ([-.xo] [ ]?){3,19} $  # one row with a mark in it: "x . o"
    """,
    re.VERBOSE,
)
SPOILT_MOVE = re.compile(  # A spreadsheet may turn a move into "#N/A,2,X".
    r"\# [^\s,;]* [\s,;]+ \d+ [\s,;]+ [xo0]", re.VERBOSE | re.IGNORECASE
)
TELLING_VALUE = "|".join(VALUES[key] for key in ("game", "rule", "size", "p1"))
SETTING_LIKE = re.compile(
    rf"""
    \W*
    (?: (?: format | game | rul\w* | size | match | start | position | name | program
          | p(layer)? [ ]? [12] | round .? (one|1)
        ) \W?\W? [:=]                               # a word like a key: "position: ..."
      | \w+ [ ]? [:=] [ ]? (?: {TELLING_VALUE} ) $  # any word with a known value: "level = hard"
    )
    """,
    re.VERBOSE,
)
DATE_LIKE = re.compile(r"\W*(round one )?date ?[:=]")
FORFEIT = "# Forfeit:"  # The arena writes this before the cause of a forfeit.
NOTE = "# note:"  # This marks a comment as no more than a comment.
SURELY_COMMENTS = (NOTE, FORFEIT, ROUND_ONE)
MAX_QUOTED = 2  # So many notices quote their line.
MAX_LISTED = 10  # So many more give only the number of theirs.


def escape_comments(lines: Iterable[str], has_moves: bool) -> list[str]:
    """Return the lines with `note:` in each comment that would set something or get a notice."""
    escaped = []
    for line in lines:
        line = re.sub("[\0\r\n]", " ", line).rstrip()  # A NUL at the top would pass for UTF-16.
        if line.lstrip().startswith("#") and _looks_like(line.lstrip(), has_moves):
            line = re.sub("#+ ?", f"{NOTE} ", line, count=1)
        escaped.append(line)
    return escaped


def bare_comment(text: str) -> str:
    """Return the words of a comment, without the signs that writing it to a file may change."""
    words = re.sub(r"[#\s\0]+", " ", text).strip()
    return words.removeprefix(NOTE.lstrip("# ")).lstrip()


def _looks_like(comment: str, has_moves: bool) -> str:
    """Say what a comment could be taken for in any file, or return an empty string."""
    if comment.startswith(SURELY_COMMENTS):
        return ""
    text = normalised(comment.lstrip("#"))
    if HAS_BOARD.search(text):
        return "a board"
    if setting_in(TextLine(0, comment), is_late=False) or SETTING_LIKE.match(text):
        return "a setting"
    if DATE_LIKE.match(text):
        return "a date (write it as 2026-01-31 18:05)"
    if SPOILT_MOVE.fullmatch(comment):
        return "a move"
    if not has_moves and (COMMENTED_MOVE.fullmatch(comment) or HAS_MOVE.search(text)):
        return "moves"
    return ""


def notices_for(tokens: list[Token], record: Record, header: Header) -> list[str]:
    """Return a warning for each comment or title that may have been meant as part of the game."""
    rules = record.game.rules
    lines_with_moves = {token.line for token in tokens if token.kind == "moves"}
    has_moves = bool(record.first_round or lines_with_moves)
    other_names = _other_names(rules, header)

    def likeness(line: TextLine, comment: str) -> str:
        if what := _looks_like(comment, has_moves):
            return what
        is_title = comment == f"# {line.text}"
        if is_title and _may_be_a_move(rules, line):
            return "a move"
        if other_names and other_names.search(" ".join(words_of(comment))):
            return "another game or rule"
        return ""

    comments = [token for token in tokens if token.kind == "comment"]
    # The program writes a full header, and puts notes beside their moves.
    if not other_names and {"format", "size", "p1", "p2"} <= header.in_force.keys():
        comments = [token for token in comments if token.line not in lines_with_moves]
    return _worded([(line, what) for line, _, text in comments if (what := likeness(line, text))])


def _other_names(rules: Rules, header: Header) -> re.Pattern[str] | None:
    """Make a pattern for the other games and rules that the header does not rule out, if any."""
    names = set() if "game" in header.in_force else set(GAMES)
    if "rule" not in header.in_force:
        names |= set(dict(rules.variants))
    names -= {rules.name, rules.rule}
    # A space may stand between any two letters, so that "tic tac toe" is found too.
    spellings = [" ?".join(letters) for letters, name in NAMES.items() if name in names]
    return re.compile(rf"\b({'|'.join(spellings)})\b") if spellings else None


def _worded(doubts: list[tuple[TextLine, str]]) -> list[str]:
    """Write the notices for these lines, each of which comes with what it looks like."""
    notices = [
        f"Notice: line {number or 1} looks like {what}, but is only a comment: {quoted(text)}"
        for (number, text), what in doubts[:MAX_QUOTED]
    ]
    if rest := [f"line {line.number}" for line, _ in doubts[MAX_QUOTED:]]:
        more = f" and {len(rest) - MAX_LISTED} more" if len(rest) > MAX_LISTED else ""
        notices.append(f"The same goes for {', '.join(rest[:MAX_LISTED])}{more}.")
    return notices


def _may_be_a_move(rules: Rules, title: TextLine) -> bool:
    """Tell whether a title might be a move. Refuse one that surely is, such as "Ann: 2 2".

    This is decided here and not while scanning, since what a square is depends on the game.
    """
    text = normalised(title.text)
    numbers = r"\d" if rules.numbered else r"1?\d [ ,;]+ 1?\d"
    square = rf"""
        (?<!\w) (?<! \d[-./:] )             # not the end of a word, date or time
        {numbers}                           # "5" or "2 2"
        (?! [-./:]\d | [ ]\d{{4}} | \w )    # nor the start of one
    """
    surely_a_move = rf"""
        (?: ^\W* | :[ ]? | (?<! \d[ ] ) \b[xo][ ] )  # first on the line, or after a colon or a mark
        {square}
    """
    perhaps_a_move = rf"""
        {square}
        | ^ \d [.:)]? [ ]                   # a move's number at the start
        | \b [xo] $                         # a mark at the end
    """
    if re.search(surely_a_move, text, re.VERBOSE):
        raise title.refusal(not_a_move(rules))
    return bool(re.search(perhaps_a_move, text, re.VERBOSE))
