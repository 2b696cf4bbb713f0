"""The events: plain values that tell a front end what has happened."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Shown(NamedTuple):
    """News that the board on show has changed."""

    needs_saving: bool = True  # False if only another part of the same game is shown


class Understood(NamedTuple):
    """The move that a line was taken for, in the strict notation."""

    move: str


class Said(NamedTuple):
    """News for the player, in one or more sentences.

    Only the tip is a pattern, so text that came from outside must never go into it.
    """

    text: str = ""
    spoken: str | None = None  # the text for a listener, if that differs
    tip: str = ""  # In it, {undo} stands for whatever the player presses or types to undo.

    def on_screen(self, key_for: Callable[[str], str]) -> str:
        """Return the text for the screen. `key_for` turns a command's name into its key."""
        tip = re.sub(r"\{(\w+)\}", lambda name: key_for(name[1]), self.tip)
        return _sentences(self.text, tip)

    def aloud(self) -> str:
        """Return the text for a listener, in which the tip quotes each command's name."""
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
    """News that must reach the player even in plain mode, which drops the rest."""

    text: str
    nameless: str = ""  # what plain mode prints instead, if the text names a person
    is_passing: bool = False  # whether it tells of a new state, and so outdates earlier news


class Outdated(NamedTuple):
    """A request to remove the Alert with this text, such as a failed save's after one works."""

    text: str


class Halted(NamedTuple):
    """News that the other player will make no more moves, which ends a script."""

    text: str
    is_failure: bool = True


class Refused(NamedTuple):
    reason: str
    is_bad_line: bool = True  # False for a good command that cannot be used just now


class Proved:
    """News that a study has found a mistake or finished proving, which outdates a refusal."""


class Copyable(NamedTuple):
    """Lines that must be shown whole, so that the player can copy them."""

    lines: list[str]


class Copied(NamedTuple):
    """A text, such as the board, for the terminal's clipboard."""

    text: str


class Bell:
    """A ring of the terminal's bell, to call back a player who has waited."""


class Pointed(NamedTuple):
    """A square for the screen's cursor to move to."""

    square: int


class HelpWanted:
    """A request to show the help in the front end's own way."""


class RepeatWanted:
    """A request to say the last answer again."""


class MenuWanted(NamedTuple):
    """A request to open the screen's submenu of this title."""

    title: str


Event = (
    Shown
    | Understood
    | Said
    | Alert
    | Outdated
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
