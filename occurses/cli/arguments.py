"""Every argument and subcommand, and their parsing into Options."""

import argparse
from collections.abc import Callable
from itertools import pairwise
from typing import NoReturn

from .. import __version__
from ..players import KINDS, PREFIX, Player, parse_names, parse_player
from ..rules import GAME_NAMES, GAMES, SIDES, Refusal
from ..rules.notation import parse_number, parse_size
from ..session.context import parse_seconds
from ..session.phrases import sentence
from . import subcommands
from .options import DEFAULT_ARENA_GAMES, Options, UsageError

Subcommand = Callable[[Options], int]  # It returns the exit status.

WHO = f"{', '.join(KINDS)} or {PREFIX}COMMAND"
POSITION_HELP = "start from a board, or from moves with commas between them"
NO_PROGRESS = "no progress is read or kept"
EXAMPLES = """\
examples:
  occurses --names Ann,Ben           two people at one keyboard
  occurses --p2 easy                 play Order against the computer
  occurses --match --p2 hard         two rounds, with the roles swapped
  occurses --game mnk --size 7,6,4   four in a row on 7x6
  occurses --resume                  continue the last unfinished game
  occurses --again                   a new game, set up like the last one
  occurses --spoken                  the whole game in words
  occurses --plain                   moves in and boards out, for scripts
"""


class Parser(argparse.ArgumentParser):
    """A parser that raises UsageError, and leaves the defaults to Options."""

    def __init__(self, prog: str, description: str, **_from_argparse: object) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def parse_arguments(words: list[str]) -> tuple[Subcommand, Options]:
    """Return the function that the arguments ask for, and the options to call it with."""
    is_solve = words[:1] == ["solve"]
    words = [
        escape_leading_dash(word) if is_solve or previous == "--position" else word
        for previous, word in pairwise(["", *words])
    ]
    namespace, others = _build_parser().parse_known_args(words)
    values = vars(namespace)
    if is_solve and not any(word.startswith("-") for word in others):
        values["boards"] = values.get("boards", []) + others  # An option stood between boards.
    elif others:
        raise UsageError(f"unrecognized arguments: {' '.join(others)}")
    name = values.pop("subcommand")
    if name and name != words[0]:
        raise UsageError(f"{name} must come before the options")
    return values.pop("run"), Options(**values)


def escape_leading_dash(word: str) -> str:
    """Put a space before a board such as -X-/---/---, which argparse would take for an option."""
    is_board = word.startswith("-") and "/" in word and "=" not in word
    return f" {word}" if is_board else word


def _build_parser() -> Parser:
    parser = Parser(
        "occurses", "Order and Chaos in a terminal, with tic-tac-toe and its relatives."
    )
    parser.epilog = EXAMPLES
    parser.set_defaults(run=subcommands.play)
    parser.add_argument("--version", action="version", version=f"occurses {__version__}")
    _add_game(parser)
    for side in SIDES:
        parser.add_argument(f"--{side}", type=_argument_type(_player), metavar="WHO", help=WHO)
    _add_names_and_save(parser, "NAME,NAME", "the two people, first mover first")
    _add_start(parser, "open the last unfinished game")
    parser.add_argument("--again", action="store_true", help="a new game, set up like the last one")
    _add_seed(parser, f"repeat the computer's choices and the puzzles; {NO_PROGRESS}")
    _add_session(parser)
    _add_subcommands(parser)
    return parser


def _add_subcommands(parser: Parser) -> None:
    subparsers = parser.add_subparsers(
        title="other commands, each with its own --help",
        dest="subcommand",
        metavar="COMMAND",
        prog=parser.prog,
    )
    parser.set_defaults(subcommand=None)

    def add(run: Subcommand, meaning: str) -> Parser:
        subparser = subparsers.add_parser(run.__name__, help=meaning, description=sentence(meaning))
        subparser.set_defaults(run=run)
        return subparser

    learn = add(subcommands.learn, "eight short lessons, to be solved on the board")
    _add_session(learn)

    puzzle = add(subcommands.puzzle, "the puzzle of the day, then more")
    puzzle.add_argument(
        "kind",
        nargs="*",
        default=(),
        metavar="KIND",
        help="a grade (easy, medium, hard), a side (order, chaos) and a tactic (open four, double "
        "threat, poisoned block, block a four), in any mix; or daily; or missed, for those due",
    )
    _add_seed(puzzle, f"give the same puzzles each time; {NO_PROGRESS}")
    _add_session(puzzle)

    add(subcommands.games, "list the automatic saves, newest first")
    add(subcommands.stats, "count each person's wins, draws and losses against each opponent")

    review = add(subcommands.review, "study a saved game: where it turned, and why")
    _add_game(review)
    source = review.add_mutually_exclusive_group(required=True)
    source.add_argument("load", nargs="?", metavar="FILE", help="a saved game, or a file of moves")
    source.add_argument("--position", metavar="TEXT", help=POSITION_HELP)
    _add_session(review)

    host = add(subcommands.host, "invite a friend on another machine; nothing is encrypted")
    host.add_argument(
        "--listen", metavar="ADDRESS:PORT", help="default: every address, and a free port"
    )
    _add_game(host)
    _add_names_and_save(host, "NAME", "your name")
    _add_start(host, "open the last unfinished game on two machines")
    _add_session(host)

    join = add(subcommands.join, "take the seat that a host has offered")
    join.add_argument("invitation", metavar="INVITATION", help="as the host shows it")
    _add_names_and_save(join, "NAME", "your name")
    _add_session(join)

    arena = add(subcommands.arena, "play two programs or levels against each other")
    for side in SIDES:
        arena.add_argument(
            side, type=_argument_type(_player), metavar="WHO", help=f"a level or {PREFIX}COMMAND"
        )
    arena.add_argument(
        "--games",
        type=_argument_type(_number_of_games),
        metavar="N",
        help=f"how many (default {DEFAULT_ARENA_GAMES})",
    )
    _add_game(arena)
    _add_time(arena)
    _add_seed(arena, "repeat the computer's choices")
    arena.add_argument("--save", metavar="FOLDER", help="keep each game there, with its remarks")

    solve = add(subcommands.solve, "print a board's proven result, or unknown, and its best move")
    solve.add_argument(
        "boards", nargs="*", metavar="BOARD", help="rows joined by /; default: standard input"
    )
    solve.add_argument("--json", action="store_true", help="with the distance and line, as JSON")
    _add_game(solve)
    _add_time(solve)

    prove = add(subcommands.prove, "check that expert's strategy as Order beats every defence")
    _add_game(prove)

    count = add(subcommands.count, "count the positions and games of a small game")
    _add_game(count)


def _add_game(parser: Parser) -> None:
    variants = {name: list(dict(game.variants)) for name, game in GAMES.items() if game.variants}
    all_rules = [rule for rules in variants.values() for rule in rules]
    rules_help = "; ".join(f"{name}: {', '.join(rules)}" for name, rules in variants.items())
    parser.add_argument("--game", choices=GAME_NAMES, metavar="GAME", help=", ".join(GAME_NAMES))
    parser.add_argument("--rule", choices=all_rules, metavar="RULE", help=rules_help)
    parser.add_argument(
        "--size", type=_argument_type(parse_size), metavar="M,N,K", help="columns, rows and line"
    )


def _add_time(parser: Parser) -> None:
    parser.add_argument(
        "--time",
        type=_argument_type(parse_seconds),
        metavar="SECONDS",
        help="the most that the computer spends on a position (default 1)",
    )


def _add_seed(parser: Parser, meaning: str) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help=meaning)


def _add_session(parser: Parser) -> None:
    """Add the arguments of every command that opens a session."""
    _add_time(parser)
    for flag, meaning in (
        ("--plain", "plain mode: lines of text, for scripts"),
        ("--spoken", "sentences only, for a screen reader"),
        ("--commands", "the same sentences, with plain mode's rows of marks"),
        ("--ascii", "draw with ASCII only"),
        ("--vi", "move the cursor with h, j, k and l too"),
    ):
        parser.add_argument(flag, action="store_true", help=meaning)


def _add_names_and_save(parser: Parser, names_form: str, names_help: str) -> None:
    parser.add_argument(
        "--names", type=_argument_type(parse_names), metavar=names_form, help=names_help
    )
    parser.add_argument("--save", metavar="FILE", help="write the game to FILE after every move")


def _add_start(parser: Parser, resume_help: str) -> None:
    parser.add_argument("--match", action="store_true", help="two rounds, with the roles swapped")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--load", metavar="FILE", help="open a saved game")
    source.add_argument("--resume", action="store_true", help=resume_help)
    source.add_argument("--position", metavar="TEXT", help=POSITION_HELP)


def _argument_type(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Make a `type` for argparse that shows the message of a Refusal from `parse`."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    return convert


def _player(text: str) -> Player:
    """Parse a WHO. This is the only place where a program gets a seat."""
    if text.startswith(PREFIX):
        from ..bots.program import Program

        return Program(text.removeprefix(PREFIX))
    if text not in KINDS:
        raise Refusal(f"a player is {WHO}")
    return parse_player(text)


def _number_of_games(text: str) -> int:
    games = parse_number(text)
    if not games:
        raise Refusal("a number of games is 1 or more")
    return games
