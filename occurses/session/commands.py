"""How a command is declared, and the parser that every line goes through."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from ..rules.notation import split
from ..rules.tokens import is_position
from .events import Events

Handler = TypeVar("Handler", bound=Callable[..., Events])
WHOLE_LINE = ("FILE", "NAMES", "TEXT")  # arguments that keep their spaces and their case
OPPONENTS, FILES = "Choose an opponent", "Files and positions"  # submenus that many hands fill


class Syntax(Enum):
    STRICT = auto()  # moves in the one notation, and q
    TYPED = auto()  # also moves as people type them, positions, and commands after a colon
    WORDS = auto()  # and commands without the colon


class Command(NamedTuple):
    """Each function in it takes the command's owner: a mode, an overlay or the session."""

    usage: str  # the name, then its arguments
    meaning: str  # its line of help
    run: Callable[..., Events]
    keys: str = ""  # on the screen, with spaces between; the first is the one that is shown
    label: str = ""  # in the key bar
    aliases: str = ""  # other names, with spaces between
    menu: str | Mapping[str, str] = ""  # its entry's label, or several, each with its arguments
    submenu: str = ""
    when: Callable[[Any], object] = lambda _: True
    hindrance: Callable[[Any], str] = lambda _: ""  # why it is refused just now, if it is
    warning: Callable[[Any], str] = lambda _: ""  # a question to ask before a key may run it
    prompts: Sequence[str] = ()  # the menu asks for each part of its argument; commas part them
    sets_up: bool = False  # a game takes it from study or a puzzle too, which then closes
    places_mark: bool = False  # so one stray click must not run it
    is_reversible: bool = False  # by the mode's bookmark, so its key need not wait for a word

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases.split()]

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    def arguments_in(self, text: str) -> list[str] | None:
        """None if the text does not fit the usage."""
        slots = self.usage.split()[1:]
        whole = text and slots and slots[0].strip("[]") in WHOLE_LINE
        arguments = [text] if whole else split(text.lower())
        needed = [slot for slot in slots if not slot.startswith("[")]
        return arguments if len(needed) <= len(arguments) <= len(slots) else None


class Commands(list[Command]):
    """Of two that apply with one usage or key, the first counts; so does the inner decorator."""

    def add(self, usage: str, meaning: str, **details: Any) -> Callable[[Handler], Handler]:
        """Decorates a handler. The details are the other fields of a Command."""

        def declare(handler: Handler) -> Handler:
            self.append(Command(usage, meaning, handler, **details))
            return handler

        return declare

    def set_up(self, usage: str, meaning: str, **details: Any) -> Callable[[Handler], Handler]:
        return self.add(usage, meaning, sets_up=True, **details)


class Call(NamedTuple):
    name: str
    text: str = ""  # the rest of the line


def parse_line(line: str, syntax: Syntax) -> Call | str:
    """A call of a command, or the text of a move."""
    line = line.rstrip("\r\n").strip(" \t")
    if line in ("q", "Q"):
        return Call("quit")
    if syntax is Syntax.STRICT:
        return line
    is_word = line.startswith(":") or (syntax is Syntax.WORDS and re.match(r"[^\W\d]|\?", line))
    line = line.removeprefix(":").lstrip()
    if is_position(line):
        return Call("position", line)
    if not is_word or re.match(r"[xoXO(]?[ ,]*\d", line):
        return line
    name, *rest = re.split(r"[ \t]+", line, maxsplit=1)
    return Call(name.lower(), *rest)
