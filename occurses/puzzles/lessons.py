"""This module has the eight positions that teach the game."""

from typing import NamedTuple

from ..rules import Refusal
from ..session.core import Session
from ..session.events import Events, Said
from .attempt import WHAT_NEXT, Attempt
from .making import Puzzle


class Lesson(NamedTuple):
    puzzle: Puzzle
    task: str
    moral: str  # This is said once it is solved.
    least_moves: int = 1


LESSONS = (
    Lesson(
        Puzzle("....../....../XOOOO./....../..X.../......", 1, "either mark"),
        "Order wants five equal marks in a row, and may play X or O at any turn. Make five.",
        "Nobody owns a mark: a five of either kind wins for Order.",
    ),
    Lesson(
        Puzzle("....../....O./.XXX../....../....../......", 2, "open four"),
        "Chaos blocks a line by putting the other mark on it. Make a four that needs two blocks.",
        "A four with both ends empty is open, and Chaos can stop only one end.",
    ),
    Lesson(
        Puzzle("....../OXXX../....X./....X./....X./....O.", 2, "double threat"),
        "Each three here is shut at one end. Find the move that makes two fours at once.",
        "Chaos has one move, and two lines need it.",
    ),
    Lesson(
        Puzzle("....../OXXX../....O./....O./....O./....X.", 2, "poisoned block"),
        "A block is a mark too. Make a four whose block helps you with the other mark.",
        "Where a line of X crosses a line of O, stopping one builds the other.",
    ),
    Lesson(
        Puzzle(".XXOX./.OXOO./...XX./.OX.O./.XOXOX/....X.", None, "pairs"),
        "Now you are Chaos. Play so that every open line keeps two empty squares of its own.",
        "Keep answering so, and no line can ever be filled.",
        least_moves=3,
    ),
    Lesson(
        Puzzle("....../.O..O./.XOO../.XO.X./.XX.../......", None, "centre"),
        "Find a move that keeps Order's win. Look where most lines cross.",
        "Only central moves win here. A central four has two ends, so build there first.",
    ),
    Lesson(
        Puzzle("....../....../..OX../..XXX./...O../O.....", None, "the open three"),
        "You are Chaos again. A four can be too late to stop, so find the danger now.",
        "A three with room at both ends becomes an open four. Stop it while it is a three.",
    ),
    Lesson(
        Puzzle("O...O./....O./X.O.../..X.X./O...X./......", None, "a clean block"),
        "Three O need a block, and two squares will do it. Your X is a mark for Order too.",
        "Before you block, look along the other lines there: choose the square that helps none.",
    ),
)


class Lessons(Attempt):
    def __init__(self, session: Session, number: str = "1") -> None:
        super().__init__(session)
        if number not in map(str, range(1, len(LESSONS) + 1)):
            raise Refusal(f"the lessons run from 1 to {len(LESSONS)}")
        self._number = int(number) - 1
        self._next()

    def _next(self) -> Events:
        self._number = self._number % len(LESSONS) + 1
        lesson = LESSONS[self._number - 1]
        self._least_moves = lesson.least_moves
        return self._set(lesson.puzzle)

    def _name(self) -> str:
        return f"Lesson {self._number} of {len(LESSONS)}"

    def _task(self) -> str:
        return LESSONS[self._number - 1].task

    def _after_solving(self) -> Events:
        last = Said(
            tip="That was the last lesson: {leave} goes to a game, and {puzzle} to puzzles."
        )
        moral = Said(LESSONS[self._number - 1].moral)
        return [moral, last if self._number == len(LESSONS) else WHAT_NEXT]
