"""An event is a plain value that tells a front end what has happened."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Shown(NamedTuple):
    """Shown says that the board on show has changed."""

    needs_saving: bool = True  # This is False if only another part of the same game is shown.


class Understood(NamedTuple):
    """Understood gives the move that a line was taken for, in the strict notation."""

    move: str


class Said(NamedTuple):
    """Said is news for the player, in one or more sentences.

    Only the tip is a pattern, so text that came from outside must never go into it.
    """

    text: str = ""
    spoken: str | None = None  # the text for a listener, if that differs
    tip: str = ""  # In it, {undo} stands for whatever the player presses or types to undo.

    def on_screen(self, key_for: Callable[[str], str]) -> str:
        """Give the text for the screen. `key_for` turns a command's name into its key."""
        tip = re.sub(r"\{(\w+)\}", lambda name: key_for(name[1]), self.tip)
        return _sentences(self.text, tip)

    def aloud(self) -> str:
        """Give the text for a listener, in which the tip quotes each command's name."""
        text = self.text if self.spoken is None else self.spoken
        return _sentences(text, re.sub("[{}]", "'", self.tip))


def for_listeners(text: str) -> Said:
    """Make news that only the spoken mode says, because the screen already shows it."""
    return Said(spoken=text)


def together(*parts: Said) -> Said:
    """Join several pieces of news into one line."""
    spoken = [part.text if part.spoken is None else part.spoken for part in parts]
    texts, tips = [part.text for part in parts], [part.tip for part in parts]
    return Said(_sentences(*texts), _sentences(*spoken), _sentences(*tips))


def _sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


class Alert(NamedTuple):
    """An Alert must reach the player even in the strict protocol, which drops other news."""

    text: str
    nameless: str = ""  # The strict protocol prints this instead, if the text names a person.
    is_passing: bool = False  # whether it tells of a new state, and so outdates earlier news


class Halted(NamedTuple):
    """Halted says that the other player will make no more moves, which ends a script."""

    text: str
    is_failure: bool = True


class Refused(NamedTuple):
    """Refused says why a line was not carried out."""

    reason: str
    is_bad_line: bool = True  # This is False for a good command that cannot be used just now.


class Proved:
    """News that a study has found a mistake or finished proving, which outdates a refusal."""


class Copyable(NamedTuple):
    """Copyable holds lines that must be shown whole, so that the player can copy them."""

    lines: list[str]


class Copied(NamedTuple):
    """Copied is the event that puts a text, such as the board, on the terminal's clipboard."""

    text: str


class Bell:
    """Bell is the event that rings the terminal's bell, to call back a player who has waited."""


class Pointed(NamedTuple):
    """Pointed moves the screen's cursor to a square."""

    square: int


class HelpWanted:
    """HelpWanted asks the front end to show the help in its own way."""


class RepeatWanted:
    """RepeatWanted is the event of `repeat`: the spoken mode says its last answer again."""


class MenuWanted(NamedTuple):
    """MenuWanted is the event by which a command opens the screen's submenu of this title."""

    title: str


Event = (
    Shown
    | Understood
    | Said
    | Alert
    | Halted
    | Refused
    | Proved
    | Copyable
    | Copied
    | Bell
    | RepeatWanted
    | Pointed
    | HelpWanted
    | MenuWanted
)
Events = list[Event]
