"""Solving puzzles and lessons, with the computer on the other side."""

import threading
import time
from abc import abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from ..coach.inquiry import Answer
from ..engine import Engine
from ..game import Game, Node
from ..players import Level, Person
from ..puzzles.making import GRADES, LADDER, LESSONS, Puzzle, is_in_time, judge, make_puzzle
from ..record import Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from ..session.commands import Commands
from ..session.context import Context
from ..session.core import Session
from ..session.events import Alert, Events, Judged, Moved, Notice, Shown, Topic
from ..session.mode import Mode
from ..session.worker import Job
from .progress import progress_in

DAILY = "daily"
AREA_SIDE = 3  # squares


class Stage(Enum):
    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


class Solving(NamedTuple):
    puzzle: Puzzle | None  # None while it is being made
    stage: Stage
    helped: bool
    number: int  # of the lesson, or on the ladder
    day: str  # for a puzzle of the day
    days_solved: int


def _no_puzzle() -> Record:
    """An empty board on which the keyboard has no seat."""
    return Record(Game(), (Level("expert"), Level("expert")))


def _make(seed: int, rung: int, stop: threading.Event) -> Puzzle | None:
    return make_puzzle(seed, rung, stop.is_set)


def _judge(engine: Engine, node: Node, moves_left: int | None, stop: threading.Event) -> Answer:
    return judge(engine, node, moves_left, stop.is_set)


class Attempt(Mode):
    """One puzzle at a time. Its subclasses say which comes next."""

    commands = Commands()

    def __init__(self, context: Context) -> None:
        super().__init__(context, _no_puzzle())
        self._progress = progress_in(context)
        self.puzzle: Puzzle | None = None
        self._stage = Stage.OPEN
        self._hints = 0  # the first shows the area, and the second the move
        self._was_solved = False
        self._number, self._day = 0, ""

    def summary(self) -> Solving:
        days = len(self._progress.days)
        return Solving(self.puzzle, self._stage, self._hints > 0, self._number, self._day, days)

    @abstractmethod
    def _next(self) -> Events: ...

    @commands.add(
        "new",
        "skip this one",
        keys="n",
        label="skip",
        when=lambda attempt: attempt._stage is Stage.OPEN,
    )
    @commands.add(
        "new",
        "the next one",
        keys="n",
        label="next",
        when=lambda attempt: attempt._stage is not Stage.OPEN,
    )
    def _new(self) -> Events:
        return self._next()

    def enter(self) -> Events:
        if self.game.ply:
            return self.show()
        return self.show(Shown(Notice(Topic.PUZZLE_SET))) if self.puzzle else []

    def _set(self, puzzle: Puzzle, hints: int = 0) -> Events:
        game = Game(position=puzzle.board)
        players = seated(Person(), Level("expert"), game.position.side)
        self.record, self.puzzle = Record(game, players), puzzle
        self._stage, self._hints, self._was_solved = Stage.OPEN, hints, False
        return self.enter() + self._remember()

    def _remember(self) -> Events:
        return []

    @commands.add("undo", "try again", keys="u", label="try again", aliases="back")
    def _retry(self) -> Events:
        """Earlier tries stay as side lines, for study."""
        if not self.game.ply:
            raise Refusal("there is nothing to undo")
        self.game.go_to(self.game.root)
        self._stage = Stage.OPEN
        return self.enter()

    def note_help(self) -> Events:
        self._hints += not self._was_solved
        return self._remember()

    def _rate(self) -> Events:
        return super()._rate() + self.note_help()

    def _take_hint(self, found: Answer) -> Events:
        if self._hints or self._was_solved:
            return super()._take_hint(found) + self.note_help()
        grid, self._wants_hint = self.game.rules.grid, False
        left, top = (each - each % AREA_SIDE for each in grid.point(found.analysis.move.square))
        steps = range(AREA_SIDE)
        self.area = tuple(grid.square(left + x, top + y) for y in steps for x in steps)
        corners = (left, left + AREA_SIDE - 1, top, top + AREA_SIDE - 1)
        return [Notice(Topic.AREA, corners), *self.note_help()]

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("the computer is thinking")
        return self._after(Moved(self._play(line)))

    def _play(self, line: str) -> Node:
        self.game.advance(line)
        return self.game.node

    @property
    def _moves_left(self) -> int | None:
        length = self.puzzle and self.puzzle.length
        return length - (self.game.ply + 1) // 2 if length else None

    def job(self) -> Job | None:
        if not (self.puzzle and self.is_waiting):
            return super().job()
        if self._stage is not Stage.OPEN:
            return self._inquiry(Topic.THINKING, self._best_line(), self._take_reply)
        arguments = (self.context.engine(self.game.rules), self.game.node, self._moves_left)
        return Job(Notice(Topic.THINKING), _judge, arguments, self._take_reply)

    def _take_reply(self, reply: Answer) -> Events:
        right = is_in_time(reply.analysis, self.game.root.position.side, self._moves_left)
        node = self._play(format_move(self.game.rules, reply.analysis.move))
        if self._stage is not Stage.OPEN:
            return self.show(Shown(Moved(node)))
        events = self._after(Judged(node, reply, right), right)
        self.hint = None if right else reply
        return events

    def _after(self, cause: Moved | Judged, right: bool | None = None) -> Events:
        """`right` is the verdict on a try, if there is one yet."""
        events, outcome = self.show(Shown(cause)), self.game.outcome
        if outcome and right is not False:
            right = outcome.result == SIDES[self.game.root.position.side]
        goes_on = right is None or (right and not outcome and self._moves_left is not None)
        if goes_on or self._stage is not Stage.OPEN:
            return events
        self._stage = Stage.SOLVED if right else Stage.FAILED
        events.append(Notice(Topic.SOLVED if right else Topic.NOT_SOLVED))
        if right and not self._was_solved:
            self._was_solved = True
            events += self._remember()
        return events


class Lessons(Attempt):
    def __init__(self, context: Context, number: str = "1") -> None:
        super().__init__(context)
        if number not in map(str, range(1, len(LESSONS) + 1)):
            raise Refusal(f"the lessons run from 1 to {len(LESSONS)}")
        self._number = int(number) - 1
        self._next()

    def _next(self) -> Events:
        self._number = self._number % len(LESSONS) + 1
        return self._set(LESSONS[self._number - 1])


class Puzzles(Attempt):
    """An unfinished puzzle comes first, then the puzzle of the day, then the ladder."""

    def __init__(self, context: Context, kind: str = "") -> None:
        if kind not in ("", DAILY, *GRADES):
            raise Refusal(f"a puzzle is {', '.join(GRADES)} or {DAILY}")
        super().__init__(context)
        progress, today = self._progress, time.strftime("%Y-%m-%d")
        self._daily_is_due = not (kind or context.seeded or today in progress.days)
        self._order = (0, 0)  # the seed and the rung of the puzzle that is being made
        self._rung = LADDER.index(kind) if kind in GRADES else progress.rung
        unfinished = progress.unfinished
        if unfinished and (not kind or (kind == DAILY and unfinished[1] == today)):
            puzzle, self._day, hints = unfinished
            self._daily_is_due &= self._day != today
            self._number = self._rung + 1
            self._set(puzzle, hints)
        else:
            self._daily_is_due |= kind == DAILY
            self._next()

    def enter(self) -> Events:
        progress = self._progress
        damaged, progress.damaged = progress.damaged, False
        alerts: Events = [Alert(Topic.MOVED_ASIDE, (progress.path, f"{progress.path}.damaged"))]
        return super().enter() + alerts * damaged

    def _next(self) -> Events:
        context, today = self.context, time.strftime("%Y-%m-%d")
        self._rung += self.puzzle is not None and not self._day
        self._day = today if self._daily_is_due else ""
        self._order = (context.seed + 2 * self._progress.puzzles_made, self._rung)
        if self._day:
            self._order = (int(today.replace("-", "")), LADDER.index("medium"))
        self._number, self._daily_is_due = self._rung + 1, False
        self._progress.puzzles_made += 1
        self.puzzle, self.record = None, _no_puzzle()
        return self._hide()

    def job(self) -> Job | None:
        if self.puzzle is None:
            return Job(Notice(Topic.MAKING_PUZZLE), _make, self._order, self._set)
        return super().job()

    def _remember(self) -> Events:
        assert self.puzzle
        progress = self._progress
        progress.unfinished = None if self._was_solved else (self.puzzle, self._day, self._hints)
        if self._was_solved and self._day:
            progress.days.add(self._day)
        elif self._was_solved:
            progress.rung = max(progress.rung, self._rung + 1)
        try:
            progress.save()
        except Refusal as refusal:
            return [Alert(Topic.FILE_TROUBLE, (refusal,))]
        return []


def learn(session: Session, number: str = "1") -> Events:
    return session.push_over_game(Lessons(session.context, number))


def solve(session: Session, kind: str = "") -> Events:
    return session.push_over_game(Puzzles(session.context, kind))
