"""This module says how a command is declared, and parses every line that a player sends."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from ..rules.notation import split
from ..rules.tokens import is_position
from .events import Events

Owner = TypeVar("Owner")  # the mode, overlay or session that a command belongs to
Handler = TypeVar("Handler", bound=Callable[..., Events])

# These arguments keep their spaces and their case.
WHOLE_LINE = ("FILE", "NAMES", "SQUARE", "TEXT")
OPPONENTS = "Choose an opponent"  # These two submenus hold commands from several files.
FILES = "Files and positions"
# A move or a board has no letters but x and o, so any other one in the first word makes it a name.
STARTS_WITH_A_NAME = re.compile(r"[xo]*[^\W\dxo]|\?", re.IGNORECASE)


class Choices(NamedTuple):
    """Choices is a further question that a row of the menu asks, before its command is sent.

    In a label, {p1} and {p2} stand for the names of the two sides.
    """

    question: str
    arguments: Mapping[str, str]  # for each answer's label


MenuRows = str | Mapping[str, str | Choices]  # one label, or several, each with its arguments


class Syntax(Enum):
    """A Syntax says which lines a front end accepts."""

    STRICT = auto()  # moves in the one notation, and q
    TYPED = auto()  # also moves as people type them, positions, and commands after a colon
    WORDS = auto()  # also commands without the colon


@dataclass(frozen=True)
class Command(Generic[Owner]):
    """A Command is something that a player can type, press or pick from the menu.

    The parser, the keys, the key bar, the menu and the help all read these fields.
    """

    usage: str  # its name and then its arguments, as in "resign [SIDE]"
    meaning: str  # its line in the help
    run: Callable[..., Events]  # This gets the owner, and then a string for each argument.
    keys: str  # its keys on the screen, with spaces between; the first one is shown
    label: str  # its word in the key bar
    aliases: str  # its other names, with spaces between
    menu: MenuRows
    submenu: str  # the title of the submenu that holds those labels
    prompts: Sequence[str]  # the menu's question for each comma-separated part of the argument
    when: Callable[[Owner], bool]  # This tells whether the command exists at the moment.
    refusal_reason: Callable[[Owner], str]  # This says why it cannot be used now, or is empty.
    warning: Callable[[Owner], str]  # This gives a question to ask before a key runs it, if any.
    returns_to_game: bool  # A game's command also works in a study or puzzle, and closes that.
    places_mark: bool  # It makes a move, so a stray click on the key bar must not run it.

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases.split()]

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    def with_keys(self, moved: Mapping[str, str]) -> "Command[Owner]":
        """Give this command with each key that is in `moved` replaced by its new one."""
        keys = " ".join(moved.get(key, key) for key in self.keys.split())
        return self if keys == self.keys else replace(self, keys=keys)

    def arguments_in(self, text: str) -> list[str] | None:
        """Split the text after the command's name into arguments. Give None if they do not fit."""
        slots = self.usage.split()[1:]
        takes_whole_line = bool(slots) and slots[0].strip("[]") in WHOLE_LINE
        arguments = [text] if text and takes_whole_line else split(text.lower())
        required = [slot for slot in slots if not slot.startswith("[")]
        return arguments if len(required) <= len(arguments) <= len(slots) else None


class Commands(Generic[Owner]):
    """Commands lists what a mode, an overlay or the session can be told to do.

    If two commands apply and share a usage or a key, the one that was added first is used. Of two
    decorators on one handler, that is the lower one.
    """

    def __init__(self) -> None:
        self._commands: list[Command[Owner]] = []

    def __iter__(self) -> Iterator[Command[Owner]]:
        return iter(self._commands)

    def add(
        self,
        usage: str,
        meaning: str,
        *,
        keys: str = "",
        label: str = "",
        aliases: str = "",
        menu: MenuRows = "",
        submenu: str = "",
        prompts: Sequence[str] = (),
        when: Callable[[Owner], bool] = lambda _: True,
        refusal_reason: Callable[[Owner], str] = lambda _: "",
        warning: Callable[[Owner], str] = lambda _: "",
        returns_to_game: bool = False,
        places_mark: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Give a decorator that declares its function as a command. Command explains each field."""

        def declare(handler: Handler) -> Handler:
            command = Command(
                usage=usage,
                meaning=meaning,
                run=handler,
                keys=keys,
                label=label,
                aliases=aliases,
                menu=menu,
                submenu=submenu,
                prompts=prompts,
                when=when,
                refusal_reason=refusal_reason,
                warning=warning,
                returns_to_game=returns_to_game,
                places_mark=places_mark,
            )
            self._commands.append(command)
            return handler

        return declare

    def include(self, inherited: "Commands[Any]") -> None:
        """Add the commands of a base class. The menu and the help list them at this point."""
        self._commands += inherited


AnyCommand = Command[Any]


class Call(NamedTuple):
    """A Call is a line that names a command."""

    name: str
    text: str = ""  # the rest of the line


def parse_line(line: str, syntax: Syntax) -> Call | str:
    """Give the Call that a line makes, or else the line as the text of a move."""
    line = line.rstrip("\r\n").strip(" \t")
    if line in ("q", "Q"):
        return Call("quit")
    if syntax is Syntax.STRICT:
        return line
    may_be_command = line.startswith(":") or syntax is Syntax.WORDS
    line = line.removeprefix(":").lstrip()
    if may_be_command and STARTS_WITH_A_NAME.match(line):
        name, *rest = re.split(r"[ \t]+", line, maxsplit=1)
        return Call(name.lower(), *rest)
    return Call("position", line) if is_position(line) else line
