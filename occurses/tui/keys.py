"""From what a terminal sends to inputs: a character, a key's name, a click or a paste."""

import re
from typing import NamedTuple

from ..saves.limits import MAX_BYTES


class Click(NamedTuple):
    y: int
    x: int


class Paste(NamedTuple):
    text: str  # with "\n" ending each line


Input = str | Click | Paste

ESC, CTRL_C = "\x1b", "\x03"
INTERRUPT = "interrupt"  # the input for Ctrl-C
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
NAMES[CTRL_C] = INTERRUPT

TOKEN = r"""(?xs) \r\n
    | \x1b\[M...                          # a click, in the old encoding
    | \x1b\[\[.                           # a function key of the Linux console
    | \x1b[\[O][0-?]*[\ -/]*[@-~]         # a key, or a report
    | \x1b[\]P][^\x07\x1b]*(?:\x07|\x1b\\)  # an answer from the terminal
    | \x1b[\ -~\xa0-\U0010ffff]           # Alt and a key
    | ."""
UNFINISHED = r"(?s)\x1b(?:\[M.{0,2}|\[\[|[\[O][0-?]{0,32}[ -/]?|[\]P][^\x07\x1b]{0,256}\x1b?)?\Z"
BOARD_OR_MOVE = r"[-.xo0 ]{3,}/|[xo ]*[-.][-.xo ]*$|[xo][ ,]+\d"
TYPED_COMMAND = r"(?!x)[a-z]{2,}( [^\r\n]*)?\r?\n?"  # one line, as in "load my game"
CLICK = r"\x1b\[<0;([0-9]{1,5});([0-9]{1,5})M"


def key_name(key: str) -> str:
    """As it is printed on the keyboard."""
    return key if len(key) == 1 else "Esc" if key == "escape" else key.capitalize()


def is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()


class Decoder:
    """The Decoder turns the characters from a terminal into keys, clicks and pastes.

    A marked paste lasts until its end mark, however long it stalls. Escape or Ctrl-C gives it up.
    """

    def __init__(self) -> None:
        self.is_pasting = False
        self._pending = ""  # the start of an escape sequence
        self._pasted: list[str] = []
        self._given_up: list[str] = []  # the paste that the last input, an Escape, gave up

    @property
    def timeout(self) -> float | None:
        """Give the seconds to wait for the rest of an escape sequence, or None for no limit."""
        if self._pending == ESC:
            return 0.025
        is_paste_mark = len(self._pending) > 2 and PASTE_START.startswith(self._pending)
        return 0.5 if self._pending and not (self.is_pasting or is_paste_mark) else None

    def feed(self, text: str, hot_keys: str = "") -> list[Input]:
        """Decode what arrived in one go. An empty text means that the wait is over."""
        if not text:
            return self._stop_waiting()
        if self.is_pasting and not text.strip(CTRL_C):
            self.is_pasting, self._pending, self._pasted = False, "", []
            return []
        if self._given_up and text.startswith("["):  # That was no Escape, but the end mark's start.
            self.is_pasting, self._pending, self._pasted = True, ESC, self._given_up
        self._given_up = []
        return self._decode(self._pending + text, hot_keys)

    def _stop_waiting(self) -> list[Input]:
        if self.timeout is None:
            return []
        pending, self._pending = self._pending, ""
        if self.is_pasting:
            self.is_pasting, self._given_up, self._pasted = False, self._pasted, []
            return []
        return ["escape"] if pending == ESC else []

    def _decode(self, text: str, hot_keys: str) -> list[Input]:
        unfinished = re.search(UNFINISHED, text)
        self._pending = unfinished.group() if unfinished else ""
        tokens = re.findall(TOKEN, text[: len(text) - len(self._pending)])
        prose = _is_prose(text, hot_keys)
        inputs: list[Input | None] = []
        for token in tokens:
            if token in (PASTE_START, PASTE_END):
                self.is_pasting = token == PASTE_START
            elif self.is_pasting or prose:
                self._keep(token)
            else:
                inputs += [*self._paste(), _input(token)]
        return [*filter(None, inputs), *self._paste()]

    def _keep(self, token: str) -> None:
        """Add a character to the paste that is being received.

        To bound the memory, characters are dropped once the paste is over the size limit of a saved
        game. What was kept is then still too long, so the paste is refused later.
        """
        character = token if token.isprintable() else BLANKS.get(token, "")
        if character and len(self._pasted) <= MAX_BYTES:
            self._pasted.append(character)

    def _paste(self) -> list[Input]:
        """All of it, once it has ended."""
        if self.is_pasting:
            return []
        text, self._pasted = "".join(self._pasted), []
        return [Paste(text)] if text else []


def _is_prose(text: str, hot_keys: str) -> bool:
    """Where a terminal does not mark pastes: words or boards that come faster than anyone types."""
    if re.fullmatch(TYPED_COMMAND, text.lower()):  # A slow link may deliver typing in one go.
        return False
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
