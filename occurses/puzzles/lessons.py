"""The mode of `learn`, and the single lesson that a study offers."""

from ..coach.mistakes import Goal
from ..coach.move_phrases import WHY
from ..coach.pairs import pair_marks, pairs_aloud, partner
from ..coach.remarks import Remark
from ..coach.tactics import Tactic
from ..engine import Analysis
from ..game import Game
from ..players import Level, Person
from ..record import Record
from ..rules import Move, Refusal
from ..session.commands import Call, Command
from ..session.core import Session
from ..session.events import Events, Said, for_listeners, together
from ..tree import Node
from . import feedback
from .attempt import WHAT_NEXT, Attempt, Exercise, TryState
from .course import LESSONS
from .log import log_in
from .progress import Act


class Lessons(Attempt):
    """The mode of `learn`. It starts at the first lesson that is unsolved."""

    def __init__(self, session: Session, number: str = "") -> None:
        if number not in ("", *map(str, range(1, len(LESSONS) + 1))):
            raise Refusal(f"the lessons run from 1 to {len(LESSONS)}")
        super().__init__(session)
        self._log = log_in(session.context)
        solved = self._log.read().lessons
        unsolved = (at for at, each in enumerate(LESSONS) if each.topic not in solved)
        self._pose(int(number) - 1 if number else next(unsolved, 0))

    def _pose(self, index: int) -> None:
        self._index, lesson = index, LESSONS[index]
        goal = Goal(lesson.result, lesson.moves)
        exercise = Exercise(goal, lesson.task, [lesson.topic.capitalize()], lesson.least_moves)
        self._begin(Game(position=lesson.board), exercise)

    def _name(self) -> str:
        return f"Lesson {self._index + 1} of {len(LESSONS)}"

    @property
    def _is_last(self) -> bool:
        return self._index + 1 == len(LESSONS)

    def _next(self) -> Events:
        if self._is_last:
            return self._play_easy()
        self._pose(self._index + 1)
        return self.enter()

    def _play_easy(self) -> Events:
        """Close the lessons after the last one, and start a game as Order against `easy`.

        A player who gave a name keeps it.
        """
        session = self._session
        name = next((each.name for each in session.home.record.players if each.is_here), "")
        record = Record(Game(), (Person(name), Level("easy")))
        news = Said("You are Order, and the computer's level is easy.")
        return session.play_at_home(record, news)

    def _tip_when_solved(self) -> str:
        return "{new} starts a game against easy." if self._is_last else WHAT_NEXT

    def _offers_puzzles(self) -> bool:
        """Tell whether to offer puzzles on this lesson's tactic, as is done once it is solved.

        Only some lessons teach a tactic, and no puzzle opens during a game on two machines.
        """
        is_tactic = LESSONS[self._index].topic in list(Tactic)
        return is_tactic and self._state is TryState.SOLVED and not self._session.is_shared

    def _tip_on_puzzles(self) -> str:
        if not self._offers_puzzles():
            return ""
        if self.context.has_screen:
            return "{drill} gives puzzles like this."
        return f"'puzzle {LESSONS[self._index].topic}' gives puzzles like this."

    @Command("drill", "puzzles of this tactic", keys="p", label="puzzles", when=_offers_puzzles)
    def _drill(self) -> Events:
        return self._session.call(Call("puzzle", LESSONS[self._index].topic))

    def _praise(self, tried: Node, reply: Move | None) -> Remark:
        rules, node = self.game.rules, self.game.node
        if not self._is_open():
            text = f"Right. {LESSONS[self._index].moral}"
            tip = f"{self._tip_when_solved()} {self._tip_on_puzzles()}".rstrip()
            return feedback.in_own_words(rules, text, tried, reply, tip)
        if not self._pairs:
            return super()._praise(tried, reply)
        text = "Right. Every open line holds a pair of squares."
        said, _ = feedback.in_own_words(rules, text, tried, reply, tip="")
        advice = for_listeners(pairs_aloud(rules, self._pairs)), partner(rules, node, self._pairs)
        return Remark(
            together(said, *advice), pair_marks(rules.grid, node.position.cells, self._pairs)
        )

    def _blame(self, tried: Node, refutation: Analysis | None) -> Remark:
        answer = LESSONS[self._index].answer_to(tried.text, is_first=tried.parent is self._start)
        reply, tip = None, feedback.TRY_AGAIN
        if refutation:
            reply, tip = refutation.move, f"{tip} {WHY}"
        return feedback.in_own_words(self.game.rules, f"Not that one: {answer}", tried, reply, tip)

    def _write_to_log(self, act: Act) -> Events:
        if self._was_solved:
            self._log.add(Act.LESSON, lesson=LESSONS[self._index].topic)
        return [*self._log.take_alerts()]


class OneLesson(Lessons):
    """The lesson on one tactic, which leads back to the study that has offered it."""

    def __init__(self, session: Session, tactic: Tactic) -> None:
        topics = [lesson.topic for lesson in LESSONS]
        super().__init__(session, str(topics.index(tactic.value) + 1))

    def _tip_when_solved(self) -> str:
        return "{new} goes back to the study."

    def _next(self) -> Events:
        return self._session.leave()
