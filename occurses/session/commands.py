"""The one table of word commands, and the parser that every line goes through."""

import re
from enum import Enum, auto
from typing import NamedTuple

from ..rules import Refusal, Rules
from ..rules.notation import split
from ..saves.moves import is_position


class Syntax(Enum):
    STRICT = auto()  # moves in the one notation, and q
    TYPED = auto()  # also moves as people type them, positions, and commands after a colon
    WORDS = auto()  # and commands without the colon


class Command(NamedTuple):
    usage: str  # the name, then its arguments
    key: str = ""  # on the screen
    sets_up: bool = False  # given in study or a puzzle, it goes down to the game
    replaces: bool = False  # it starts another game


COMMANDS = {
    command.usage.split()[0]: command
    for command in [
        Command("undo", "u"),
        Command("redo", "r"),
        Command("new", "n", sets_up=True, replaces=True),
        Command("end", "e"),
        Command("resign [SIDE]"),
        Command("hint", "h"),
        Command("all", "a"),
        Command("hide"),
        Command("review", "v"),
        Command("turning", "t"),
        Command("best", "b"),
        Command("branch", "s"),
        Command("main", "g"),
        Command("promote", "k"),
        Command("delete", "d"),
        Command("continue [LEVEL]", "c"),
        Command("puzzle [GRADE]", "p"),
        Command("learn [LESSON]"),
        Command("leave", "l"),
        Command("opponent WHO", sets_up=True),
        Command("players WHO WHO", sets_up=True),
        Command("swap", sets_up=True),
        Command("names NAMES", sets_up=True),
        Command("time SECONDS"),
        Command("game NAME [RULE]", sets_up=True, replaces=True),
        Command("match", sets_up=True, replaces=True),
        Command("host [ADDRESS:PORT]"),
        Command("invitation"),
        Command("position [TEXT]", sets_up=True),
        Command("games"),
        Command("select NUMBER"),
        Command("open [NUMBER]"),
        Command("save FILE"),
        Command("overwrite FILE"),
        Command("load FILE", sets_up=True),
        Command("resume", sets_up=True),
        Command("board"),
        Command("moves"),
        Command("yes", "y"),
        Command("no"),
        Command("help", "?"),
        Command("quit", "q"),
    ]
}
ALIASES = {"back": "undo", "next": "redo", "study": "review", "q": "quit", "?": "help"}
ALIASES |= {"y": "yes", "n": "no"}
WHOLE_LINE = ("FILE", "NAMES", "[TEXT]")  # arguments that keep their spaces and their case
MOVE = "move"


def parse_line(rules: Rules, line: str, syntax: Syntax) -> tuple[str, list[str]]:
    """A command's name and arguments. A move is the command MOVE."""
    line = line.rstrip("\r\n").strip(" \t")
    if line in ("q", "Q"):
        return "quit", []
    if syntax is Syntax.STRICT:
        return MOVE, [line]
    is_word = line.startswith(":") or (syntax is Syntax.WORDS and re.match(r"[^\W\d]|\?", line))
    line = line.removeprefix(":").lstrip()
    name, *arguments = split(line.lower()) or [""]
    name = ALIASES.get(name, name)
    if is_word and name in COMMANDS:
        usage = COMMANDS[name].usage
        slots = usage.split()[1:]
        if slots and slots[0] in WHOLE_LINE and arguments:
            arguments = [line.split(None, 1)[1]]
        if not sum("[" not in slot for slot in slots) <= len(arguments) <= len(slots):
            raise Refusal(f"the form is: {usage}")
        return name, arguments
    if is_position(rules, line):
        return "position", [line]
    if is_word and not re.match(r"[xoXO(]?[ ,]*\d", line):
        raise Refusal("there is no such command; help lists them")
    return MOVE, [line]
