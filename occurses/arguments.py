"""The command line's grammar and help."""

import argparse
from collections.abc import Callable, Sequence
from typing import NoReturn

from . import __version__
from .bots.program import Program
from .network.meeting import EVERY_ADDRESS, Address, parse_address, parse_invitation
from .players import KINDS, PREFIX, Player, parse_names, seat
from .rules import GAMES, SIDES, Choice, Refusal, Size
from .rules.notation import is_number, parse_size
from .session.context import DEFAULT_SECONDS, parse_seconds

DESCRIPTIONS = {
    "play": "Order and Chaos in a terminal, with tic-tac-toe and its relatives.",
    "learn": "Six short lessons, to be solved on the board.",
    "puzzle": "Solve Order and Chaos puzzles, starting with the puzzle of the day.",
    "games": "List the games that were saved automatically, newest first.",
    "review": "Study a saved game: where it turned, and why.",
    "host": "Invite a friend on another machine. Nothing is encrypted.",
    "join": "Take the seat that a host has offered.",
    "arena": "Play two programs or levels against each other.",
    "solve": "Print each board's proven result, or unknown, and the best move.",
    "prove": "Check that the strategy which expert plays as Order beats every defence.",
    "count": "Count the positions and games of a small game.",
}
EXAMPLES = """\
examples:
  occurses --names Ann,Ben           two people at one keyboard
  occurses --p2 easy                 play Order against the computer
  occurses --match --p2 hard         two rounds, with the roles swapped
  occurses --game mnk --size 7,6,4   four in a row on 7x6
  occurses --resume                  continue the last unfinished game
  occurses --plain --commands        the whole game in words
  echo "1 2 X" | occurses            the line protocol

other commands, each with its own --help:
  occurses learn                     six short lessons
  occurses puzzle                    the puzzle of the day, then more
  occurses games                     list the saved games
  occurses review FILE               study a saved game
  occurses host, occurses join       play a friend on another machine
  occurses arena WHO WHO             play programs or levels against each other
  occurses solve BOARD               the proven result and the best move
  occurses prove                     check that Order wins
  occurses count --game tictactoe    count positions and games
"""
WHO = f"{', '.join(KINDS)} or {PREFIX}COMMAND"


class UsageError(Exception):
    """Wrong arguments."""


class Options:
    """What the command line asked for, and the defaults."""

    command = "play"
    game: str | None = None
    rule: str | None = None
    size: Size | None = None
    p1: Player | None = None
    p2: Player | None = None
    names: Sequence[str] = ()
    time = DEFAULT_SECONDS
    seed: int | None = None
    match = plain = commands = ascii = resume = json = False
    load: str | None = None
    position: str | None = None
    save: str | None = None
    boards: Sequence[str] = ()
    games = 20
    listen: Address = parse_address(EVERY_ADDRESS)
    invitation: tuple[Address, str]

    @property
    def choice(self) -> Choice:
        return self.game, self.rule, self.size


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


def _player(text: str) -> Player:
    """The only place where a program gets a seat."""
    if text.startswith(PREFIX):
        return Program(text.removeprefix(PREFIX))
    if text not in KINDS:
        raise Refusal(f"a player is {WHO}")
    return seat(text)


def _count(text: str) -> int:
    if not (is_number(text) and len(text) < 10 and int(text)):
        raise Refusal("a number of games is 1 or more")
    return int(text)


def _parser(command: str) -> _Parser:
    parser = _Parser(
        prog="occurses" if command == "play" else f"occurses {command}",
        description=DESCRIPTIONS[command],
        epilog=EXAMPLES if command == "play" else None,
        # With a width given, argparse need not import shutil, which would delay the first frame.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"occurses {__version__}")
    if command not in ("puzzle", "learn", "games", "join"):
        rules = [
            f"{name}: {', '.join(dict(g.variants))}" for name, g in GAMES.items() if g.variants
        ]
        add("--game", choices=GAMES, metavar="GAME", help=", ".join(GAMES))
        known = [rule for game in GAMES.values() for rule, _ in game.variants]
        add("--rule", choices=known, metavar="RULE", help="; ".join(rules))
        add("--size", type=_checked(parse_size), metavar="M,N,K", help="columns, rows and line")
    if command not in ("prove", "count", "games"):
        thinking = "the most that the computer spends on a position (default 1)"
        add("--time", type=_checked(parse_seconds), metavar="SECONDS", help=thinking)
    if command in ("play", "puzzle", "arena"):
        add("--seed", type=int, metavar="N", help="repeat the computer's choices")
    if command in ("play", "puzzle", "learn", "review", "host", "join"):
        add("--plain", action="store_true", help="lines of text, not a full screen")
        add("--commands", action="store_true", help="plain mode in words, for a screen reader")
        add("--ascii", action="store_true", help="draw with ASCII only")
    if command in ("play", "host", "join"):
        named = "the two people, first mover first" if command == "play" else "your name"
        add("--names", type=_checked(parse_names), metavar="NAME,NAME", help=named)
        add("--save", metavar="FILE", help="write the game to FILE after every move")
    starting = "start from a board, or from moves with commas between them"
    if command in ("play", "host"):
        add("--match", action="store_true", help="two rounds, with the roles swapped")
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--load", metavar="FILE", help="open a saved game")
        source.add_argument("--resume", action="store_true", help="open the last unfinished game")
        source.add_argument("--position", metavar="TEXT", help=starting)
    match command:
        case "play":
            for side in SIDES:
                add(f"--{side}", type=_checked(_player), metavar="WHO", help=WHO)
        case "review":
            source = parser.add_mutually_exclusive_group(required=True)
            source.add_argument("load", nargs="?", metavar="FILE", help="a saved game, or moves")
            source.add_argument("--position", metavar="TEXT", help=starting)
        case "solve":
            add("--json", action="store_true", help="with the distance and the line, as JSON")
            add(
                "boards",
                nargs="*",
                metavar="BOARD",
                help="rows joined by /; default: standard input",
            )
        case "host":
            where = "default: every address, and a free port"
            add("--listen", type=_checked(parse_address), metavar="ADDRESS:PORT", help=where)
        case "join":
            add("invitation", type=_checked(parse_invitation), metavar="INVITATION")
        case "arena":
            for side in SIDES:
                add(side, type=_checked(_player), metavar="WHO", help=f"a level or {PREFIX}COMMAND")
            add("--games", type=_checked(_count), metavar="N", help="how many (default 20)")
    return parser


def parse_arguments(arguments: list[str]) -> Options:
    options = Options()
    if not arguments:
        return options
    if arguments[0] in DESCRIPTIONS:
        options.command, *arguments = arguments
    parser = _parser(options.command)
    # A tic-tac-toe board may start with "-", and must not pass for an option.
    arguments = [
        f" {word}"
        if word[:1] == "-"
        and "/" in word
        and "=" not in word
        and (options.command == "solve" or before == "--position")
        else word
        for before, word in zip(["", *arguments], arguments, strict=False)
    ]
    if options.command != "solve":
        return parser.parse_args(arguments, options)
    parser.parse_intermixed_args(arguments, options)
    boards: list[str] = []
    for word in options.boards:
        boards.append(f"{boards.pop()} {word}" if boards and word in SIDES else word)
    options.boards = boards
    return options
