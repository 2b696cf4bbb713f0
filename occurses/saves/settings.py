"""Which lines of a saved game are settings, and which of those apply."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..players import KINDS, PREFIX
from ..round import Kind
from ..rules import GAMES, SIDES, Refusal
from ..rules.tokens import normalised
from ..streams import quoted

Value = TypeVar("Value")

NEWEST_FORMAT = 2
RULES = [rule for game in GAMES.values() for rule, _ in game.variants]
PLAYER = "|".join([*KINDS, f"{PREFIX}.*"])
SEATS = ("first", "second")
KIND = "|".join(kind.value for kind in Kind)
DATE_KEYS = ("date", "round one date")
# The program writes a date as "2026-01-31 18:05:00.000+01:00". `parse_date` reads other forms too.
DATE = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}[-+]\d\d:\d\d"
AIDED = "|".join([*SIDES, " ".join(SIDES)])
NOT_PLAYED_OUT = "not played out"  # of round two, if a decided match was ended there
ID = "[-0-9a-f]{16,32}"  # It has no room for a path, or for the name of a device.
# These lines are newer than format 2, so with any but a valid value they are comments.
NEWER_VALUES = {
    "seat": "|".join(SEATS),
    "kind": KIND,
    "date": DATE,
    "id": ID,
    "aided": AIDED,
    "round one p1": PLAYER,
    "round one p2": PLAYER,
    "round one kind": KIND,
    "round one date": DATE,
    "round one aided": AIDED,
    "round two": NOT_PLAYED_OUT,
}
# A pattern for the valid values of each key.
VALUES = {
    "format": "[0-9]+",
    "game": "|".join(GAMES),
    "rule": "|".join(RULES),
    "size": r"\d+,\d+,\d+",  # "15,15,5"
    "p1": PLAYER,
    "p2": PLAYER,
    "match": "yes|no",
    "start": "[-.xo0 ]+/[-./xo0 ]+(p[12])?",  # "x../.o./... p2"
    "round one": r"\d+ \d+ [xo0]\b.*|p[12] resigns",  # "2 2 x, 3 3 o"
    **NEWER_VALUES,
}
# The spellings of each key. Add none: stored games hold any other as a comment.
KEYS = {
    **{key: key for key in VALUES},
    "ruleset": "rule",
    "variant": "rule",
    "board": "size",
    "player 1": "p1",
    "player 2": "p2",
    "round 1": "round one",
}
SETTING = re.compile(  # "# rule: exactly-five # agreed" or "// Player 1 = easy"
    r"""
    (?P<lead> [#\s]* (?: [/;*-] [/;*\s-]* )? )      # any language's signs for a comment
    (?P<key> (?i: round \s+ one \s+ (?:p1|p2|kind|date|aided) (?=\s*:) )
           | (?i:round|player) \s+ \w+
           | [a-zA-Z][a-zA-Z0-9]{1,9}
    )
    \s*
    (?P<separator> [:=\uff1a] | -\s | \s )          # \uff1a is the full-width colon
    (?P<value> [^#]* )
    (?P<remark> .* )
    """,
    re.VERBOSE,
)
# Release 1.2.0 kept the seat in one of these comments above the header.
SEAT_COMMENTS = [f"# Played on two machines; this one had the {seat} move." for seat in SEATS]
SIZE_SEPARATOR = re.compile(r" ?[,x\xd7;] ?| ")  # as in "7, 6, 4", "7x6x4" or "7 6 4"


class TextLine(NamedTuple):
    number: int  # 0 for a typed line, or a part of one, which a refusal need not name
    text: str

    def refusal(self, cause: object) -> Refusal:
        whole = f"line {self.number}: {cause}: {quoted(self.text)}"
        return Refusal(whole if self.number else cause)


class Setting(NamedTuple):
    line: TextLine
    key: str
    value: str
    remark: str  # any comment beside it
    is_late: bool  # whether it stands below the first move
    is_exact: bool  # whether it is spelt as the program writes it


def words_of(name: str) -> list[str]:
    """Reduce a name to its plain words, so that "Tic-Tac-Toe", "misère" or "exactly 5" match.

    The second letter in the pattern is the è of a file that was not saved as UTF-8.
    """
    plain = re.sub("[è\udce8]", "e", name.lower()).replace("5", " five ")
    return [word for word in re.findall("[a-z0-9]+", plain) if word != "and"]


# The name of each game and rule, by the plain words of its name or title run together.
NAMES = {"".join(words_of(game.title)): name for name, game in GAMES.items()}
NAMES |= {"".join(words_of(name)): name for name in (*GAMES, *RULES)}


def _key_for(word: str) -> str:
    """Return the key that a word spells, or an empty string.

    A typo is forgiven in the three keys that decide the game, since their values are unlike prose.
    """
    if word in KEYS:
        return KEYS[word]
    from difflib import get_close_matches

    candidates = [key for key in ("game", "rule", "size") if key[0] == word[0]]
    close = get_close_matches(word, candidates, n=1, cutoff=0.75)
    return close[0] if close else ""


def setting_in(line: TextLine, is_late: bool) -> Setting | None:
    """Return the setting that a line holds: a known key, with a value of that key's kind.

    Above the moves, an exact `# key:` is a setting whatever follows, so a bad value gets an error.
    """
    parts = _setting_parts(line.text, is_late)
    return Setting(line, *parts) if parts else None


@lru_cache(maxsize=64)  # Most lines of a header are the same in thousands of saves.
def _setting_parts(text: str, is_late: bool) -> tuple[str, str, str, bool, bool] | None:
    """Return the fields of a line's Setting, apart from the line itself."""
    if text in SEAT_COMMENTS and not is_late:
        return "seat", SEATS[SEAT_COMMENTS.index(text)], "", False, True
    found = SETTING.fullmatch(text)
    if not found:
        return None
    word = normalised(found["key"])
    key = _key_for(word)
    if not key:
        return None
    is_exact = found["lead"].strip() == "#" and word == key and found["separator"] == ":"
    is_surely_meant = is_exact and not is_late and key not in NEWER_VALUES
    value = normalised(found["value"])
    if is_exact and not is_late:
        value = value.rstrip(",; ")  # A spreadsheet pads its rows.
    if key == "size":
        value = ",".join(SIZE_SEPARATOR.split(value))
    elif key in ("game", "rule"):
        value = NAMES.get("".join(words_of(value)), value)
    is_valid = parse_date(value) if key in DATE_KEYS else re.fullmatch(VALUES[key], value)
    if is_surely_meant or is_valid:
        return key, value, found["remark"], is_late, is_exact
    return None


def parse_date(text: str) -> datetime | None:
    """Read a date in ISO 8601, in local time if it has no zone. Return None if it is no date."""
    try:
        date = datetime.fromisoformat(text.upper())
        return date if date.tzinfo else date.astimezone()
    except (ValueError, OverflowError, OSError):  # Not every year has a local time.
        return None


class Header:
    """The settings of one file. Each comes into force when `get` asks for its key."""

    def __init__(self, settings: list[Setting]) -> None:
        self._settings: dict[str, list[Setting]] = {}  # by key
        for setting in settings:
            self._settings.setdefault(setting.key, []).append(setting)
        # Release 1.4 kept a loose date as a comment beside its own, which must go on deciding.
        for key in DATE_KEYS:
            if len(dates := self._settings.get(key, [])) > 1:
                own_dates = (each for each in dates if re.fullmatch(DATE, each.value))
                self._settings[key] = [next(own_dates, dates[0])]
        self.in_force: dict[str, Setting] = {}
        self.remarks: dict[TextLine, str] = {}  # the comment beside each line that has been used

    def first_line_number(self) -> int:
        """Return the number of the header's first line, or 0 if it has none above the moves."""
        early = [each.line.number for each in self.in_force.values() if not each.is_late]
        return min(early, default=0)

    def has_valid(self, key: str) -> bool:
        """Tell whether some line of the file gives this key a value of the right kind."""
        return any(re.fullmatch(VALUES[key], each.value) for each in self._settings.get(key, []))

    def get(self, key: str, read: Callable[[str], Value], otherwise: Value) -> Value:
        """Return what `read` makes of this key's value, or `otherwise` if no line sets it.

        The first usable line is in force. Another above the moves must agree with it, and another
        below them is a comment. If `read` refuses a value, that is an error after an exact `# key:`
        above the moves, and a comment anywhere else.
        """
        result = otherwise
        for setting in self._settings.get(key, []):
            first = self.in_force.get(key)
            if first and setting.is_late:
                if key == "format" and setting.is_exact:
                    raise setting.line.refusal("a second game starts here, and a file holds one")
                continue
            if not first or setting.value != first.value:
                try:
                    result = read(setting.value)
                except Refusal as refusal:
                    if setting.is_exact and not setting.is_late:
                        raise setting.line.refusal(refusal) from None
                    continue
                if first:
                    raise setting.line.refusal(f"line {first.line.number} gives another {key}")
                self.in_force[key] = setting
            self.remarks[setting.line] = setting.remark
        return result
