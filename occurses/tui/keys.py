"""From what a terminal sends to inputs: a character, a key's name, a click or a paste."""

import re
from typing import NamedTuple


class Click(NamedTuple):
    y: int
    x: int


class Paste(NamedTuple):
    text: str  # with "\n" ending each line


Input = str | Click | Paste

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

SPELLINGS = {
    "up": ("\x1b[A", "\x1bOA"),
    "down": ("\x1b[B", "\x1bOB"),
    "right": ("\x1b[C", "\x1bOC"),
    "left": ("\x1b[D", "\x1bOD"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\x01"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\x05"),
    "delete": ("\x1b[3~", "\x04"),
    "page-up": ("\x1b[5~",),
    "page-down": ("\x1b[6~",),
    "enter": ("\n", "\r", "\r\n"),
    "backspace": ("\x7f", "\x08"),
    "escape": (ESC,),
    "tab": ("\t",),
    "previous": ("\x10",),
    "next": ("\x0e",),
    "erase-line": ("\x15",),
    "erase-word": ("\x17",),
}
BLANKS = {"\t": " "} | dict.fromkeys(SPELLINGS["enter"], "\n")  # in a paste
NAMES = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings}

TOKEN = r"""(?xs) \r\n
    | \x1b\[M...                          # a click, in the old encoding
    | \x1b\[\[.                           # a function key of the Linux console
    | \x1b[\[O][0-?]*[\ -/]*[@-~]         # a key, or a report
    | \x1b[\]P][^\x07\x1b]*(?:\x07|\x1b\\)  # an answer from the terminal
    | \x1b[\ -~\xa0-\U0010ffff]           # Alt and a key
    | ."""
UNFINISHED = r"(?s)\x1b(?:\[M.{0,2}|\[\[|[\[O][0-?]{0,32}[ -/]?|[\]P][^\x07\x1b]{0,256}\x1b?)?\Z"
BOARD_OR_MOVE = r"[-.xo0 ]{3,}/|[xo ]*[-.][-.xo ]*$|[xo][ ,]+\d"
CLICK = r"\x1b\[<0;([0-9]{1,5});([0-9]{1,5})M"


def key_name(key: str) -> str:
    """As it is printed on the keyboard."""
    return key if len(key) == 1 else "Esc" if key == "escape" else key.capitalize()


class Decoder:
    def __init__(self) -> None:
        self._pending = ""
        self._pasting = False
        self._pasted: list[str] = []

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of something, if it has begun."""
        if self._pending == ESC and not self._pasting:
            return 0.025
        return 0.5 if self._pending or self._pasting else None

    def feed(self, text: str, hot_keys: str = "") -> list[Input]:
        """Decode what arrived in one go. An empty text means that the wait is over."""
        if not text:
            lone_escape = self._pending == ESC
            self._pending, self._pasting = "", False
            return ["escape"] if lone_escape and not self._pasted else self._paste()
        text = self._pending + text
        unfinished = re.search(UNFINISHED, text)
        self._pending = unfinished.group() if unfinished else ""
        tokens = re.findall(TOKEN, text[: len(text) - len(self._pending)])
        prose = _is_prose(text, hot_keys)
        inputs: list[Input | None] = []
        for token in tokens:
            if token in (PASTE_START, PASTE_END):
                self._pasting = token == PASTE_START
            elif self._pasting or prose:
                self._pasted.append(token if token.isprintable() else BLANKS.get(token, ""))
            else:
                inputs += [*self._paste(), _input(token)]
        return [*filter(None, inputs), *self._paste()]

    def _paste(self) -> list[Input]:
        """All of it, once it has ended."""
        if self._pasting:
            return []
        text, self._pasted = "".join(self._pasted), []
        return [Paste(text)] if text else []


def _is_prose(text: str, hot_keys: str) -> bool:
    """Where a terminal does not mark pastes: words or boards that come faster than anyone types."""
    lines = text.lower().splitlines()
    return all(line.replace("\t", " ").isprintable() for line in lines) and any(
        len(line) > 3
        and line[0] not in ":0123456789"
        and (
            any(c.isalpha() and c not in hot_keys for c in line.partition(":")[0])
            or re.match(BOARD_OR_MOVE, line)
        )
        for line in lines
    )


def _input(token: str) -> Input | None:
    if token in NAMES:
        return NAMES[token]
    if token.isprintable():
        return token
    if click := re.fullmatch(CLICK, token):
        return Click(int(click[2]) - 1, int(click[1]) - 1)
    if token.startswith("\x1b[M ") and len(token) == 6:
        return Click(ord(token[5]) - 33, ord(token[4]) - 33)
    return None
