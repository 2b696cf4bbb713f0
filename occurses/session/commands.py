"""How a command is declared, and the parser of every line that a player sends."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, TypeVar

from ..rules.notation import split
from ..rules.tokens import is_position
from .events import Events

Handler = TypeVar("Handler", bound=Callable[..., Events])

# These arguments keep their spaces and their case.
WHOLE_LINE = ("FILE", "KIND", "NAMES", "SQUARE", "TEXT")
OPPONENTS = "Choose an opponent"  # These two submenus hold commands from several files.
FILES = "Files and positions"
# The screen keeps these keys for itself. Under --vi it takes j, and moves others to i and z.
SCREEN_KEYS = {*"xom#:0123456789jiz", "tab"}
BOARD_KEYS = {"up", "down", "left", "right", "enter"}  # free only in a mode that has no board
# These keys work in every mode, so only the commands named here may have them.
COMMON_KEYS = {
    "q": ["quit"],
    "?": ["help"],
    "h": ["hint"],
    "w": ["why"],
    "v": ["study"],
    "p": ["puzzle", "drill"],
    "a": ["all", "hide"],
    "l": ["leave", "learn"],
}

# A move or a board has no letters but x and o, so any other one in the first word makes it a name.
STARTS_WITH_A_NAME = re.compile(r"[xo]*[^\W\dxo]|\?", re.IGNORECASE)


class Choices(NamedTuple):
    """A further question that a row of the menu asks, before its command is sent.

    In a label, {p1} and {p2} stand for the names of the two sides.
    """

    question: str
    arguments: Mapping[str, str]  # for each answer's label


MenuRows = str | Mapping[str, str | Choices]  # one label, or several, each with its arguments


class Syntax(Enum):
    """Which lines a front end accepts."""

    STRICT = auto()  # moves in the one notation, and q
    TYPED = auto()  # also moves as people type them, positions, and commands after a colon
    WORDS = auto()  # also commands without the colon


def _always(_owner: object) -> bool:
    return True


class Command:
    """Something that a player can type, press or pick from the menu.

    It is used as a decorator on its handler, a method that gets a string for each argument. The
    parser, the keys, the key bar, the menu and the help all read these fields. The three functions
    among them are called with the command's owner.
    """

    def __init__(
        self,
        usage: str,  # its name and then its arguments, as in "resign [SIDE]"
        meaning: str,  # its line in the help
        *,
        keys: str = "",  # its keys on the screen, with spaces between; the first is in the key bar
        label: str = "",  # its word in the key bar
        aliases: str = "",  # its other names, with spaces between
        menu: MenuRows = "",
        submenu: str = "",  # the title of the submenu that holds those labels
        prompts: Sequence[str] = (),  # the menu's question for each part of an argument with commas
        when: Callable[[Any], bool] = _always,  # whether the command exists at the moment
        refusal_reason: Callable[[Any], str] = lambda _: "",  # why it cannot be used now, if so
        warning: Callable[[Any], str] = lambda _: "",  # a question to ask before a key runs it
        returns_to_game: bool = False,  # whether it works in a study or puzzle too, and closes that
        places_mark: bool = False,  # whether it makes a move, which a stray click must not do
    ) -> None:
        self.usage, self.meaning, self.aliases = usage, meaning, aliases
        self.keys, self.label = keys, label
        self.menu, self.submenu, self.prompts = menu, submenu, prompts
        self.when, self.refusal_reason, self.warning = when, refusal_reason, warning
        self.returns_to_game, self.places_mark = returns_to_game, places_mark
        self.handler = ""  # the name of the method that it decorates

    def __call__(self, handler: Handler) -> Handler:
        self.handler = handler.__name__
        vars(handler).setdefault("commands", []).append(self)
        return handler

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases.split()]

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    def with_keys(self, moved: Mapping[str, str]) -> "Command":
        """Return this command with each key that is in `moved` replaced by its new one."""
        keys = " ".join(moved.get(key, key) for key in self.keys.split())
        if keys == self.keys:
            return self
        command = copy(self)
        command.keys = keys
        return command

    def arguments_in(self, text: str) -> list[str] | None:
        """Split the text after the name into arguments, or return None if they do not fit."""
        slots = self.usage.split()[1:]
        takes_whole_line = bool(slots) and slots[0].strip("[]") in WHOLE_LINE
        arguments = [text] if text and takes_whole_line else split(text.lower())
        required = [slot for slot in slots if not slot.startswith("[")]
        return arguments if len(required) <= len(arguments) <= len(slots) else None


class CommandOwner:
    """A class whose methods are declared as commands: a mode, an overlay or the session.

    `commands` lists the class's own and then those that it inherits. If two apply and share a usage
    or a key, the earlier is used. Of two decorators on one handler, that is the lower one.
    """

    commands: ClassVar[Sequence[Command]] = ()
    has_board = True  # whether moves can be made, so that the arrows and Enter are taken

    def __init_subclass__(cls) -> None:
        own = [each for member in vars(cls).values() for each in getattr(member, "commands", ())]
        cls.commands = [*own, *cls.commands]
        _check_keys(cls.commands, SCREEN_KEYS | BOARD_KEYS if cls.has_board else SCREEN_KEYS)


def _check_keys(commands: Sequence[Command], taken: set[str]) -> None:
    """Raise ValueError if a command would take a key from the screen or another command for good.

    One that has a `when` may borrow the key of a later one.
    """
    always_on: dict[str, str] = {}  # by key: the earlier command that always applies
    for command in commands:
        for key in command.keys.split():
            if key in taken:
                raise ValueError(f"{command.name} cannot have the key {key}: the screen uses it")
            owners = [always_on[key]] if key in always_on else COMMON_KEYS.get(key, [command.name])
            if command.name not in owners:
                raise ValueError(f"{command.name} and {owners[0]} both have the key {key}")
            if command.when is _always:
                always_on[key] = command.name


class Call(NamedTuple):
    """A line that names a command."""

    name: str
    text: str = ""  # the rest of the line


def parse_line(line: str, syntax: Syntax) -> Call | str:
    """Return the Call that a line makes, or else the line as the text of a move."""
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
