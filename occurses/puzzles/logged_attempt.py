"""The base of the modes whose tries go into the log: new puzzles, and missed ones."""

from datetime import date

from ..coach.endings import Pattern, ending_of, threat_ending
from ..coach.inquiry import EngineAnswer, EngineQuestion
from ..coach.mistakes import Goal
from ..engine import Analysis, AnalysisScope
from ..game import Game
from ..record import Record
from ..rules import SIDES
from ..rules.notation import parse_move
from ..session.core import Session
from ..session.events import Events, for_listeners
from ..session.phrases import side_name
from .attempt import Attempt, Exercise
from .feedback import goal_in_words
from .log import log_in
from .progress import Act, Progress
from .puzzle import Puzzle


class LoggedAttempt(Attempt):
    """An attempt that counts. The panel and a listener are told what each result has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._log = log_in(session.context)

    @property
    def _progress(self) -> Progress:
        return self._log.read()

    @property
    def _awaits_result(self) -> bool:
        """Whether a puzzle is on show that is not yet a solve or a miss."""
        return self.puzzle is not None and self._acts <= {Act.HINTED}

    @property
    def cost_of_answer(self) -> str:
        return "It counts as a miss." if self._awaits_result else ""

    def _set(self, record: Record, exercise: Exercise | None) -> None:
        super()._set(record, exercise)
        self.puzzle: Puzzle | None = None
        self._daily = ""  # the date, if this is a puzzle of the day
        self._changes: list[str] = []  # what the try has changed, for the panel
        self._rating_change = 0

    def _pose(self, puzzle: Puzzle, daily: str = "", remark: str = "") -> None:
        """Put a puzzle on the board. Any `remark` follows the sentence that sets its task."""
        game = Game(*puzzle.rules.spec, puzzle.board)
        exercise = _exercise_for(game, puzzle)
        self._begin(game, exercise._replace(text=f"{exercise.text} {remark}".rstrip()))
        self.puzzle, self._daily = puzzle, daily
        if earlier := self._progress.earlier_try(puzzle):
            self._acts.add(earlier)
            self._was_helped = earlier is Act.HINTED

    def enter(self) -> Events:
        return [*super().enter(), *self._log.take_alerts()]

    def panel_lines(self) -> list[str]:
        return [*super().panel_lines(), *self._changes]

    def _rating(self) -> str:
        change = f" ({self._rating_change:+})" if self._rating_change else ""
        return f"Rating {self._progress.rating}{change}"

    def _tactic_shown(self, puzzle: Puzzle) -> Pattern | None:
        """Return the tactic that the player has won with as Order, or has stopped as Chaos.

        A position may hold several attacks, so this can differ from `puzzle.tactic`.
        """
        if puzzle.grade and self._threat:
            return threat_ending(puzzle.rules, puzzle.position, self._threat)
        return ending_of(self.game)

    def _write_to_log(self, act: Act) -> Events:
        assert self.puzzle
        puzzle, is_solved = self.puzzle, act in (Act.CLEAN, Act.SOLVED)
        if is_solved and (ending := self._tactic_shown(puzzle)):
            puzzle = puzzle._replace(tactic=ending.tactic.value)
        before = self._progress
        self._log.add(act, puzzle, self._daily)
        after = self._progress
        news = [f"Tactic: {puzzle.tactic}"] if is_solved and puzzle.tactic else []
        if after.grade != before.grade:
            news.append(f"Grade now {after.grade}")
        if (day := after.return_day(puzzle)) != before.return_day(puzzle):
            news.append(f"Returns {when(day, after.day)}" if day else "Learnt for good")
        self._changes += news
        if act is Act.MISSED and news:
            news.insert(0, "That counts as a miss")
        if after.rating != before.rating:
            self._rating_change = after.rating - before.rating
            news.append(self._rating())
        return [*(for_listeners(f"{line}.") for line in news), *self._log.take_alerts()]


def when(day: str, today: str) -> str:
    """Say how far off a later day is, as "tomorrow" or "in 3 days"."""
    days = (date.fromisoformat(day) - date.fromisoformat(today)).days
    return "tomorrow" if days == 1 else f"in {days} days"


def _exercise_for(game: Game, puzzle: Puzzle) -> Exercise:
    goal, side = Goal(puzzle.result, puzzle.moves), game.position.side
    if puzzle.grade:
        title = f"Order to win in {goal.moves}" if goal.moves else "Chaos's only defence"
        text = f"{title} ({puzzle.grade}). Only one move works."
        return Exercise(goal, text, [puzzle.grade.capitalize(), title])
    to_do = goal_in_words(goal, side)
    text = f"This is from a game of yours. Play {side_name(game.rules, side)}, and {to_do}."
    return Exercise(goal, text, [to_do.capitalize()], solution=_stored_answer(game, puzzle))


def _stored_answer(game: Game, puzzle: Puzzle) -> EngineAnswer | None:
    """Rebuild what the study of a mistake has proven."""
    if not puzzle.answer:
        return None
    line = (parse_move(game.rules, game.position, puzzle.answer),)
    if puzzle.result == SIDES[game.position.side]:
        proven = Analysis(puzzle.result, line, at_most=puzzle.moves)
    else:  # A side that must hold out so long is not always proven to be lost.
        proven = Analysis(None if puzzle.moves else puzzle.result, line, at_least=puzzle.moves)
    return EngineAnswer(EngineQuestion(game.node, AnalysisScope.LINE), proven)
