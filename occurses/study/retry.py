"""The mistakes that a study finds, posed as puzzles while its review goes on."""

from typing import Any

from ..coach.inquiry import EngineAnswer, job_for
from ..coach.mistakes import Mistake
from ..coach.remarks import Namer
from ..game import Game
from ..puzzles.attempt import Attempt, Exercise
from ..puzzles.feedback import goal_in_words
from ..rules import Rules
from ..rules.notation import format_board
from ..session.core import Session
from ..session.events import Events, Said
from ..session.worker import Job
from ..tree import Node
from .own import OwnMistakes


class Retry(Attempt):
    """The mode that poses a player's mistakes from a study as puzzles, one by one."""

    def __init__(self, session: Session, own: OwnMistakes) -> None:
        super().__init__(session)
        self._rules, self._review = session.mode.game.rules, own.review
        self._own, self._mistakes = own, own.made_here()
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
        self._begin(game, _exercise_for(self._rules, mistake))
        return self.enter()

    def enter(self) -> Events:
        self._update_exercise()
        return super().enter()

    def job(self) -> Job[Any] | None:
        if job := super().job():
            return job
        if question := self._review.question(self._posed[-1]):
            return job_for(self.context, self._rules, question, "Proving", self._learn)
        return None

    def _learn(self, answer: EngineAnswer) -> Events:
        events = self._own.learn(answer)
        self._mistakes = self._own.made_here()
        self._update_exercise()
        return events

    def _update_exercise(self) -> None:
        """Take the goal from the review's latest result, unless a try is under way."""
        for mistake in self._mistakes:
            if mistake.node is self._posed[-1] and self.game.node is self._start:
                self._exercise = _exercise_for(self._rules, mistake)


def _exercise_for(rules: Rules, mistake: Mistake) -> Exercise:
    namer, node, to_do = Namer(rules), mistake.node, goal_in_words(mistake.goal, mistake.side)
    played = f"At move {node.ply} {namer.side(mistake.side)} played {namer.move(mistake.move)}."
    headings = [f"Move {node.ply}", to_do.capitalize()]
    text = f"{played} Find a better move, and {to_do}."
    return Exercise(mistake.goal, text, headings, solution=mistake.better)
