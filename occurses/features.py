"""The one table of features. Each is loaded when one of its rows is first used.

A row names its function as "module:function". Whatever else a feature has, from its other commands
to its sentences, stands in its own folder.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from .rules import Refusal
from .session.commands import OPPONENTS, Command, MenuEntry
from .session.core import Session
from .session.events import Events


def load(where: str) -> Any:
    module, _, name = where.partition(":")
    try:
        return getattr(import_module(f"{__package__}.{module}"), name)
    except ModuleNotFoundError as error:
        raise Refusal(f"this copy of occurses lacks {error.name}") from None


def _later(where: str) -> Callable[..., Events]:
    return lambda *arguments: load(where)(*arguments)


def _may_go_elsewhere(session: Session) -> bool:
    return session.mode.has_board and not session.play.is_shared


def _why_no_study(session: Session) -> str:
    unfair = session.play.is_shared and not session.play.game.outcome
    return "the computer gives no help until this game is over" if unfair else ""


def _why_no_hint(session: Session) -> str:
    return "the game is over" if session.mode.game.outcome else _why_no_study(session)


# Each function takes the session, and then the command's arguments.
COMMANDS = [
    Command(
        "learn [LESSON]",
        "six short lessons",
        _later("puzzles.mode:learn"),
        menu=[MenuEntry("Learn in six lessons")],
        when=_may_go_elsewhere,
    ),
    Command(
        "puzzle [GRADE]",
        "solve one: easy, medium, hard or daily",
        _later("puzzles.mode:solve"),
        keys="p",
        menu=[MenuEntry("Puzzle")],
        when=_may_go_elsewhere,
    ),
    Command(
        "review",
        "study the game: its mistakes, and any side line",
        _later("study.mode:review"),
        keys="v",
        label="review",
        aliases="study",
        menu=[MenuEntry("Study this game")],
        when=lambda session: not session.mode.is_replay,
        hindrance=_why_no_study,
    ),
    Command(
        "hint",
        "the best move, and why",
        _later("coach.hints:hint"),
        keys="h",
        label="hint",
        when=lambda session: session.mode.has_board,
        hindrance=_why_no_hint,
    ),
    Command(
        "all",
        "the value of every move",
        _later("coach.hints:rate_all"),
        keys="a",
        menu=[MenuEntry("Show which moves win")],
        when=lambda session: session.mode.has_board,
        hindrance=_why_no_hint,
    ),
    Command(
        "games",
        "the list of saved games",
        _later("library.mode:browse"),
        menu=[MenuEntry("Saved games")],
        when=_may_go_elsewhere,
    ),
    Command(
        "host [ADDRESS:PORT]",
        "invite a friend on another machine",
        _later("network.mode:invite"),
        menu=[MenuEntry("A friend on another machine", submenu=OPPONENTS)],
        when=_may_go_elsewhere,
    ),
]
