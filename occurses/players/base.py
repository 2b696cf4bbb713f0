"""A person at this keyboard, a level of the engine, and what all players share."""

import unicodedata
from abc import ABC, abstractmethod
from random import Random
from threading import Event
from typing import NamedTuple

from ..engine import LEVELS, Clock, Engine
from ..game import Node
from ..rules import Refusal
from ..rules.notation import format_move
from ..streams import printable

HUMAN = "human"
KINDS = (HUMAN, *LEVELS)
MAX_NAME = 40  # characters


class Turn(NamedTuple):
    engine: Engine
    node: Node
    seconds: float
    seed: str


class Player:
    """On its own, somebody elsewhere, whose moves come when they come."""

    kind = HUMAN  # as a saved game has it
    is_here = False  # whether the keyboard moves for this player

    def __init__(self, name: str = "") -> None:
        self.name = name

    @property
    def label(self) -> str:
        """Empty for a person who gave no name."""
        return self.name


class Person(Player):
    is_here = True


class Computer(Player, ABC):
    @abstractmethod
    def choose(self, turn: Turn, stop: Event) -> str:
        """A legal move, or a Refusal that says what went wrong. Runs on the worker's thread."""


class Level(Computer):
    def __init__(self, level: str) -> None:
        super().__init__()
        self.kind = level

    @property
    def label(self) -> str:
        return self.kind

    def choose(self, turn: Turn, stop: Event) -> str:
        engine, node, seconds, seed = turn
        clock = Clock(seconds, stop.is_set)
        move = engine.choose(self.kind, node.position, clock, Random(seed), node.repeats)
        return format_move(engine.rules, move)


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
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in text)
    name = " ".join(filter(None, unicodedata.normalize("NFC", spaced).split(" ")))
    if name != printable(name):
        raise Refusal("a name cannot hold control characters")
    if len(name) > MAX_NAME:
        raise Refusal(f"a name has at most {MAX_NAME} characters")
    return name
