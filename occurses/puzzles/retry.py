"""This module poses the mistakes that a study finds as puzzles, while its review goes on."""

from collections.abc import Callable
from typing import Any, Protocol

from ..coach.inquiry import Answer, Question, job_for
from ..coach.mistakes import Mistake
from ..coach.voice import Voice
from ..game import Game
from ..rules import Rules
from ..rules.notation import format_board
from ..session.core import Session
from ..session.events import Events, Said
from ..session.worker import Job
from ..tree import Node
from .attempt import Attempt, Task
from .verdicts import aim


class Review(Protocol):
    """Review is what a retry needs of the study's search for mistakes, to go on with it.

    It stands for the class in `study/review.py`, which this package may not import.
    """

    def question(self, focus: Node | None = None) -> Question | None:
        """Give the next question for the engine, starting with those about this position."""


class Retry(Attempt):
    """Retry is the mode that poses a player's mistakes from a study as puzzles, one by one."""

    def __init__(
        self,
        session: Session,
        review: Review,
        take_answer: Callable[[Answer], Events],
        find_mistakes: Callable[[], list[Mistake]],
    ) -> None:
        """Pose the first mistake as a puzzle.

        `take_answer` gives the engine's answer to the review. `find_mistakes` lists the player's
        mistakes, and is called again after each answer.
        """
        super().__init__(session)
        self._rules, self._review = session.mode.game.rules, review
        self._take_answer = take_answer
        self._find_mistakes, self._mistakes = find_mistakes, find_mistakes()
        self._posed: list[Node] = []  # The last of these moves is on show.
        self._next()

    @property
    def _waiting(self) -> list[Mistake]:
        return [mistake for mistake in self._mistakes if mistake.node not in self._posed]

    def _name(self) -> str:
        return f"Mistake {len(self._posed)} of {len(self._posed) + len(self._waiting)}"

    def _next(self) -> Events:
        if not self._waiting:
            so_far = " that is proven so far" if self._review.question() else ""
            return [*self._session.leave(), Said(f"That was the last mistake{so_far}.")]
        mistake = self._waiting[0]
        self._posed.append(mistake.node)
        line = mistake.node.line
        # The moves are replayed, since in Morris earlier positions count towards a repetition.
        game = Game(*self._rules.spec, format_board(self._rules, line[0].position))
        game.replay_to(line[-2])
        self._begin(game, _task_for(self._rules, mistake))
        return self.enter()

    def enter(self) -> Events:
        self._update_task()
        return super().enter()

    def job(self) -> Job[Any] | None:
        if job := super().job():
            return job
        if question := self._review.question(self._posed[-1]):
            return job_for(self.context, self._rules, question, "Proving", self._learn)
        return None

    def _learn(self, answer: Answer) -> Events:
        events = self._take_answer(answer)
        self._mistakes = self._find_mistakes()
        self._update_task()
        return events

    def _update_task(self) -> None:
        """Take the goal from the review's latest result, unless a try is under way."""
        for mistake in self._mistakes:
            if mistake.node is self._posed[-1] and self.game.node is self._start:
                self._task = _task_for(self._rules, mistake)


def _task_for(rules: Rules, mistake: Mistake) -> Task:
    voice, node, to_do = Voice(rules), mistake.node, aim(mistake.goal, mistake.side)
    played = f"At move {node.ply} {voice.side(mistake.side)} played {voice.move(mistake.move)}."
    headings = [f"Move {node.ply}", to_do.capitalize()]
    text = f"{played} Find a better move, and {to_do}."
    return Task(mistake.goal, text, headings, solution=mistake.better)
