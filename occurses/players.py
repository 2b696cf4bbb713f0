"""The kinds of player: people here or elsewhere, and computers."""

import threading
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .rules import Refusal, Rules
from .rules.notation import format_move
from .streams import printable
from .tree import Node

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
PREFIX = "run:"  # what stands before a program's command
MAX_NAME = 40  # characters


class Turn(NamedTuple):
    """All that a computer player needs to choose a move."""

    rules: Rules
    node: Node
    seconds: float
    seed: str  # The same seed gives the same choice.
    engine: Callable[[Rules], "Engine"]  # This loads the engine when a level first needs it.


class Player:
    kind = HUMAN  # the word for this player in a saved game
    is_here = False  # whether the keyboard moves for this player
    program = ""  # the name of the program that has this seat, or had it in a saved game

    def __init__(self, name: str = "", title: str = "") -> None:
        self.name = name
        self.called = name or title  # A title, such as Host, stands for a name but is never saved.

    @property
    def label(self) -> str:
        """What the screen calls this player: a name, a title, a program's name or a level.

        It may be empty. A name that could pass for a level says that it is none.
        """
        name = self.name or self.program
        if name.casefold() in KINDS:
            return f"{name} ({'person' if self.is_person else 'program'})"
        return name or self.called

    @property
    def listed_name(self) -> str:
        """This player's name in `occurses games` and `stats`, or `human` if there is none."""
        return self.label or self.kind

    @property
    def is_person(self) -> bool:
        """Whether this player is a human being, here or on another machine.

        A level is not. Nor is a program, or the StandIn that has its seat in a saved game.
        """
        return self.kind == HUMAN and not self.program

    def may_be(self, other: "Player") -> bool:
        """Tell whether another player is this one, who may have been given a name since.

        Names that differ only in case are the same.
        """
        if (self.kind, self.program) != (other.kind, other.program):
            return False
        return not self.is_person or self.name.casefold() in ("", other.name.casefold())

    def close(self) -> None:
        """Release what the player holds, once it will be asked for no more moves."""


class Person(Player):
    """A person at this keyboard."""

    is_here = True


class Remote(Player):
    """A person on another machine, whose moves arrive over the network."""


class StandIn(Person):
    """A person in a program's seat of a saved game, since no file starts a program."""

    def __init__(self, program: str) -> None:
        super().__init__()
        self.program = program


class Computer(Player, ABC):
    """A player that chooses its own moves: a level of the engine, or another program."""

    @abstractmethod
    def choose(self, turn: Turn, stop: threading.Event) -> str:
        """Return a legal move, or raise a Refusal that says what went wrong.

        This may run on the worker's thread, and should return soon after `stop` is set.
        """


class Level(Computer):
    """The engine, playing at one of LEVELS."""

    def __init__(self, level: str) -> None:
        super().__init__()
        self.kind = level

    @property
    def label(self) -> str:
        return self.kind

    def choose(self, turn: Turn, stop: threading.Event) -> str:
        from random import Random

        from .engine import Clock

        engine, node, clock = turn.engine(turn.rules), turn.node, Clock(turn.seconds, stop.is_set)
        move = engine.choose(self.kind, node.position, clock, Random(turn.seed), node.repeats)
        return format_move(turn.rules, move)


Players = tuple[Player, Player]


def seated(player: Player, opponent: Player, side: int) -> Players:
    """Order two players so that `player` has this side."""
    return (opponent, player) if side else (player, opponent)


def without_stand_ins(players: Players) -> Players:
    """Replace each StandIn by an ordinary person, so that the save stops naming the program."""
    first, second = (Person() if isinstance(each, StandIn) else each for each in players)
    return first, second


def with_names(players: Players, names: Sequence[str]) -> Players:
    """Name the people at this keyboard.

    Two names go to the two sides in order. One name alone goes to the first person.
    """
    people = [side for side, player in enumerate(players) if player.is_here]
    sides = [0, 1] if len(names) > 1 else people
    named = list(players)
    for side, name in zip(sides, names, strict=False):
        if side in people:
            named[side] = Person(name)
    return named[0], named[1]


def renamed(players: Players, before: Players, after: Players) -> Players:
    """Return `players` with corrected names, seat by seat.

    If Ann in `before` is Anne in `after`, then Ann in that seat of `players` becomes Anne too.
    """
    first, second = (
        new if new is not old and player.is_person and player.may_be(old) else player
        for player, old, new in zip(players, before, after, strict=True)
    )
    return first, second


def swaps_a_name(before: Players, after: Players) -> bool:
    """Tell whether a name changes seats, as Ann does from (Ann, Ben) to (Cy, Ann)."""
    pairs = zip(before, after[::-1], strict=True)
    return any(old.name and old.name.casefold() == new.name.casefold() for old, new in pairs)


def parse_player(word: str) -> Player:
    """Return the person or level that a word names.

    It is never a program, so the word may come from a file or a paste.
    """
    if word.startswith(PREFIX):
        raise Refusal("only an argument such as --p2 starts a program")
    if word.lower() not in KINDS:
        raise Refusal(f"a player is one of {', '.join(KINDS)}")
    return Person() if word.lower() == HUMAN else Level(word.lower())


def parse_names(text: str) -> list[str]:
    names = [parse_name(part) for part in text.split(",")]
    if len(names) > 2 or not any(names):
        raise Refusal("names are one or two, with a comma between: Ann,Ben")
    if len(names) == 2 and names[0].casefold() == names[1].casefold():
        raise Refusal("the two names must differ")
    return names


def parse_name(text: str) -> str:
    """Tidy the spaces and accents of a name, and refuse one that cannot be shown."""
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in text.rstrip(", "))
    words = unicodedata.normalize("NFC", spaced).split(" ")
    name = " ".join(word for word in words if word)
    if any(c != printable(c) and not _is_undecoded_byte(c) for c in name):
        raise Refusal("a name cannot hold control characters")
    if len(name) > MAX_NAME:
        raise Refusal(f"a name has at most {MAX_NAME} characters")
    return name


def _is_undecoded_byte(character: str) -> bool:
    """Tell whether this stands for a byte that was not UTF-8, and must go back into its file."""
    return "\udc80" <= character <= "\udcff"
