"""The command line's grammar and help."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from . import __version__
from .options import Options, UsageError
from .record import PLAYERS
from .rules import GAMES, SIDES, Refusal
from .rules.notation import parse_size
from .session.core import parse_seconds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

DESCRIPTIONS = {
    "play": "Order and Chaos in a terminal, with tic-tac-toe and its relatives.",
    "solve": "Print each board's proven result, or unknown, and the best move.",
    "prove": "Check that the strategy which expert plays as Order beats every defence.",
    "count": "Count the positions and games of a small game.",
    "review": "Step through a saved game and see where it turned.",
    "puzzle": "Solve Order and Chaos puzzles, starting with the puzzle of the day.",
}
EXAMPLES = """\
examples:
  occurses                           two people at one keyboard
  occurses --p2 easy                 play Order against the computer
  occurses --match --p2 hard         two rounds, with the roles swapped
  occurses --game mnk --size 7,6,4   four in a row on 7x6
  occurses --resume                  continue the last unfinished game
  occurses --plain --commands        the whole game in words
  echo 1 2 X | occurses              the line protocol

other commands, each with its own --help:
  occurses puzzle                    the puzzle of the day, then more
  occurses review FILE               find a saved game's mistakes
  occurses solve BOARD               the proven result and the best move
  occurses prove                     check that Order wins
  occurses count --game tictactoe    count positions and games
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def _checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    def convert(text: str) -> object:
        try:
            return parse(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return convert


def _parser(command: str) -> _Parser:
    playing = command == "play"
    parser = _Parser(
        prog="occurses" if playing else f"occurses {command}",
        description=DESCRIPTIONS[command],
        epilog=EXAMPLES if playing else None,
        # With a width given, argparse need not import shutil, which would delay the first frame.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"occurses {__version__}")
    if command != "puzzle":
        rules = [
            f"{name}: {', '.join(dict(g.variants))}" for name, g in GAMES.items() if g.variants
        ]
        add("--game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
        known = [rule for game in GAMES.values() for rule, _ in game.variants]
        add("--rule", choices=known, metavar="RULE", help="; ".join(rules))
        add("--size", type=_checked(parse_size), metavar="M,N,K", help="columns, rows and line")
    if command not in ("prove", "count"):
        thinking = "the most that the computer spends on a position (default 1)"
        add("--time", type=_checked(parse_seconds), metavar="SECONDS", help=thinking)
    if command in ("play", "puzzle"):
        add("--seed", type=int, metavar="N", help="repeat the computer's choices")
        add("--commands", action="store_true", help="plain mode in words, for a screen reader")
    if command in ("play", "puzzle", "review"):
        add("--plain", action="store_true", help="lines of text, not a full screen")
        add("--ascii", action="store_true", help="draw with ASCII only")
    if playing:
        for side in SIDES:
            add(f"--{side}", choices=PLAYERS, metavar="WHO", help=", ".join(PLAYERS))
        add("--match", action="store_true", help="two rounds, with the roles swapped")
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--load", metavar="FILE", help="open a saved game")
        source.add_argument("--resume", action="store_true", help="open the last unfinished game")
        add("--save", metavar="FILE", help="write the game to FILE after every move")
    if command == "review":
        add("load", metavar="FILE", help="a saved game, or a list of moves")
    if command == "solve":
        add("boards", nargs="*", metavar="BOARD", help="rows joined by /; default: standard input")
    return parser


def parse_arguments(arguments: list[str]) -> Options:
    options = Options()
    if arguments[0] in DESCRIPTIONS:
        options.command, *arguments = arguments
    parser = _parser(options.command)
    if options.command != "solve":
        return parser.parse_args(arguments, options)
    # A tic-tac-toe board may start with "-", and must not pass for an option.
    arguments = [f" {word}" if word[:1] == "-" and "/" in word else word for word in arguments]
    parser.parse_intermixed_args(arguments, options)
    boards: list[str] = []
    for word in options.boards:
        boards.append(f"{boards.pop()} {word}" if boards and word in SIDES else word)
    options.boards = boards
    return options
