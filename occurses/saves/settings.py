"""The settings of a saved game: which lines are settings, and which of those hold."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from ..players import KINDS, PREFIX
from ..rules import GAMES, Refusal
from ..rules.tokens import fold
from ..streams import quoted

Value = TypeVar("Value")

NEWEST_FORMAT = 2
RULES = [rule for game in GAMES.values() for rule, _ in game.variants]
PLAYER = "|".join([*KINDS, f"{PREFIX}.*"])
SEATS = ("first", "second")
VALUES = {
    "format": "[0-9]+",
    "game": "|".join(GAMES),
    "rule": "|".join(RULES),
    "size": r"\d+,\d+,\d+",
    "p1": PLAYER,
    "p2": PLAYER,
    "match": "yes|no",
    "seat": "|".join(SEATS),
    "start": "[-.xo0 ]+/[-./xo0 ]+(p[12])?",
    "round one": r"\d+ \d+ [xo0]\b.*|p[12] resigns",
}
# Released versions save any other spelling as a comment, so a new one could change their games.
KEYS = {"ruleset": "rule", "variant": "rule", "board": "size"}
KEYS |= {"player 1": "p1", "player 2": "p2", "round 1": "round one"} | {key: key for key in VALUES}
SETTING = (
    r"([#\s]*(?:[/;*-][/;*\s-]*)?)((?i:round|player)\s+\w+|[a-zA-Z][a-zA-Z0-9]{1,9})"
    r"\s*([:=\uff1a]|-\s|\s)([^#]*)(.*)"
)


class Line(NamedTuple):
    number: int  # 0 for a typed line, or a part of one, which a refusal need not name
    text: str

    def refusal(self, cause: object) -> Refusal:
        whole = f"line {self.number}: {cause}: {quoted(self.text)}"
        return Refusal(whole if self.number else cause)


class Setting(NamedTuple):
    line: Line
    key: str
    value: str
    remark: str  # a comment beside it
    is_late: bool  # below the first move
    is_exact: bool  # spelt as the program writes it


def words_of(name: str) -> list[str]:
    """What is left of it however it is spelt, and whichever way an editor saved "misère"."""
    plain = re.sub("[è\udce8]", "e", name.lower()).replace("5", " five ")
    return [word for word in re.findall("[a-z0-9]+", plain) if word != "and"]


NAMES = {"".join(words_of(game.title)): name for name, game in GAMES.items()}
NAMES |= {"".join(words_of(name)): name for name in (*GAMES, *RULES)}


def _key_for(word: str) -> str:
    """These three decide the game, and their values are unlike prose, so a typo is forgiven."""
    alike = [key for key in ("game", "rule", "size") if key[0] == word[0]]
    return KEYS.get(word) or "".join(get_close_matches(word, alike, 1, 0.75))


def setting_in(line: Line, is_late: bool) -> Setting | None:
    """It has a known key and a value of that key's kind, unless it is exact and above the moves."""
    found = re.fullmatch(SETTING, line.text)
    if not found or not (key := _key_for(fold(found[2]))):
        return None
    is_exact = (found[1].strip(), fold(found[2]), found[3]) == ("#", key, ":")
    # Any other words after `# seat:` stay a comment, as they are in files from before that key.
    is_firm = is_exact and not is_late and key != "seat"
    value = fold(found[4]).rstrip(",; " if is_firm else "")  # a spreadsheet pads its rows
    if key == "size":
        value = ",".join(re.split(r" ?[,x\xd7;] ?| ", value))
    elif key in ("game", "rule"):
        value = NAMES.get("".join(words_of(value)), value)
    if re.fullmatch(VALUES[key], value) or is_firm:
        return Setting(line, key, value, found[5], is_late, is_exact)
    return None


class Header:
    def __init__(self, settings: list[Setting]) -> None:
        self._settings = settings
        self.held: dict[str, Setting] = {}
        self.remarks: dict[Line, str] = {}  # what is left of each line that was taken

    def has_valid(self, key: str) -> bool:
        """Tell whether some line of the file gives this key a value of the right kind."""
        return any(
            each.key == key and re.fullmatch(VALUES[key], each.value) for each in self._settings
        )

    def get(self, key: str, read: Callable[[str], Value], otherwise: Value) -> Value:
        """What `read` makes of the setting that holds. A loose one that it refuses is a comment."""
        result = otherwise
        for setting in (each for each in self._settings if each.key == key):
            first = self.held.get(key)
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
                self.held[key] = setting
            self.remarks[setting.line] = setting.remark
        return result
