"""This module has the eight positions that teach the game: four as Order, then four as Chaos."""

from typing import NamedTuple

from ..coach.mistakes import Goal
from ..coach.pairs import pair_marks, pairs_aloud, partner
from ..coach.voice import Remark
from ..game import Game
from ..players import Level, Person
from ..record import Record
from ..rules import Move, Refusal
from ..session.core import Session
from ..session.events import Events, Said, for_listeners, together
from ..tree import Node
from . import verdicts
from .attempt import WHAT_NEXT, Attempt, Task
from .progress import progress_in

ORDER, CHAOS = "p1", "p2"


class Lesson(NamedTuple):
    topic: str  # `puzzles.json` knows a solved lesson by this name.
    board: str
    goal: Goal
    task: str
    moral: str  # This is said once it is solved.
    least_moves: int = 1


# With few marks on the board Chaos is lost whatever it does, so a block need only put that off.
LESSONS = (
    Lesson(
        "either mark",
        "....../....../XOOOO./....../..X.../......",
        Goal(ORDER, 1),
        "Order wants five equal marks in a row, and may play X or O at any turn. Make five.",
        "Nobody owns a mark: a five of either kind wins for Order.",
    ),
    Lesson(
        "open four",
        "....../....O./.XXX../....../....../......",
        Goal(ORDER, 2),
        "Chaos blocks a line by putting the other mark on it. Make a four that needs two blocks.",
        "A four with both ends empty is open, and Chaos can stop only one end.",
    ),
    Lesson(
        "double threat",
        "....../OXXX../....X./....X./....X./....O.",
        Goal(ORDER, 2),
        "Each three here is shut at one end. Find the move that makes two fours at once.",
        "Chaos has one move, and two lines need it.",
    ),
    Lesson(
        "poisoned block",
        "....../OXXX../....O./....O./....O./....X.",
        Goal(ORDER, 2),
        "A block is a mark too. Make a four whose block helps you with the other mark.",
        "Where a line of X crosses a line of O, stopping one builds the other.",
    ),
    Lesson(
        "block a four",
        "....../.X..../.X..O./....../.X..../.X....",
        Goal(ORDER, 2),
        "Now you are Chaos, and must stop every five. Order needs one more X: block that line.",
        "A line that holds both X and O can never become five.",
    ),
    Lesson(
        "block a three",
        "....../....X./....../.OOO../....../..X...",
        Goal(ORDER, 3),
        "One more O would make an open four, which is too late to stop. Block it now.",
        "Block a three while it still has room at both ends.",
    ),
    Lesson(
        "clean block",
        "....../XOOO../....X./....X./....../..O...",
        Goal(ORDER, 4),
        "Block the three O. Two squares will do it, but your X is a mark for Order too.",
        "Before you block, look along the other lines: choose a square that helps none.",
    ),
    Lesson(
        "pairs",
        ".X..X./.OOX.O/..XO../.XXXO./..XO.O/......",
        Goal(CHAOS),
        "Late in a game, Chaos can win by a simple rule. First block the four X on the diagonal.",
        "Keep answering so, and no line can ever be filled.",
        least_moves=3,
    ),
)


class Lessons(Attempt):
    """Lessons is the mode of the `learn` command. It starts at the first one that is unsolved."""

    def __init__(self, session: Session, number: str = "") -> None:
        if number not in ("", *map(str, range(1, len(LESSONS) + 1))):
            raise Refusal(f"the lessons run from 1 to {len(LESSONS)}")
        super().__init__(session)
        self._progress = progress_in(session.context)
        self._progress.refresh()
        unsolved = (
            at for at, each in enumerate(LESSONS) if each.topic not in self._progress.lessons
        )
        self._pose(int(number) - 1 if number else next(unsolved, 0))

    def _pose(self, index: int) -> None:
        self._index, lesson = index, LESSONS[index]
        task = Task(lesson.goal, lesson.task, [lesson.topic.capitalize()], lesson.least_moves)
        self._begin(Game(position=lesson.board), task)

    def _name(self) -> str:
        return f"Lesson {self._index + 1} of {len(LESSONS)}"

    @property
    def _is_last(self) -> bool:
        return self._index + 1 == len(LESSONS)

    def enter(self) -> Events:
        return super().enter() + self._progress.take_alerts()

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
        session.return_to(session.home)
        record = Record(Game(), (Person(name), Level("easy")))
        return session.home.begin(record, Said("You are Order, and the computer's level is easy."))

    def _praise(self, tried: Node, reply: Move | None) -> Remark:
        rules, node = self.game.rules, self.game.node
        if not self._is_open():
            tip = "{new} starts a game against easy." if self._is_last else WHAT_NEXT
            return verdicts.right(rules, tried, reply, LESSONS[self._index].moral, tip)
        if not self._pairs:
            return super()._praise(tried, reply)
        said, _ = verdicts.right(rules, tried, reply, "Every open line holds a pair of squares.")
        advice = for_listeners(pairs_aloud(rules, self._pairs)), partner(rules, node, self._pairs)
        return Remark(
            together(said, *advice), pair_marks(rules.grid, node.position.cells, self._pairs)
        )

    def _remember(self) -> Events:
        if self._was_solved:
            self._progress.note_lesson(LESSONS[self._index].topic)
        return self._progress.take_alerts()
