"""The mode of `puzzle`: an unfinished puzzle, the day's, and then those of the player's grade."""

from collections import Counter
from datetime import date
from functools import partial
from typing import Any

from ..rules import CHAOS, ORDER, SIDES
from ..session.core import Session
from ..session.events import Events, Said
from ..session.phrases import counted
from ..session.scene import Scene
from ..session.worker import Job
from .choice import DAILY, PuzzleChoice
from .logged_attempt import LoggedAttempt
from .making import Recipe, search_game
from .progress import Act
from .puzzle import Puzzle
from .rating import grade_after, rating_after

MAKING = "Making a puzzle"
NEAREST_GRADE = "This is the nearest grade with that tactic."


class Puzzles(LoggedAttempt):
    """New puzzles, each of which is made while the one before it is being solved."""

    def __init__(self, session: Session, choice: PuzzleChoice) -> None:
        super().__init__(session)
        self._choice = choice
        self._games_searched: Counter[Recipe] = Counter()
        self._made: dict[Recipe, Puzzle] = {}
        self._dailies_posed: set[str] = set()  # their dates
        progress = self._progress
        is_todays = choice.series == DAILY and progress.unfinished_daily == progress.day
        if progress.unfinished and (choice == PuzzleChoice() or is_todays):
            self._pose(progress.unfinished, progress.unfinished_daily)
            self._dailies_posed.add(progress.unfinished_daily)
        self._plan_next()

    def _name(self) -> str:
        if self.puzzle is None:
            return "Puzzle"
        return "Puzzle of the day" if self._daily else f"Puzzle {self._number - 1}"

    def panel_lines(self) -> list[str]:
        lines = [*super().panel_lines(), "", self._rating()]
        if self._daily and (days := self._progress.days_in_a_row):
            lines.append(f"{counted(days, 'day')} in a row")
        return lines

    def scene(self) -> Scene:
        scene = super().scene()
        return scene if self.puzzle else scene._replace(caption=Said(f"{MAKING}…"))

    def _plan_next(self) -> None:
        """Choose the next puzzle's number, side and tactic now, so that it can be made in advance.

        The sides alternate, and two puzzles in three lean towards the tactic that is missed most.
        """
        progress = self._progress
        last_side = self.puzzle.result if self.puzzle else progress.last_side
        self._number = progress.puzzles_posed + 1
        self._side = CHAOS if last_side == SIDES[ORDER] else ORDER
        self._tactic = progress.weakest_tactic if self._number % 3 else ""

    @property
    def _daily_is_due(self) -> bool:
        """Whether the day's puzzle comes next, as it does again after midnight."""
        progress = self._progress
        if progress.day in self._dailies_posed:
            return False
        if self._choice == PuzzleChoice():
            return not (self.context.seeded or progress.day in progress.days)
        return self._choice.series == DAILY

    def _recipe(self, grade: str) -> Recipe:
        """Return the recipe of the next puzzle, for a player who has this grade."""
        if self._daily_is_due:
            today = self._progress.day
            return Recipe(today, "medium", side=date.fromisoformat(today).toordinal() % 2)
        seed = f"{self.context.seed} {self._number}"
        return self._choice.recipe(seed, grade, self._side, self._tactic)

    def _next(self) -> Events:
        if self.puzzle is None:
            return []
        self._clear_board()
        self._session.close_overlay()
        return self._pose_next_if_ready()

    def _pose_next_if_ready(self) -> Events:
        """Pose the next puzzle, if the player is waiting for it and it has been made."""
        recipe = self._recipe(self._progress.grade)
        if self.puzzle or recipe not in self._made:
            return []
        puzzle, daily = self._made.pop(recipe), recipe.seed if self._daily_is_due else ""
        self._log.add(Act.POSED, puzzle, daily)
        has_other_grade = self._choice.grade not in ("", puzzle.grade)
        self._pose(puzzle, daily, remark=NEAREST_GRADE if has_other_grade else "")
        self._dailies_posed.add(daily)
        self._plan_next()
        return self.enter()

    def job(self) -> Job[Any] | None:
        """Judge a try, or else search one more game for the next puzzle.

        It is made for each grade that the present puzzle may lead to.
        """
        if job := super().job():
            return job
        grade, rating = self._progress.grade, self._progress.rating
        grades = [grade]
        if self.puzzle and self.puzzle.grade and self._awaits_result:
            ratings = [rating_after(rating, self.puzzle.grade, clean) for clean in (True, False)]
            grades += [grade_after(grade, each) for each in ratings]
        recipe = next((each for each in map(self._recipe, grades) if each not in self._made), None)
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
