"""The mode for solving a puzzle, lesson or mistake against the computer."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from ..coach.endings import ending_of
from ..coach.hints import Hint
from ..coach.inquiry import EngineAnswer, EngineQuestion, job_for
from ..coach.mistakes import Goal
from ..coach.move_phrases import WHY
from ..coach.pairs import pairs_left, pairs_remark
from ..coach.remarks import Remark
from ..coach.steps import Step, steps_of, steps_through, threat_steps
from ..coach.why import walk_through
from ..engine import Analysis, AnalysisScope, Pairs, Plan
from ..game import Game
from ..players import Level, Person, seated
from ..record import Record
from ..rules import SIDES, Move, Refusal
from ..rules.notation import format_move
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Said, Shown, for_listeners
from ..session.mode import Mode
from ..session.phrases import move_made, side_name
from ..session.readout import rows
from ..session.scene import MOVING, Scene
from ..session.worker import Job
from ..tree import Cursor, Node
from . import feedback
from .area import SIDE, AreaHint
from .judge import JudgedTry, judge
from .progress import Act

WHAT_NEXT = "{new} gives the next."


class Exercise(NamedTuple):
    """What the player is asked to do in one position."""

    goal: Goal
    text: str
    headings: Sequence[str]  # These stand beside the board.
    least_moves: int = 1  # The player must make so many right moves to solve it.
    solution: EngineAnswer | None = None  # if one is known beforehand


class TryState(Enum):
    """How far the present try has come. Its value is shown beside the board."""

    OPEN = "Your move"
    SOLVED = "Solved!"
    FAILED = "Not solved"
    UNPROVEN = "Not proven"


class Feedback(NamedTuple):
    """The remark on the player's last move. It holds until the next one."""

    remark: Remark
    steps: Sequence[Step] = ()  # what `why` shows


def _no_puzzle() -> Record:
    """Make an empty board on which the player cannot move, to show until a puzzle is ready."""
    return Record(Game(), (Level("expert"), Level("expert")))


class Attempt(Mode):
    """A mode that poses one position at a time. Its subclasses say which comes next."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.context, _no_puzzle())
        self._session = session
        self._set(self.record, None)

    def _begin(self, game: Cursor, exercise: Exercise) -> None:
        self._set(Record(game, seated(Person(), Level("expert"), game.position.side)), exercise)

    def _clear_board(self) -> None:
        self._set(_no_puzzle(), None)

    def _set(self, record: Record, exercise: Exercise | None) -> None:
        """Start afresh with another position. Without an exercise, there is none yet."""
        self.record, self._exercise, self._start = record, exercise, record.game.node
        self._acts: set[Act] = set()  # all that the player has done with this position
        self._was_helped = False
        self._reopen()

    def _reopen(self) -> None:
        """Forget all that the last try has shown."""
        self._state = TryState.OPEN
        self._feedback: Feedback | None = None
        self._plan: Plan = ()  # the plan of the win that the right moves have kept
        self._threat: Analysis | None = None  # the opponent's win that the first move has broken
        self._pairs: Pairs = ()  # the pairs that the right moves have left

    # What a subclass decides

    @abstractmethod
    def _name(self) -> str:
        """Name the present position, as in "Lesson 2 of 8"."""

    def _praise(self, tried: Node, reply: Move | None) -> Remark:
        """Remark on a right move, and on the computer's reply if there is one."""
        game, tip = self.game, "" if self._is_open() else f"{WHAT_NEXT} {WHY}"
        threat = self._threat if tried.parent is self._start else None
        return feedback.right(game.rules, tried, reply, threat, ending_of(game), tip)

    def _blame(self, tried: Node, refutation: Analysis | None) -> Remark:
        """Say why a move is wrong. There is no refutation if it has ended the game."""
        assert self._exercise
        return feedback.wrong(self.game.rules, tried, self._exercise.goal, refutation)

    def _write_to_log(self, act: Act) -> Events:
        """Write a hint, miss or solve to the log. By default nothing is written."""
        return []

    def _count_once(self, act: Act) -> Events:
        """Log an act the first time that it happens. After a solve, nothing more counts."""
        if self._was_solved or act in self._acts:
            return []
        self._acts.add(act)
        return self._write_to_log(act)

    @property
    def _was_solved(self) -> bool:
        return Act.CLEAN in self._acts or Act.SOLVED in self._acts

    # Showing

    def scene(self) -> Scene:
        commands = [MOVING, "hint", "new"] if self._is_open() else ["new", "undo", "why", "study"]
        if self._has_gone_wrong():
            commands = ["undo", "hint", "why", "new", "study"]
        scene = super().scene()._replace(commands=[*commands, "leave"])
        if self._feedback:
            return scene._replace(
                caption=self._feedback.remark.said, marks=self._feedback.remark.marks
            )
        if self._exercise and self.game.node is self._start:
            return scene._replace(caption=Said(self._exercise.text))
        return scene

    def panel_lines(self) -> list[str]:
        if self._exercise is None:
            return [self._name()]
        return [self._name(), *self._exercise.headings, "", self._standing()]

    def _standing(self) -> str:
        if self._was_helped and self._state is TryState.SOLVED:
            return "Solved, with help."
        return self._state.value

    def enter(self) -> Events:
        if self._exercise is None:
            return []
        if self.game.node is not self._start:
            return [Shown(), for_listeners(f"Back at {self._name().lower()}.")]
        return [Shown(), for_listeners(f"{self._name()}: {self._exercise.text}"), *rows(self.game)]

    # Commands

    def _is_open(self) -> bool:
        return self._state is TryState.OPEN

    @Command("new", "the next one", keys="n", label="next")
    @Command("new", "skip this one", keys="n", label="skip", when=_is_open)
    @abstractmethod
    def _next(self) -> Events:
        """Go on to the next position, which the subclass chooses."""

    @Command("undo", "try again", keys="u", label="try again", aliases="back")
    def _try_again(self) -> Events:
        """Go back to the start. Earlier tries stay as side lines, for study."""
        if not self._exercise or self.game.node is self._start:
            raise Refusal("there is nothing to undo")
        self.game.go_to(self._start)
        self._reopen()
        return self.enter()

    def _has_gone_wrong(self) -> bool:
        return self._state in (TryState.FAILED, TryState.UNPROVEN)

    @Command(
        "hint",
        "where to look; then the move",
        keys="h",
        label="hint",
        when=lambda attempt: attempt._has_gone_wrong() or not attempt.game.outcome,
    )
    def _hint(self) -> Events:
        """Show where to look, or the move if that is on show. A wrong try is first taken back."""
        session = self._session
        events: Events = []
        if self._has_gone_wrong():
            self.game.go_to(self._start)
            self._reopen()
            session.close_overlay()
            events = [Shown(needs_saving=False), for_listeners("Back at the start.")]
        known = (
            self._exercise.solution if self._exercise and self.game.node is self._start else None
        )
        if isinstance(session.overlay, Hint):  # A new search might find a move outside its area.
            known = session.overlay.found or known
        if session.overlay or self._was_solved:
            return events + Hint(session).show(known)
        if self.game.rules.grid.area <= SIDE * SIDE:  # The area would be the whole board.
            return events + session.give_away(partial(Hint(session).show, known))
        return events + AreaHint(session).show(known)

    @Command(
        "why",
        "walk through the verdict, or show the pairs",
        keys="w",
        label="why",
        when=lambda attempt: bool(attempt._feedback and attempt._feedback.steps),
    )
    def _why(self) -> Events:
        assert self._feedback
        return walk_through(self._session, self._feedback.steps, self._pairs)

    def on_covered(self) -> Events:
        """Count whatever is put over an unsolved puzzle as help, unless it is about a wrong try.

        Anything but the first hint may show the answer, and so counts as a miss.
        """
        overlay = self._session.overlay
        if (
            self._exercise is None
            or self._was_solved
            or (self._state is TryState.FAILED and overlay)
        ):
            return []
        self._was_helped = True
        return self._count_once(Act.HINTED if isinstance(overlay, AreaHint) else Act.MISSED)

    # Tries

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("the computer is thinking")
        game, side = self.game, self._start.position.side
        game.advance(line)
        self._feedback = None
        if not (game.outcome and self._is_open()):
            return [Shown(), self._last_move()]
        if self._goal_now().is_met(side, Analysis(game.outcome.result, (), 0, 0)):
            return self._accept(game.node, None)
        return self._reject(game.node, None)

    def _last_move(self) -> Said:
        return move_made(self.game.rules, self._players, self.game.node)

    @property
    def _moves_made(self) -> int:
        return (self.game.ply - self._start.ply + 1) // 2

    def _is_a_race(self, goal: Goal) -> bool:
        """Tell whether the goal is a win that must be played out within so many moves."""
        return goal.moves is not None and goal.result == SIDES[self._start.position.side]

    def _goal_now(self) -> Goal:
        """Return what is left of the goal after the player's moves so far."""
        assert self._exercise
        goal = self._exercise.goal
        if goal.moves and self._is_a_race(goal):
            return goal._replace(moves=goal.moves - self._moves_made)
        return goal

    def job(self) -> Job[Any] | None:
        """Judge the player's last move. Once the try is over, just find a reply."""
        if not (self._exercise and self.is_waiting):
            return None
        rules, node, solution = self.game.rules, self.game.node, self._exercise.solution
        busy = f"{side_name(rules, node.position.side)} is thinking"
        if not self._is_open():
            question = EngineQuestion(node, AnalysisScope.LINE, self.context.seconds)
            return job_for(self.context, rules, question, busy, self._take_reply)
        is_first_move = node.parent is self._start
        is_known = is_first_move and solution is not None and node.move == solution.analysis.move
        engine, goal = self.context.engine(rules), self._goal_now()
        work = partial(judge, engine, node, goal, is_known)
        return Job(busy, (engine, node, goal), work, self._take_judged_try)

    def _take_reply(self, reply: EngineAnswer) -> Events:
        self.game.advance(format_move(self.game.rules, reply.analysis.move))
        return [Shown(), self._last_move()]

    def _take_judged_try(self, judged: JudgedTry) -> Events:
        """Play the computer's reply to the try, and say whether the try was right."""
        game, tried, reply = self.game, self.game.node, judged.reply
        game.advance(format_move(game.rules, reply.analysis.move))
        if judged.is_right is None:
            self._state = TryState.UNPROVEN
            return self._announce(
                Feedback(feedback.UNPROVEN), for_listeners(self._last_move().aloud())
            )
        if not judged.is_right:
            return self._reject(tried, reply)
        # The earlier pairs are kept for as long as they hold, so that the picture stays the same.
        self._pairs = pairs_left(game.rules, game.node, self._pairs) or judged.tried.analysis.pairs
        self._plan = (*self._plan, *reply.analysis.plan)
        if tried.parent is self._start:
            self._threat = judged.tried.threat
        return self._accept(tried, reply.analysis.move)

    def _reject(self, tried: Node, reply: EngineAnswer | None) -> Events:
        """End the try as wrong. `reply` refutes it, unless the try itself has ended the game."""
        rules, self._state, self._pairs = self.game.rules, TryState.FAILED, ()
        steps: Sequence[Step] = ()
        if reply and reply.is_win:
            steps = steps_of(rules, reply)
        elif reply:  # The player's own slower win would only distract, so `why` stops at the reply.
            steps = steps_through(rules, tried, Analysis(None, (reply.analysis.move,)))
        remark = self._blame(tried, reply.analysis if reply else None)
        return self._announce(Feedback(remark, steps)) + self._count_once(Act.MISSED)

    def _accept(self, tried: Node, reply: Move | None) -> Events:
        """Praise a right move, and end the try if that solves it."""
        assert self._exercise
        game, exercise = self.game, self._exercise
        needs_more = self._is_a_race(exercise.goal) or self._moves_made < exercise.least_moves
        if needs_more and not game.outcome:
            return self._announce(Feedback(self._praise(tried, reply)))
        self._state = TryState.SOLVED
        told = Feedback(self._praise(tried, reply), self._solution_steps(exercise.goal))
        events = self._announce(told, for_listeners(self._standing()))
        return events + self._count_once(Act.SOLVED if self._acts else Act.CLEAN)

    def _solution_steps(self, goal: Goal) -> list[Step]:
        """Explain the moves that have solved the position, after any attack that they stopped."""
        rules, start, end = self.game.rules, self._start, self.game.node
        played = tuple(node.move for node in end.line[start.ply + 1 :] if node.move)
        steps = threat_steps(rules, start, played[0], self._threat)
        if self._pairs:
            return [*steps, Step(end, pairs_remark(rules, end, self._pairs))]
        has_kept_win = goal == Goal(SIDES[start.position.side])
        analysis = Analysis(goal.result if has_kept_win else None, played, plan=self._plan)
        return steps + steps_through(rules, start, analysis)

    def _announce(self, told: Feedback, *lead: Said) -> Events:
        """Put a verdict on show, and read it to a listener after any other news in `lead`."""
        self._feedback = told
        return [Shown(), *lead, for_listeners(told.remark.said.aloud())]
