"""The parts that a session is made of: a display, an activity, and the computer's jobs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from ..game import Game
from ..rules import Refusal
from ..tuples import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .review import Review

Cancelled = Callable[[], bool]
Effects = Iterator[Callable[[], object]]


class Job(NamedTuple):
    """Thinking that may run on another thread.

    `work` touches only its own copies. It yields effects, which the event loop applies for as
    long as this very job is the session's current one.
    """

    label: str
    work: Callable[[Cancelled], Effects]
    pause: float = 0  # seconds for a watcher to take in the board first


class Display(ABC):
    spoken: bool  # whether words must carry what a screen would show

    @abstractmethod
    def show_board(self, game: Game) -> None: ...

    @abstractmethod
    def show_help(self) -> None: ...

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def warn(self, text: str) -> None:
        """Say something that must get through even where words are not wanted."""

    @abstractmethod
    def how(self, command: str) -> str:
        """What the player presses or types for this command."""


class Activity(ABC):
    """Playing, reviewing or solving puzzles."""

    is_puzzle = False

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game on show."""

    @property
    @abstractmethod
    def seats(self) -> tuple[str, str]: ...

    @abstractmethod
    def move(self, line: str) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def notes(self) -> list[str]:
        """What stands beside the board."""

    @abstractmethod
    def due(self) -> Job | None:
        """What the computer should be doing now."""

    def as_review(self) -> Review | None:
        return None

    def redo(self) -> None:
        raise Refusal("there is nothing to redo")

    def carry_on(self) -> None:
        raise Refusal("there is nothing to continue")
