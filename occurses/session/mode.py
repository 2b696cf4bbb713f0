"""What playing, studying, puzzles and the list of games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from ..game import Game
from ..record import Players, Record
from ..rules import DRAW, SIDES
from .commands import Commands
from .context import Context
from .events import Events, Shown
from .phrases import ending_style, entrant_name, result_line, side_name, standing
from .scene import Scene, Seat
from .worker import Job


class Mode(ABC):
    """A Refusal from any of its methods or commands leaves everything as it was."""

    is_shared = False  # with another machine, so that its moves cannot be rewritten
    is_replay = False  # it shows games as they were played
    has_board = True  # on which moves can be made
    commands: Commands[Any] = Commands()

    def __init__(self, context: Context, record: Record) -> None:
        self.context = context
        self.record = record  # what `save` writes

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.record.game

    @property
    def _players(self) -> Players:
        return self.record.players

    @property
    def is_waiting(self) -> bool:
        """Whether a move from the keyboard must wait for somebody else."""
        return not (self.game.outcome or self._players[self.game.position.side].is_here)

    @property
    def opponent_has_left(self) -> bool:
        """Tell whether the player on the other machine has gone, so that no move will come."""
        return False

    @abstractmethod
    def move(self, line: str) -> Events: ...

    def scene(self) -> Scene:
        """The board and its players, to which a mode adds the rest."""
        game, rules = self.game, self.game.rules
        return Scene(
            rules,
            game.node,
            game.outcome,
            result_line(rules, game.outcome.result) if game.outcome else "",
            f"{rules.title} · {rules.subtitle}",
            [self._seat(side) for side in (0, 1)],
            standing(game, self._players),
            may_number=bool(game.outcome or self.record.game.outcome),
            ending_style=ending_style(self._players, game.outcome.result if game.outcome else DRAW),
        )

    def _seat(self, side: int) -> Seat:
        game, record, player = self.game, self.record, self._players[side]
        role, number = game.rules.side_names[side], SIDES[side].upper()
        name = entrant_name(record, record.players.index(player)) if record.match else player.name
        level = f" ({player.label})" if player.label not in ("", name) else ""
        title = f"{number} {role}" if len(role) > len(number) else side_name(game.rules, side)
        titles = [name, f"as {role}{level}"] if name else [title + level]
        to_move = side == game.position.side and not game.outcome
        won = game.outcome and game.outcome.result == SIDES[side] and not record.match_result
        style = "accent" if to_move else "good" if won else "bold"
        return Seat(titles, style, to_move)

    def reminders(self) -> list[str]:
        """What must stay in sight while another mode lies over it."""
        return []

    def job(self) -> Job[Any] | None:
        """What the computer should be doing now. Asking changes nothing."""
        return None

    def bookmark(self) -> Callable[[], Events] | None:
        """Remember the mode's state, and give a function that restores it.

        The screen uses this to cancel a key that turns out to begin a typed word, so the function
        must undo a move or any command marked `is_reversible`. A mode gives None if it cannot do
        that, as when a move goes to another machine.
        """
        return None

    def enter(self) -> Events:
        """It has come to the top of the stack."""
        return [Shown()]

    def on_covered(self) -> Events:
        """An overlay or another mode now lies over it."""
        return []

    def close(self) -> None:  # noqa: B027 - most modes hold nothing
        """It has left the stack."""


class Overlay(ABC):
    """It lies over the board on show, as a hint does."""

    commands: Commands[Any] = Commands()

    @abstractmethod
    def decorate(self, scene: Scene) -> Scene: ...

    @abstractmethod
    def job(self) -> Job[Any] | None:
        """It comes before the mode's."""

    def follow_board(self) -> Events | None:
        """The board has changed. None takes the overlay away."""
        return None
