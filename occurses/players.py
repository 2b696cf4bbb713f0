"""A person at this keyboard, a level of the engine, and what all players share."""

import threading
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .game import Node
from .rules import Refusal, Rules
from .rules.notation import format_move
from .streams import printable

if TYPE_CHECKING:
    from .engine import Engine

HUMAN = "human"
LEVELS = {
    "easy": "a beginner can win",
    "medium": "takes wins, blocks threats",
    "hard": "looks ahead",
    "expert": "proves its moves",
}
KINDS = (HUMAN, *LEVELS)
PREFIX = "run:"  # before a program's command
MAX_NAME = 40  # characters


class Turn(NamedTuple):
    rules: Rules
    node: Node
    seconds: float
    seed: str
    engine: Callable[[Rules], "Engine"]


class Player:
    """On its own, somebody elsewhere, whose moves come when they come."""

    kind = HUMAN  # as a saved game has it
    is_here = False  # whether the keyboard moves for this player
    program = ""  # the name of the program that has this seat, or had it in a saved game

    def __init__(self, name: str = "") -> None:
        self.name = name

    @property
    def label(self) -> str:
        """Empty for a person who gave no name."""
        return self.name or self.program

    def close(self) -> None:
        """It will be asked for no more moves."""


class Person(Player):
    is_here = True


class Remote(Player):
    """A Remote is a person on another machine, whose moves arrive over the network."""


class StandIn(Person):
    """In the seat that a saved game gives to a program, since a file never starts one."""

    def __init__(self, program: str) -> None:
        super().__init__()
        self.program = program


class Computer(Player, ABC):
    @abstractmethod
    def choose(self, turn: Turn, stop: threading.Event) -> str:
        """A legal move, or a Refusal that says what went wrong. Runs on the worker's thread."""


class Level(Computer):
    def __init__(self, level: str) -> None:
        super().__init__()
        self.kind = level

    @property
    def label(self) -> str:
        return self.kind

    def choose(self, turn: Turn, stop: threading.Event) -> str:
        engine = turn.engine(turn.rules)
        move = engine.reply(self.kind, turn.node, turn.seconds, turn.seed, stop.is_set)
        return format_move(turn.rules, move)


def seat(word: str, name: str = "") -> Player:
    """The player that a word names. It is never a program, so the word may come from anywhere."""
    if word.lower() not in KINDS:
        raise Refusal(f"a player is one of {', '.join(KINDS)}")
    return Person(name) if word.lower() == HUMAN else Level(word.lower())


def parse_names(text: str) -> list[str]:
    names = list(map(parse_name, text.split(",")))
    if len(names) > 2 or not any(names):
        raise Refusal("names are one or two, with a comma between: Ann,Ben")
    if names[1:] == names[:1]:
        raise Refusal("the two names must differ")
    return names


def parse_name(text: str) -> str:
    """It may keep bytes that were not UTF-8, to go back into their file."""
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in text.rstrip(", "))
    name = " ".join(filter(None, unicodedata.normalize("NFC", spaced).split(" ")))
    if any(c != printable(c) and not "\udc80" <= c <= "\udcff" for c in name):
        raise Refusal("a name cannot hold control characters")
    if len(name) > MAX_NAME:
        raise Refusal(f"a name has at most {MAX_NAME} characters")
    return name
