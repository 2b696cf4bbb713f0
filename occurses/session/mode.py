"""What playing, studying, puzzles and the list of games have in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from ..coach import words
from ..coach.inquiry import Answer, Question, Ratings, answer
from ..engine import Aim, Engine
from ..game import Game
from ..record import Players, Record
from ..rules import Refusal
from .commands import Commands
from .context import Context
from .events import Events, Pointed, Shown, for_listeners
from .worker import Job


def ask_engine(engine: Engine, question: Question, stop: threading.Event) -> Answer:
    return answer(engine, question, stop.is_set)


class Mode(ABC):
    """A Refusal from any of its methods leaves everything as it was."""

    is_game = False  # a game is saved, and takes the commands that the modes above it lack
    is_shared = False  # with another machine, so that its moves cannot be rewritten
    is_replay = False  # it shows games as they were played
    has_board = True  # on which moves can be made
    commands = Commands()

    def __init__(self, context: Context, record: Record) -> None:
        self.context = context
        self.record = record  # what `save` writes
        self.hint: Answer | None = None
        self.ratings: Ratings | None = None
        self.area: tuple[int, ...] = ()  # squares to look at
        self._wants_hint = False

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.record.game

    @property
    def players(self) -> Players:
        return self.record.players

    @property
    def is_waiting(self) -> bool:
        """Whether a move from the keyboard must wait for somebody else."""
        return not (self.game.outcome or self.players[self.game.position.side].is_here)

    @abstractmethod
    def summary(self) -> object:
        """The facts that stand beside the board."""

    @abstractmethod
    def move(self, line: str) -> Events: ...

    def enter(self) -> Events:
        """It has come to the top of the stack."""
        return self.show()

    def notes(self) -> list[str]:
        """Short lines; an empty one parts them into groups."""
        return []

    def status(self) -> list[str]:
        """What stays true until further notice, and so stays on a screen."""
        return []

    def note_help(self) -> Events:
        """Its position is about to be studied."""
        return []

    def close(self) -> None:  # noqa: B027 - most modes hold nothing
        """It has left the stack."""

    def show(self, move: str = "") -> Events:
        """After any change of the board, since what was said of the last one no longer holds."""
        self._hide()
        return [Shown(move)]

    # The computer's help with the position on show

    @property
    def pointer(self) -> Answer | None:
        """The move and the reasons that are marked on the board."""
        return self.hint

    def job(self) -> Job | None:
        if self._wants_hint:
            return self._inquiry("Looking for the best move", self._best_line(), self._take_hint)
        if self.ratings and (question := self.ratings.question()):
            return self._inquiry("Proving every move", question, self._take_rating)
        return None

    def _best_line(self) -> Question:
        return Question(self.game.node, Aim.LINE, self.context.seconds)

    def _inquiry(self, busy: str, question: Question, take: Callable[[Answer], Events]) -> Job:
        return Job(busy, ask_engine, (self.context.engine(self.game.rules), question), take)

    def _clear_for_help(self) -> None:
        if self.is_waiting:
            raise Refusal("it is not your turn")
        self._hide()

    def _hint(self) -> Events:
        self._clear_for_help()
        self._wants_hint = True
        return []

    def _take_hint(self, found: Answer) -> Events:
        self.hint, self._wants_hint = found, False
        move = found.analysis.move
        return [
            Pointed(move.square if move.origin is None else move.origin),
            *words.hint(self.game.rules, found),
        ]

    def _rate(self) -> Events:
        self._clear_for_help()
        self.ratings = Ratings(self.game, self.context.seconds)
        return self._take_rating(None)

    def _take_rating(self, found: Answer | None) -> Events:
        assert self.ratings
        if found:
            self.ratings.add(found)
        if self.ratings.question():
            return []
        return list(
            map(
                for_listeners, words.ratings(self.game.rules, self.ratings, self.game.position.side)
            )
        )

    def _hide(self) -> Events:
        self.hint, self.ratings, self.area, self._wants_hint = None, None, (), False
        return []
