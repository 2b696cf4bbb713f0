"""What happened, as plain values for whoever is listening."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Shown:
    """The board on show has changed."""


class Understood(NamedTuple):
    """The line was this move."""

    move: str


class Said(NamedTuple):
    """Only the tip is a pattern, so nothing that came from outside may go into it."""

    text: str = ""
    spoken: str | None = None  # for a listener with no picture, where that differs
    tip: str = ""  # with {undo} for whatever the player presses or types to undo

    def on_screen(self, how: Callable[[str], str]) -> str:
        return _sentences(self.text, re.sub(r"\{(\w+)\}", lambda name: how(name[1]), self.tip))

    def aloud(self) -> str:
        text = self.text if self.spoken is None else self.spoken
        return _sentences(text, re.sub("[{}]", "'", self.tip))


def for_listeners(text: str) -> Said:
    """What a screen shows by itself."""
    return Said(spoken=text)


def together(*parts: Said) -> Said:
    """As one line."""
    spoken = [part.text if part.spoken is None else part.spoken for part in parts]
    texts, tips = [part.text for part in parts], [part.tip for part in parts]
    return Said(_sentences(*texts), _sentences(*spoken), _sentences(*tips))


def _sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


class Alert(NamedTuple):
    """It must get through even where words are not wanted."""

    text: str
    nameless: str = ""  # the same for the strict protocol, if the text names a person
    is_passing: bool = False  # the next move makes it old news


class Halted(NamedTuple):
    """An alert that the other player will make no more moves. A script can only end."""

    text: str
    is_failure: bool = True


class Refused(NamedTuple):
    reason: str
    is_bad_line: bool = True  # rather than a good command with nothing to do just now


class Copyable(NamedTuple):
    """Lines that must be shown whole."""

    lines: list[str]


class Pointed(NamedTuple):
    """Where a cursor should go."""

    square: int


class HelpWanted:
    pass


Event = Shown | Understood | Said | Alert | Halted | Refused | Copyable | Pointed | HelpWanted
Events = list[Event]
