"""The commands that lead into a feature.

They are declared here because they must be on offer before the feature is loaded. Each imports its
feature when it first runs. A feature's other commands are declared in its own folder.
"""

from ..session.commands import OPPONENTS, Command
from ..session.core import Session
from ..session.events import Events
from ..session.today import Today

LEARN = "Learn in eight lessons"


class FullSession(Session):
    """The session that the program runs: the core's, with a way into each feature."""

    def read_today(self) -> Today:
        from ..puzzles import today

        return today.read_today()

    def _has_board(self) -> bool:
        return self.mode.has_board

    def _may_go_elsewhere(self) -> bool:
        return self.mode.has_board and not self.is_shared

    def _why_no_study(self) -> str:
        if self.play.is_shared and not self.play.game.outcome:
            return "the computer gives no help until this game is over"
        return ""

    def _why_no_hint(self) -> str:
        return "the game is over" if self.mode.game.is_over else self._why_no_study()

    def _is_welcoming(self) -> bool:
        return self.mode is self.home and self.home.is_welcoming

    @Command("learn [LESSON]", "eight short lessons", menu=LEARN, when=_may_go_elsewhere)
    @Command("learn [LESSON]", "eight short lessons", keys="l", menu=LEARN, when=_is_welcoming)
    def _learn(self, number: str = "") -> Events:
        from ..puzzles.lessons import Lessons

        return self.push_over_game(Lessons(self, number))

    @Command(
        "puzzle [GRADE]",
        "solve one: easy, medium, hard, daily or missed",
        keys="p",
        menu="Puzzle",
        when=_may_go_elsewhere,
    )
    def _puzzle(self, kind: str = "") -> Events:
        from ..puzzles.ladder import Puzzles

        if kind == "missed":
            return self._missed()
        return self.push_over_game(Puzzles(self, kind))

    @Command(
        "missed",
        "the missed puzzles and mistakes that are due",
        keys="y",
        when=lambda session: session._is_welcoming() and session.home.has_missed_puzzles_due,
    )
    def _missed(self) -> Events:
        from ..puzzles.missed import open_missed

        return open_missed(self)

    @Command(
        "study",
        "go over the game: its mistakes, and any side line",
        keys="v",
        label="study",
        aliases="review",
        menu="Study this game",
        when=lambda session: not session.mode.is_replay,
        refusal_reason=_why_no_study,
    )
    def _study(self) -> Events:
        from ..study.mode import Study

        return self.push(Study(self, self.mode.record))

    @Command(
        "hint",
        "the best move, and what it does",
        keys="h",
        label="hint",
        when=_has_board,
        refusal_reason=_why_no_hint,
    )
    def _hint(self) -> Events:
        from ..coach.hints import Hint

        return Hint(self).show()

    @Command(
        "why",
        "walk through the best play from here",
        keys="w",
        label="why",
        when=_has_board,
        refusal_reason=_why_no_hint,
    )
    def _why(self) -> Events:
        from ..coach.hints import ExplainedHint

        return ExplainedHint(self).show()

    @Command(
        "all",
        "the value of every move",
        keys="a",
        menu="Show which moves win",
        when=_has_board,
        refusal_reason=_why_no_hint,
    )
    def _all(self) -> Events:
        from ..coach.values import AllMoves

        overlay = AllMoves(self)
        return self.show_overlay(overlay) + overlay.read_out()

    @Command("note [TEXT]", "comment on the move on show, or erase that")
    def _note(self, text: str = "") -> Events:
        from ..study import notes

        return notes.note(self, text)

    @Command("games", "the list of saved games", menu="Saved games", when=_may_go_elsewhere)
    def _games(self) -> Events:
        from ..library.mode import Browser

        return self.look_at(Browser(self))

    @Command("stats", "your wins and losses, lessons and puzzles", menu="Statistics")
    def _stats(self) -> Events:
        from ..library.stats_mode import show_stats

        return show_stats(self)

    @Command(
        "host [ADDRESS:PORT]",
        "invite a friend on another machine",
        menu="A friend on another machine",
        submenu=OPPONENTS,
        when=_may_go_elsewhere,
    )
    def _host(self, address: str = "") -> Events:
        from ..network.opening import invite

        return invite(self, address)
