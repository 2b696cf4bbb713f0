"""The mode of `puzzle`: an unfinished puzzle, the day's, and then those of the player's grade."""

from collections import Counter
from functools import partial
from typing import Any

from ..rules import Refusal
from ..session.core import Session
from ..session.events import Events, Said
from ..session.phrases import counted
from ..session.scene import Scene
from ..session.worker import Job
from .logged_attempt import LoggedAttempt
from .making import Recipe, search_game
from .progress import Act, grade_at, rating_after
from .puzzle import GRADES, Puzzle

DAILY = "daily"
MAKING = "Making a puzzle"


class Puzzles(LoggedAttempt):
    """New puzzles, each of which is made while the one before it is being solved."""

    def __init__(self, session: Session, kind: str = "") -> None:
        if kind not in ("", DAILY, *GRADES):
            raise Refusal(f"a puzzle is {', '.join(GRADES)}, {DAILY} or missed")
        super().__init__(session)
        progress, today = self._progress, self._progress.day
        self._chosen_grade = kind if kind in GRADES else ""
        is_open = not (kind or self.context.seeded or today in progress.days)
        self._daily_is_due = is_open or kind == DAILY
        self._games_searched: Counter[Recipe] = Counter()
        self._made: dict[Recipe, Puzzle] = {}
        is_wanted = not kind or (kind == DAILY and progress.unfinished_daily == today)
        if progress.unfinished and is_wanted:
            self._daily_is_due &= progress.unfinished_daily != today
            self._pose(progress.unfinished, progress.unfinished_daily)
        self._plan_next()

    def _name(self) -> str:
        if self.puzzle is None:
            return "Puzzle"
        return "Puzzle of the day" if self._daily else f"Puzzle {self._number - 1}"

    def notes(self) -> list[str]:
        notes = [*super().notes(), "", self._rating()]
        if self._daily and (days := self._progress.days_in_a_row):
            notes.append(f"{counted(days, 'day')} in a row")
        return notes

    def scene(self) -> Scene:
        scene = super().scene()
        return scene if self.puzzle else scene._replace(caption=Said(f"{MAKING}…"))

    def _plan_next(self) -> None:
        """Choose the next puzzle's number and tactic now, so that it can be made in advance.

        Two puzzles in three lean towards the tactic that the player misses most.
        """
        self._number = self._progress.puzzles_posed + 1
        self._tactic = self._progress.weakest_tactic if self._number % 3 else ""

    def _recipe(self, rating: int) -> Recipe:
        """Return the recipe of the next puzzle, for a player with this rating."""
        if self._daily_is_due:
            return Recipe(self._progress.day, "medium")
        grade = self._chosen_grade or grade_at(rating)
        return Recipe(f"{self.context.seed} {self._number}", grade, self._tactic)

    def _next(self) -> Events:
        if self.puzzle is None:
            return []
        self._progress = self._log.read()
        self._clear_board()
        self._session.close_overlay()
        return self._pose_next_if_ready()

    def _pose_next_if_ready(self) -> Events:
        """Pose the next puzzle, if the player is waiting for it and it has been made."""
        recipe = self._recipe(self._progress.rating)
        if self.puzzle or recipe not in self._made:
            return []
        daily = recipe.seed if self._daily_is_due else ""
        if daily not in self._progress.days:  # One that was solved is not unfinished again.
            self._log.add(Act.POSED, self._made[recipe], daily)
        self._progress, self._daily_is_due = self._log.read(), False
        self._pose(self._made.pop(recipe), daily)
        self._plan_next()
        return self.enter()

    def job(self) -> Job[Any] | None:
        """Judge a try, or else search one more game for the next puzzle.

        It is made for each grade that the present puzzle may lead to.
        """
        if job := super().job():
            return job
        ratings = [self._progress.rating]
        if self.puzzle and self.puzzle.grade and self._acts <= {Act.HINTED}:
            ratings += [rating_after(ratings[0], self.puzzle.grade, score) for score in (1, 0)]
        recipe = next((each for each in map(self._recipe, ratings) if each not in self._made), None)
        if recipe is None:
            return None
        number = self._games_searched[recipe]
        return Job(
            "" if self.puzzle else MAKING,
            (recipe, number),
            lambda stop: search_game(recipe, number, stop.is_set),
            partial(self._take_search, recipe),
            can_wait=self.puzzle is not None,
        )

    def _take_search(self, recipe: Recipe, puzzle: Puzzle | None) -> Events:
        if puzzle is None:
            self._games_searched[recipe] += 1
            return []
        self._made[recipe] = puzzle
        return self._pose_next_if_ready()
