"""The commands that lead into a feature.

They are declared here because they must be on offer before the feature is loaded. Each imports its
feature when it first runs. A feature's other commands are declared in its own folder.
"""

from ..session.commands import OPPONENTS, Choices, Command
from ..session.core import Session
from ..session.events import Events
from ..session.today import Today

LEARN = "Learn in eight lessons"


def _in_any_grade(kind: str) -> Choices:
    grades = {grade.capitalize(): f"{kind} {grade}" for grade in ("easy", "medium", "hard")}
    return Choices("Which grade?", {"My own grade": kind, **grades})


PUZZLE_MENU: dict[str, str | Choices] = {
    "Today's, and then both sides": "",
    "As Order…": _in_any_grade("order"),
    "As Chaos…": _in_any_grade("chaos"),
    "Open four…": _in_any_grade("open four"),
    "Double threat…": _in_any_grade("double threat"),
    "Poisoned block…": _in_any_grade("poisoned block"),
    "Block a four": "block a four",
    "The missed ones": "missed",
}


class FullSession(Session):
    """The session that the program runs: the core's, with a way into each feature."""

    def read_today(self) -> Today:
        from ..puzzles import today

        return today.read_today(self.context)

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
        "puzzle [KIND]",
        "by grade, side or tactic, like hard order or open four; or daily or missed",
        keys="p",
        menu=PUZZLE_MENU,
        submenu="Puzzles",
        when=_may_go_elsewhere,
    )
    def _puzzle(self, kind: str = "") -> Events:
        from ..puzzles.choice import MISSED, parse_choice
        from ..puzzles.ladder import Puzzles

        choice = parse_choice(kind)
        if choice.series == MISSED:
            return self._missed()
        return self.push_over_game(Puzzles(self, choice))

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

        record = self.mode.record
        return self.give_away(lambda: self.push(Study(self, record)), "Study this position?")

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

        return self.give_away(ExplainedHint(self).show)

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
        return self.give_away(
            lambda: self.show_overlay(overlay) + overlay.read_out(), "Show which moves win?"
        )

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
