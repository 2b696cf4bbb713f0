"""The arguments that the subcommands share. Each subcommand adds those that it takes."""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NoReturn

from . import __version__, features
from .options import Options, UsageError
from .players import KINDS, PREFIX, Player, parse_names, seat
from .rules import GAMES, SIDES, Refusal
from .rules.notation import parse_size
from .session.context import parse_seconds

WHO = f"{', '.join(KINDS)} or {PREFIX}COMMAND"
POSITION_HELP = "start from a board, or from moves with commas between them"
DESCRIPTION = "Order and Chaos in a terminal, with tic-tac-toe and its relatives."
EXAMPLES = """\
examples:
  occurses --names Ann,Ben           two people at one keyboard
  occurses --p2 easy                 play Order against the computer
  occurses --match --p2 hard         two rounds, with the roles swapped
  occurses --game mnk --size 7,6,4   four in a row on 7x6
  occurses --resume                  continue the last unfinished game
  occurses --spoken                  the whole game in words
  echo "1 2 X" | occurses            the line protocol

other commands, each with its own --help:
"""


def checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    """An argument's type, from a function that refuses a wrong one."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return convert


def shielded(word: str) -> str:
    """A tic-tac-toe board may start with "-", and must not pass for an option."""
    return f" {word}" if word[:1] == "-" and "/" in word and "=" not in word else word


class Parsed(Options, argparse.Namespace):
    """With whatever else a subcommand takes."""


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str, words: list[str], epilog: str = "") -> None:
        # With a width given, argparse need not import shutil, which would delay the first frame.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=79)
        super().__init__(
            name, None, description, epilog, formatter_class=layout, allow_abbrev=False
        )
        self.add_argument("--version", action="version", version=f"occurses {__version__}")
        self.words = words

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)

    def parse(self) -> Parsed:
        pairs = pairwise(["", *self.words])
        words = [shielded(word) if flag == "--position" else word for flag, word in pairs]
        return self.parse_args(words, Parsed())

    def add_game(self) -> None:
        add, variants = self.add_argument, {name: dict(g.variants) for name, g in GAMES.items()}
        listed = [f"{name}: {', '.join(rules)}" for name, rules in variants.items() if rules]
        known = [rule for rules in variants.values() for rule in rules]
        add("--game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
        add("--rule", choices=known, metavar="RULE", help="; ".join(listed))
        add("--size", type=checked(parse_size), metavar="M,N,K", help="columns, rows and line")

    def add_time(self) -> None:
        meaning = "the most that the computer spends on a position (default 1)"
        self.add_argument("--time", type=checked(parse_seconds), metavar="SECONDS", help=meaning)

    def add_seed(self) -> None:
        self.add_argument("--seed", type=int, metavar="N", help="repeat the computer's choices")

    def add_player(self, name: str, meaning: str = WHO) -> None:
        self.add_argument(name, type=checked(_player), metavar="WHO", help=meaning)

    def add_session(self) -> None:
        """For whatever opens the screen or plain mode."""
        self.add_time()
        add = partial(self.add_argument, action="store_true")
        add("--plain", help="lines of text, not a full screen")
        add("--spoken", help="sentences only, for a screen reader")
        add("--commands", help="the same sentences, with plain mode's rows of marks")
        add("--ascii", help="draw with ASCII only")

    def add_record(self, whose_names: str) -> None:
        add = self.add_argument
        add("--names", type=checked(parse_names), metavar="NAME,NAME", help=whose_names)
        add("--save", metavar="FILE", help="write the game to FILE after every move")

    def add_start(self) -> None:
        self.add_argument("--match", action="store_true", help="two rounds, with the roles swapped")
        add = self.add_mutually_exclusive_group().add_argument
        add("--load", metavar="FILE", help="open a saved game")
        add("--resume", action="store_true", help="open the last unfinished game")
        add("--position", metavar="TEXT", help=POSITION_HELP)


def _player(text: str) -> Player:
    """The only place where a program gets a seat."""
    if text.startswith(PREFIX):
        return features.program(text.removeprefix(PREFIX))
    if text not in KINDS:
        raise Refusal(f"a player is {WHO}")
    return seat(text)


def play_options(words: list[str]) -> Options:
    others = [f"  occurses {name:8}{row[1]}\n" for name, row in features.SUBCOMMANDS.items()]
    parser = Parser("occurses", DESCRIPTION, words, EXAMPLES + "".join(others))
    parser.add_game()
    for side in SIDES:
        parser.add_player(f"--{side}")
    parser.add_record("the two people, first mover first")
    parser.add_start()
    parser.add_seed()
    parser.add_session()
    return parser.parse()
