"""The one table of features. Each is loaded when one of its rows is first used.

A row names its function as "module:function". Whatever else a feature has, from its other commands
to its sentences, stands in its own folder.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from .players import Player
from .rules import Refusal
from .session.commands import OPPONENTS, Command
from .session.core import Session


def later(where: str) -> Callable[..., Any]:
    """The function, to be loaded when it is called."""
    module, _, name = where.partition(":")

    def call(*arguments: object) -> object:
        try:
            loaded = import_module(f"{__package__}.{module}")
        except ModuleNotFoundError as error:
            raise Refusal(f"this copy of occurses lacks {error.name}") from None
        return getattr(loaded, name)(*arguments)

    return call


def _may_go_elsewhere(session: Session) -> bool:
    return session.mode.has_board and not any(mode.is_shared for mode in session.modes)


def _why_no_study(session: Session) -> str:
    unfair = session.play.is_shared and not session.play.game.outcome
    return "the computer gives no help until this game is over" if unfair else ""


def _why_no_hint(session: Session) -> str:
    return "the game is over" if session.mode.game.outcome else _why_no_study(session)


# Each function takes the session, and then the command's arguments.
COMMANDS = [
    Command(
        "learn [LESSON]",
        "eight short lessons",
        later("puzzles.lessons:learn"),
        menu="Learn in eight lessons",
        when=_may_go_elsewhere,
    ),
    Command(
        "puzzle [GRADE]",
        "solve one: easy, medium, hard or daily",
        later("puzzles.ladder:solve"),
        keys="p",
        menu="Puzzle",
        when=_may_go_elsewhere,
    ),
    Command(
        "study",
        "go over the game: its mistakes, and any side line",
        later("study.mode:study"),
        keys="v",
        label="study",
        aliases="review",
        menu="Study this game",
        when=lambda session: not session.mode.is_replay,
        hindrance=_why_no_study,
        is_reversible=True,
    ),
    Command(
        "hint",
        "the best move, and why",
        later("coach.hints:hint"),
        keys="h",
        label="hint",
        when=lambda session: session.mode.has_board,
        hindrance=_why_no_hint,
        is_reversible=True,
    ),
    Command(
        "all",
        "the value of every move",
        later("coach.hints:rate_all"),
        keys="a",
        menu="Show which moves win",
        when=lambda session: session.mode.has_board,
        hindrance=_why_no_hint,
        is_reversible=True,
    ),
    Command("note [TEXT]", "comment on the move on show, or erase that", later("study.notes:note")),
    Command("board", "say how the game stands", later("coach.readout:board")),
    Command("moves", "say the moves so far", later("coach.readout:moves")),
    Command("row NUMBER", "say one row", later("coach.readout:row")),
    Command("column NUMBER", "say one column", later("coach.readout:column")),
    Command("lines", "say the lines that are nearest to complete", later("coach.readout:lines")),
    Command(
        "games",
        "the list of saved games",
        later("library.mode:browse"),
        menu="Saved games",
        when=_may_go_elsewhere,
    ),
    Command(
        "host [ADDRESS:PORT]",
        "invite a friend on another machine",
        later("network.opening:invite"),
        menu="A friend on another machine",
        submenu=OPPONENTS,
        when=_may_go_elsewhere,
    ),
]

# The folder and the description of each. Its function in subcommands.py there takes a Parser.
SUBCOMMANDS = {
    "learn": ("puzzles", "eight short lessons, to be solved on the board"),
    "puzzle": ("puzzles", "the puzzle of the day, then more"),
    "games": ("library", "list the automatic saves, newest first"),
    "review": ("study", "study a saved game: where it turned, and why"),
    "host": ("network", "invite a friend on another machine; nothing is encrypted"),
    "join": ("network", "take the seat that a host has offered"),
    "arena": ("bots", "play two programs or levels against each other"),
    "solve": ("proofs", "print a board's proven result, or unknown, and its best move"),
    "prove": ("proofs", "check that expert's strategy as Order beats every defence"),
    "count": ("proofs", "count the positions and games of a small game"),
}

program: Callable[[str], Player] = later("bots.program:Program")  # the player for a command line
