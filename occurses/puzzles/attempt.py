"""Solving one puzzle or lesson, with the computer on the other side."""

import threading
from abc import abstractmethod
from enum import Enum

from ..coach.hints import Hint
from ..coach.inquiry import Answer, Question, job_for
from ..coach.marks import marks_of
from ..coach.readout import rows
from ..coach.words import reasons, winner
from ..engine import Aim, Engine
from ..game import Game, Node
from ..players import Level, Person
from ..record import Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Said, Shown, for_listeners, together
from ..session.mode import Mode
from ..session.phrases import move_made, side_name
from ..session.scene import MOVING, Marks, Scene
from ..session.worker import Job
from .area import AreaHint
from .making import Puzzle, is_in_time, judge

WHAT_NEXT = Said(tip="{new} gives the next; {study} studies this one.")


class Stage(Enum):
    OPEN = "Your move"
    SOLVED = "Solved!"
    FAILED = "Not solved"


def no_puzzle() -> Record:
    """An empty board on which the keyboard has no seat."""
    return Record(Game(), (Level("expert"), Level("expert")))


def _judge(engine: Engine, node: Node, moves_left: int | None, stop: threading.Event) -> Answer:
    return judge(engine, node, moves_left, stop.is_set)


class Attempt(Mode):
    """One puzzle at a time. Its subclasses say which comes next."""

    commands = Commands()

    def __init__(self, session: Session) -> None:
        super().__init__(session.context, no_puzzle())
        self._session = session
        self._refutation: Answer | None = None  # of the last wrong try
        self.puzzle: Puzzle | None = None
        self._stage = Stage.OPEN
        self._hints = 0  # the first shows the area, and the second the move
        self._was_solved = False

    def scene(self) -> Scene:
        commands = [MOVING, "hint", "new"] if self._is_open() else ["new", "study", "undo"]
        marks = Marks()
        if self._refutation and self._refutation.question.node is self.game.node.parent:
            marks = marks_of(self.game.rules, self._refutation, is_played=True)
        scene = super().scene()
        return scene._replace(marks=marks, notes=self._notes(), commands=[*commands, "leave"])

    def _notes(self) -> list[str]:
        if self.puzzle is None:
            return [self._name()]
        return [self._name(), self.puzzle.topic.capitalize(), self.puzzle.goal, "", self._verdict()]

    def _verdict(self) -> str:
        return (
            "Solved, with help."
            if self._hints and self._stage is Stage.SOLVED
            else self._stage.value
        )

    @abstractmethod
    def _name(self) -> str: ...

    @abstractmethod
    def _task(self, puzzle: Puzzle) -> str: ...

    def _after_solving(self) -> Events:
        return [WHAT_NEXT]

    @abstractmethod
    def _next(self) -> Events: ...

    def _is_open(self) -> bool:
        return self._stage is Stage.OPEN

    @commands.add("new", "the next one", keys="n", label="next")
    @commands.add("new", "skip this one", keys="n", label="skip", when=_is_open)
    def _new(self) -> Events:
        return self._next()

    def enter(self) -> Events:
        if self.puzzle is None:
            return []
        if self.game.ply:
            return [Shown(), for_listeners(f"Back at {self._name().lower()}.")]
        return [Shown(), Said(f"{self._name()}: {self._task(self.puzzle)}"), *rows(self.game)]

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

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    @commands.add(
        "hint", "where to look; then the move", keys="h", label="hint", when=_is_unfinished
    )
    def _hint(self) -> Events:
        kind = Hint if self._hints or self._was_solved else AreaHint
        return self._session.lay(kind(self._session))

    def cover(self) -> Events:
        """Whatever lies over a puzzle helps to solve it."""
        if not self._was_solved:
            self._hints += 1
        return self._remember()

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("the computer is thinking")
        self.game.advance(line)
        return [Shown(), self._last_move(), *self._conclude()]

    def _last_move(self) -> Said:
        return move_made(self.game.rules, self._players, self.game.node)

    @property
    def _moves_left(self) -> int | None:
        length = self.puzzle and self.puzzle.length
        return length - (self.game.ply + 1) // 2 if length else None

    def job(self) -> Job | None:
        if not (self.puzzle and self.is_waiting):
            return None
        busy = f"{side_name(self.game.rules, self.game.position.side)} is thinking"
        if not self._is_open():
            question = Question(self.game.node, Aim.LINE, self.context.seconds)
            return job_for(self.context, self.game.rules, question, busy, self._take_reply)
        arguments = (self.context.engine(self.game.rules), self.game.node, self._moves_left)
        return Job(busy, _judge, arguments, self._take_reply)

    def _take_reply(self, reply: Answer) -> Events:
        game, found = self.game, reply.analysis
        right = is_in_time(found, game.root.position.side, self._moves_left)
        game.advance(format_move(game.rules, found.move))
        events: Events = [Shown()]
        if not self._is_open():
            return [*events, self._last_move()]
        if right:
            return [*events, together(Said("Right."), self._last_move()), *self._conclude(right)]
        self._refutation = reply
        events.append(Said(f"No: the answer {game.node.text} {reasons(game.rules, reply)}."))
        if found.result is None or found.result == game.turn:
            events.append(Said("Order can no longer win in time."))
        else:
            events.append(Said(f"Proven: {winner(game.rules, found.result)} is winning."))
        return events + self._conclude(right)

    def _conclude(self, right: bool | None = None) -> Events:
        """End the attempt, if it is over. `right` is the verdict on a try, if there is one yet."""
        outcome = self.game.outcome
        if outcome and right is not False:
            right = outcome.result == SIDES[self.game.root.position.side]
        goes_on = right is None or (right and not outcome and self._moves_left is not None)
        if goes_on or not self._is_open():
            return []
        if not right:
            self._stage = Stage.FAILED
            return [Said(tip="{undo} tries again; {study} shows why.")]
        self._stage, self._was_solved = Stage.SOLVED, True
        return [Said(self._verdict()), *self._after_solving(), *self._remember()]
