"""This module has the mode for solving a puzzle, lesson or mistake against the computer."""

from abc import abstractmethod
from enum import Enum
from functools import partial
from typing import Any

from ..coach import words
from ..coach.hints import Hint
from ..coach.inquiry import Answer, Question, job_for
from ..coach.marks import marks_of, stroke
from ..coach.mistakes import Goal
from ..coach.pairs import how_to_use, pair_marks, pairs_left, partner
from ..coach.plans import lines_played
from ..coach.readout import rows
from ..coach.telling import outline, plan
from ..engine import Aim, Analysis, Pairs, Plan
from ..game import Game
from ..players import Level, Person
from ..record import Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Said, Shown, for_listeners
from ..session.mode import Mode
from ..session.phrases import move_made, side_name
from ..session.scene import MOVING, Marks, Scene
from ..session.worker import Job
from .area import AreaHint
from .judge import Ruling, judge
from .making import Puzzle

WHAT_NEXT = Said(tip="{new} gives the next; {study} studies this one.")


class Stage(Enum):
    """A Stage says how far the present try has come. Its value is shown beside the board."""

    OPEN = "Your move"
    SOLVED = "Solved!"
    FAILED = "Not solved"
    UNPROVEN = "Not proven"


def no_puzzle() -> Record:
    """Make an empty board on which the player cannot move, to show until a puzzle is ready."""
    return Record(Game(), (Level("expert"), Level("expert")))


class Attempt(Mode):
    """An Attempt poses one position at a time. Its subclasses say which comes next."""

    commands = Commands["Attempt"]()

    def __init__(self, session: Session) -> None:
        super().__init__(session.context, no_puzzle())
        self._session = session
        self._goal: Goal | None = None  # It is None while there is no position yet.
        self._start = self.game.node
        self._headings: list[str] = []
        self._solution: Answer | None = None  # if one is known beforehand
        self._least_moves = 1  # The player must make so many moves to solve it.
        self._hints = 0  # The first shows the area, and the second the move.
        self._was_solved = False
        self._reopen()

    def _reopen(self) -> None:
        """Forget all that the last try has shown."""
        self._stage = Stage.OPEN
        self._refutation: Answer | None = None  # the reply that refutes a wrong try
        self._plan: Plan = ()  # the plan of the win that the right moves have kept
        self._pairs: Pairs = ()  # the pairs that the right moves have left

    def scene(self) -> Scene:
        commands = [MOVING, "hint", "new"] if self._is_open() else ["new", "study", "undo"]
        scene = super().scene()
        return scene._replace(
            marks=self._marks(), notes=self._notes(), commands=[*commands, "leave"]
        )

    def _marks(self) -> Marks:
        rules, node = self.game.rules, self.game.node
        if self._refutation and self._refutation.question.node is node.parent:
            return marks_of(rules, self._refutation.for_mover(), is_played=True)
        if won := self._win_played():
            return Marks(list(map(stroke, lines_played(rules, won))))
        return pair_marks(rules.grid, node.position.cells, self._pairs_left)

    @property
    def _pairs_left(self) -> Pairs:
        return pairs_left(self.game.rules, self.game.node, self._pairs) if self._pairs else ()

    def _win_played(self) -> Analysis | None:
        """Give the win that the player has just completed, if it used more than one line."""
        moves = tuple(node.move for node in self.game.line[self._start.ply + 1 :] if node.move)
        won = Analysis(None, moves, plan=self._plan)
        is_won = self._stage is Stage.SOLVED and self.game.outcome
        return won if is_won and len(lines_played(self.game.rules, won)) > 1 else None

    def _notes(self) -> list[str]:
        if self._goal is None:
            return [self._name()]
        return [self._name(), *self._headings, "", self._verdict()]

    def _verdict(self) -> str:
        if self._hints and self._stage is Stage.SOLVED:
            return "Solved, with help."
        return self._stage.value

    @abstractmethod
    def _name(self) -> str:
        """Name the present position, as in "Lesson 2 of 8"."""

    @abstractmethod
    def _task(self) -> str:
        """Say what the player is to do."""

    def _after_solving(self) -> Events:
        return [WHAT_NEXT]

    @abstractmethod
    def _next(self) -> Events:
        """Go on to the next position."""

    def _is_open(self) -> bool:
        return self._stage is Stage.OPEN

    @commands.add("new", "the next one", keys="n", label="next")
    @commands.add("new", "skip this one", keys="n", label="skip", when=_is_open)
    def _new(self) -> Events:
        return self._next()

    def enter(self) -> Events:
        if self._goal is None:
            return []
        if self.game.node is not self._start:
            return [Shown(), for_listeners(f"Back at {self._name().lower()}.")]
        return [Shown(), Said(f"{self._name()}: {self._task()}"), *rows(self.game)]

    def _set(self, puzzle: Puzzle, hints: int = 0) -> Events:
        game = Game(position=puzzle.board)
        self._headings = [puzzle.topic.capitalize(), puzzle.title]
        return self._begin(game, Goal(game.turn, puzzle.length), hints)

    def _begin(self, game: Game, goal: Goal, hints: int = 0) -> Events:
        self.record = Record(game, seated(Person(), Level("expert"), game.position.side))
        self._goal, self._start, self._hints, self._was_solved = goal, game.node, hints, False
        self._reopen()
        return self.enter() + self._remember()

    def _remember(self) -> Events:
        """Store the player's progress, in a subclass that keeps any."""
        return []

    @commands.add("undo", "try again", keys="u", label="try again", aliases="back")
    def _try_again(self) -> Events:
        """Go back to the start. Earlier tries stay as side lines, for study."""
        if not self._goal or self.game.node is self._start:
            raise Refusal("there is nothing to undo")
        self.game.go_to(self._start)
        self._reopen()
        return self.enter()

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    @commands.add(
        "hint", "where to look; then the move", keys="h", label="hint", when=_is_unfinished
    )
    def _hint(self) -> Events:
        is_small = self.game.rules.numbered  # An area would be the whole of a 3x3 board.
        gives_move = self._hints or self._was_solved or is_small
        hint = Hint(self._session) if gives_move else AreaHint(self._session)
        known = self._solution if self.game.node is self._start else None
        return self._session.show_overlay(hint) + (
            hint.take(known) if known and known.reasons else []
        )

    def on_covered(self) -> Events:
        """Count whatever is put over an unsolved puzzle as help."""
        if not self._was_solved:
            self._hints += 1
        return self._remember()

    # Tries

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("the computer is thinking")
        game, side = self.game, self._start.position.side
        game.advance(line)
        self._session.close_overlay()  # A hint's pairs give way to those of the player's move.
        events: Events = [Shown(), self._last_move()]
        if game.outcome and self._goal and self._is_open():
            ended = Analysis(game.outcome.result, (), 0, 0)
            events += self._conclude(self._goal_now(self._goal).is_met(side, ended))
        return events

    def _last_move(self) -> Said:
        return move_made(self.game.rules, self._players, self.game.node)

    @property
    def _moves_made(self) -> int:
        return (self.game.ply - self._start.ply + 1) // 2

    def _is_a_race(self, goal: Goal) -> bool:
        """Tell whether the goal is a win that must be played out within so many moves."""
        return goal.moves is not None and goal.result == SIDES[self._start.position.side]

    def _goal_now(self, goal: Goal) -> Goal:
        """Give what is left of the goal after the player's moves so far."""
        if goal.moves and self._is_a_race(goal):
            return goal._replace(moves=goal.moves - self._moves_made)
        return goal

    def job(self) -> Job[Any] | None:
        """Judge the player's last move. Once the try is over, just find a reply."""
        if not (self._goal and self.is_waiting):
            return None
        rules, node, solution = self.game.rules, self.game.node, self._solution
        busy = f"{side_name(rules, node.position.side)} is thinking"
        if not self._is_open():
            question = Question(node, Aim.LINE, self.context.seconds)
            return job_for(self.context, rules, question, busy, self._play_reply)
        is_first_move = node.parent is self._start
        is_known = is_first_move and solution is not None and node.move == solution.analysis.move
        engine, goal = self.context.engine(rules), self._goal_now(self._goal)
        work = partial(judge, engine, node, goal, is_known)
        return Job(busy, (engine, node, goal), work, self._take_ruling)

    def _play_reply(self, reply: Answer) -> Events:
        game = self.game
        game.advance(format_move(game.rules, reply.analysis.move))
        return [Shown(), self._last_move(), *partner(game.rules, game.node, self._pairs_left)]

    def _take_ruling(self, ruling: Ruling) -> Events:
        """Say whether the try was right, and play the computer's reply to it."""
        assert self._goal
        is_right, purpose, reply = ruling
        rules, is_race = self.game.rules, self._is_a_race(self._goal)
        if is_right is None:
            self._stage = Stage.UNPROVEN
            unproven = Said("That is too deep to prove either way.", tip="{undo} tries again.")
            return [*self._play_reply(reply), unproven]
        if not is_right:
            self._refutation, self._pairs = reply, ()
            shown, *_ = self._play_reply(reply)
            return [shown, *self._why_not(self._goal, ruling), *self._conclude(False)]
        praise: Events = [Said("Right.")]
        if not (is_race or self._pairs_left):
            self._pairs = purpose.analysis.pairs
            praise = [Said(f"Right: it {words.reasons(rules, purpose)}.")]
            praise += how_to_use(rules, self._pairs)
        self._plan = (*self._plan, *reply.analysis.plan)
        shown, *replied = self._play_reply(reply)
        goes_on = not self.game.outcome and (is_race or self._moves_made < self._least_moves)
        return [shown, *praise, *replied, *([] if goes_on else self._conclude(True))]

    def _why_not(self, goal: Goal, ruling: Ruling) -> Events:
        """Explain why a try fails. Its refutation has been played, so the player is to move."""
        rules, reply, found = self.game.rules, ruling.reply, ruling.reply.analysis
        answer = words.in_prose(rules, found.move)
        names, is_planned = words.LineNames(rules), reply.steps and reply.is_win
        harm = words.own_goal(rules, ruling.purpose, names)
        lead = f"No: it {harm}. The" if harm else "No: the"
        why = f"is {answer}" if is_planned else f"{answer} {words.reasons(rules, reply, names)}"
        claim = f"{words.claim(rules, found)} {plan(rules, reply, names)}".rstrip()
        if found.result in (None, self.game.turn):
            claim = f"{words.winner(rules, goal.result)} can no longer win in time."
        return [Said(f"{lead} answer {why}."), Said(claim)]

    def _conclude(self, is_right: bool | None) -> Events:
        if not is_right:
            self._stage = Stage.FAILED
            return [Said(tip="{undo} tries again; {study} shows why.")]
        self._stage, self._was_solved = Stage.SOLVED, True
        events: Events = [Said(self._verdict())]
        if won := self._win_played():
            events.append(Said(outline(self.game.rules, won, words.LineNames(self.game.rules))))
        if self._pairs_left and self._least_moves == 1:
            events.append(Said("You can play the pairs out."))
        return [*events, *self._after_solving(), *self._remember()]
