"""This is the table of the word commands that lead into a feature.

They are declared here because they must be on offer before the feature is loaded. Each imports its
feature when it first runs. A feature's other commands are declared in its own folder.
"""

from ..session.commands import OPPONENTS, Commands
from ..session.core import Session
from ..session.events import Events
from ..session.today import Today

COMMANDS = Commands[Session]()
LEARN = "Learn in eight lessons"


def read_today() -> Today:
    """Look at the player's training, for the first board."""
    from ..puzzles import today

    return today.read_today()


def _has_board(session: Session) -> bool:
    return session.mode.has_board


def _may_go_elsewhere(session: Session) -> bool:
    return session.mode.has_board and not session.is_shared


def _why_no_study(session: Session) -> str:
    if session.play.is_shared and not session.play.game.outcome:
        return "the computer gives no help until this game is over"
    return ""


def _why_no_hint(session: Session) -> str:
    return "the game is over" if session.mode.game.outcome else _why_no_study(session)


def _is_welcoming(session: Session) -> bool:
    return session.mode is session.home and session.home.is_welcoming


@COMMANDS.add("learn [LESSON]", "eight short lessons", menu=LEARN, when=_may_go_elsewhere)
@COMMANDS.add("learn [LESSON]", "eight short lessons", keys="l", menu=LEARN, when=_is_welcoming)
def _learn(session: Session, number: str = "") -> Events:
    from ..puzzles.lessons import Lessons

    return session.push_over_game(Lessons(session, number))


@COMMANDS.add(
    "puzzle [GRADE]",
    "solve one: easy, medium, hard, daily or missed",
    keys="p",
    menu="Puzzle",
    when=_may_go_elsewhere,
)
def _puzzle(session: Session, kind: str = "") -> Events:
    from ..puzzles.ladder import Puzzles

    if kind == "missed":
        return _missed(session)
    return session.push_over_game(Puzzles(session, kind))


@COMMANDS.add(
    "missed",
    "the missed puzzles and mistakes that are due",
    keys="y",
    when=lambda session: _is_welcoming(session) and session.home.has_missed_puzzles_due,
)
def _missed(session: Session) -> Events:
    from ..puzzles.missed import open_missed

    return open_missed(session)


@COMMANDS.add(
    "study",
    "go over the game: its mistakes, and any side line",
    keys="v",
    label="study",
    aliases="review",
    menu="Study this game",
    when=lambda session: not session.mode.is_replay,
    refusal_reason=_why_no_study,
)
def _study(session: Session) -> Events:
    from ..study.mode import Study

    return session.push(Study(session, session.mode.record))


@COMMANDS.add(
    "hint",
    "the best move, and what it does",
    keys="h",
    label="hint",
    when=_has_board,
    refusal_reason=_why_no_hint,
)
def _hint(session: Session) -> Events:
    from ..coach.hints import Hint

    return Hint(session).show()


@COMMANDS.add(
    "why",
    "walk through the best play from here",
    keys="w",
    label="why",
    when=_has_board,
    refusal_reason=_why_no_hint,
)
def _why(session: Session) -> Events:
    from ..coach.hints import ExplainedHint

    return ExplainedHint(session).show()


@COMMANDS.add(
    "all",
    "the value of every move",
    keys="a",
    menu="Show which moves win",
    when=_has_board,
    refusal_reason=_why_no_hint,
)
def _all(session: Session) -> Events:
    from ..coach.values import AllMoves

    overlay = AllMoves(session)
    return session.show_overlay(overlay) + overlay.read_out()


@COMMANDS.add("note [TEXT]", "comment on the move on show, or erase that")
def _note(session: Session, text: str = "") -> Events:
    from ..study import notes

    return notes.note(session, text)


@COMMANDS.add("board", "say how the game stands")
def _board(session: Session) -> Events:
    from ..coach import readout

    return readout.board(session)


@COMMANDS.add("moves", "say the moves so far")
def _moves(session: Session) -> Events:
    from ..coach import readout

    return readout.moves(session)


@COMMANDS.add("row NUMBER", "say one row")
def _row(session: Session, number: str) -> Events:
    from ..coach import readout

    return readout.row(session, number)


@COMMANDS.add("column NUMBER", "say one column")
def _column(session: Session, number: str) -> Events:
    from ..coach import readout

    return readout.column(session, number)


@COMMANDS.add("square SQUARE", "say what one square holds")
def _square(session: Session, text: str) -> Events:
    from ..coach import readout

    return readout.square(session, text)


@COMMANDS.add("diagonal SQUARE", "say the diagonals through one square")
def _diagonal(session: Session, text: str) -> Events:
    from ..coach import readout

    return readout.diagonal(session, text)


@COMMANDS.add("lines", "say the lines that are nearest to complete")
def _lines(session: Session) -> Events:
    from ..coach import readout

    return readout.lines(session)


@COMMANDS.add("games", "the list of saved games", menu="Saved games", when=_may_go_elsewhere)
def _games(session: Session) -> Events:
    from ..library.mode import Browser

    return session.push_over_game(Browser(session))


@COMMANDS.add("stats", "your wins and losses, lessons and puzzles", menu="Statistics")
def _stats(session: Session) -> Events:
    from ..library.stats_mode import show_stats

    return show_stats(session)


@COMMANDS.add(
    "host [ADDRESS:PORT]",
    "invite a friend on another machine",
    menu="A friend on another machine",
    submenu=OPPONENTS,
    when=_may_go_elsewhere,
)
def _host(session: Session, address: str = "") -> Events:
    from ..network.opening import invite

    return invite(session, address)
