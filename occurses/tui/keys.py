"""The decoding of what a terminal sends into characters, named keys, clicks and pastes."""

import re
from io import StringIO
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
VI_ARROWS = {"h": "left", "j": "down", "k": "up", "l": "right"}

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
KEY_CAPS = {"escape": "Esc", "delete": "Del", "page-up": "PgUp", "page-down": "PgDn"}
BLANKS = {"\t": " "} | dict.fromkeys(SPELLINGS["enter"], "\n")  # what these become in a paste
NAMES = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings}
NAMES[CTRL_C] = INTERRUPT

TOKEN = re.compile(
    r"""
      \r\n
    | \x1b \[M ...                                  # a click, in the old encoding
    | \x1b \[\[ .                                   # a function key of the Linux console
    | \x1b [\[O] [0-?]* [ -/]* [@-~]                # a key or a report, such as ESC [ A
    | \x1b [\]P] [^\x07\x1b]* (?: \x07 | \x1b\\ )   # an answer from the terminal
    | \x1b [^\x00-\x1f\x7f-\x9f]                    # Alt and a key that is no control code
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
UNFINISHED = re.compile(  # the start of one of those, at the very end of the text
    r"""
    \x1b
    (?: \[M .{0,2}                                  # a click
      | \[\[                                        # a function key
      | [\[O] [0-?]{0,32} [ -/]?                    # a key or a report
      | [\]P] [^\x07\x1b]{0,256} \x1b?              # an answer
    )?
    \Z
    """,
    re.VERBOSE | re.DOTALL,
)
BOARD_OR_MOVE = re.compile(
    r"""
      [-.xo0 ]{3,} /                                # rows with slashes: "x../.o."
    | [xo ]* [-.] [-.xo ]* $                        # one row: "xo...."
    | [xo] [ ,]+ \d                                 # a move with its mark first: "x 2 2"
    """,
    re.VERBOSE,
)
PASTE_MARK = re.compile(f"({re.escape(PASTE_START)}|{re.escape(PASTE_END)})")
CLICK = re.compile(r"\x1b\[<0;(?P<x>[0-9]{1,5});(?P<y>[0-9]{1,5})M")  # These count from 1.
OLD_CLICK = "\x1b[M "  # Two characters follow, whose codes are x and y plus 33.
ESCAPE_TIMEOUT, SEQUENCE_TIMEOUT = 0.025, 0.5  # seconds


def key_name(key: str) -> str:
    """Name a key as it is printed on the keyboard."""
    return key if len(key) == 1 else KEY_CAPS.get(key, key.capitalize())


def is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()


class Decoder:
    """A reader of a terminal's characters, which finds the keys, clicks and pastes in them.

    A marked paste lasts until its end mark, however long it stalls. Escape or Ctrl-C gives it up.
    """

    def __init__(self) -> None:
        self.is_pasting = False
        self._pending = ""  # the start of an escape sequence
        self._pasted = StringIO()
        self._given_up: StringIO | None = None  # the paste that the last input, an Escape, gave up

    @property
    def timeout(self) -> float | None:
        """The seconds to wait for the rest of an escape sequence, or None for no limit."""
        if self._pending == ESC:
            return ESCAPE_TIMEOUT
        is_paste_mark = len(self._pending) > 2 and PASTE_START.startswith(self._pending)
        if not self._pending or self.is_pasting or is_paste_mark:
            return None
        return SEQUENCE_TIMEOUT

    def feed(self, text: str, hot_keys: str = "") -> list[Input]:
        """Decode what arrived in one go. An empty text means that the wait is over."""
        if not text:
            return self._stop_waiting()
        if self.is_pasting and not text.strip(CTRL_C):
            self.is_pasting, self._pending, self._pasted = False, "", StringIO()
            return []
        if self._given_up and text.startswith("["):  # That was no Escape, but the end mark's start.
            self.is_pasting, self._pending, self._pasted = True, ESC, self._given_up
        self._given_up = None
        return self._decode(self._pending + text, hot_keys)

    def _stop_waiting(self) -> list[Input]:
        if self.timeout is None:
            return []
        pending, self._pending = self._pending, ""
        if self.is_pasting:
            self.is_pasting, self._given_up, self._pasted = False, self._pasted, StringIO()
            return []
        return ["escape"] if pending == ESC else []

    def _decode(self, text: str, hot_keys: str) -> list[Input]:
        unfinished = UNFINISHED.search(text)
        self._pending = unfinished.group() if unfinished else ""
        is_unmarked_paste = not self.is_pasting and _is_unmarked_paste(text, hot_keys)
        inputs: list[Input] = []
        for part in PASTE_MARK.split(text.removesuffix(self._pending)):
            if part in (PASTE_START, PASTE_END):
                self.is_pasting = part == PASTE_START
            elif self.is_pasting or is_unmarked_paste:
                self._keep(part)
            elif part:
                inputs += self._finished_paste()
                inputs += filter(None, map(_input, TOKEN.findall(part)))
        return inputs + self._finished_paste()

    def _keep(self, text: str) -> None:
        """Add text to the paste that is being received, without its control codes.

        At most MAX_BYTES + 1 characters are kept. A paste of that length is refused later, so any
        further text is skipped.
        """
        if room := MAX_BYTES + 1 - self._pasted.tell():
            tokens = TOKEN.findall(text)
            kept = "".join(each if each.isprintable() else BLANKS.get(each, "") for each in tokens)
            self._pasted.write(kept[:room])

    def _finished_paste(self) -> list[Input]:
        """Hand over the text that has been collected, if its paste has ended."""
        if self.is_pasting:
            return []
        text, self._pasted = self._pasted.getvalue(), StringIO()
        return [Paste(text)] if text else []


def _is_unmarked_paste(text: str, hot_keys: str) -> bool:
    """Tell whether text that came in one go was pasted, on a terminal that does not mark pastes."""
    lines = text.lower().splitlines()
    if not all(line.replace("\t", " ").isprintable() for line in lines):
        return False
    return any(_is_prose_or_board(line, hot_keys) for line in lines)


def _is_prose_or_board(line: str, hot_keys: str) -> bool:
    if len(line) <= 3 or line[0] in ":0123456789":
        return False
    before_colon, _, _ = line.partition(":")
    has_other_letters = any(c.isalpha() and c not in hot_keys for c in before_colon)
    return has_other_letters or bool(BOARD_OR_MOVE.match(line))


def _input(token: str) -> Input | None:
    """Return the input that a token stands for, or None for a sequence that is unknown."""
    if token in NAMES:
        return NAMES[token]
    if token.isprintable():
        return token
    if click := CLICK.fullmatch(token):
        return Click(int(click["y"]) - 1, int(click["x"]) - 1)
    if token.startswith(OLD_CLICK) and len(token) == len(OLD_CLICK) + 2:
        return Click(y=ord(token[-1]) - 33, x=ord(token[-2]) - 33)
    return None
