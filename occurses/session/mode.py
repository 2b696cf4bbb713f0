"""The base classes of modes and overlays.

A mode is an activity, such as a game or a study. An overlay adds something, such as a hint, to a
mode's board.
"""

from abc import ABC, abstractmethod
from typing import Any

from ..players import Players
from ..record import Record
from ..round import Round
from ..rules import DRAW, SIDES
from ..tree import Cursor
from .commands import CommandOwner
from .context import Context
from .events import Events, Said, Shown
from .phrases import YOU, ending, ending_style, entrant_in, match_ending, side_name, turn
from .question import YesOrNo
from .scene import Scene, Seat
from .worker import Job


class Mode(CommandOwner, ABC):
    """One activity, such as a game, a study, a puzzle or the list of games.

    A Refusal from any of its methods or commands must leave everything as it was.
    """

    is_shared = False  # whether another machine has this game too, so that it cannot be rewritten
    is_replay = False  # whether it shows games as they were played

    def __init__(self, context: Context, record: Record) -> None:
        self.context = context
        self.record = record  # what `save` writes

    @property
    def game(self) -> Cursor:
        """The game on show."""
        return self.record.game

    @property
    def _round(self) -> Round:
        """The round on show."""
        return self.record.present

    @property
    def _players(self) -> Players:
        return self.record.players

    @property
    def is_waiting(self) -> bool:
        """Whether a move from the keyboard must wait for somebody else."""
        return not (self.game.is_over or self._players[self.game.position.side].is_here)

    @property
    def opponent_has_left(self) -> bool:
        """Whether the player on the other machine has gone, so that no move will come."""
        return False

    @property
    def question(self) -> YesOrNo | None:
        """The unanswered question from the player on the other machine, if there is one."""
        return None

    @property
    def cost_of_answer(self) -> str:
        """A sentence on what it would cost the player to be shown the best move, if anything."""
        return ""

    @abstractmethod
    def move(self, line: str) -> Events:
        """Carry out a move from the keyboard."""

    def scene(self) -> Scene:
        """Describe the board and its players. Each mode adds the rest."""
        game, rules = self.game, self.game.rules
        return Scene(
            rules,
            game.node,
            game.outcome,
            f"{rules.title} · {rules.subtitle}",
            [self._seat(side) for side in (0, 1)],
            notes=self.panel_lines(),
            may_number=game.is_over or self.record.game.is_over,
            ending_style=ending_style(self._players, game.outcome.result if game.outcome else DRAW),
        )

    def standing(self) -> Said:
        """Say whose turn it is, or how the game ended."""
        game, players = self.game, self._players
        if game.is_cut_short:
            return Said(match_ending(self.record))
        return ending(game, players) if game.outcome else Said(turn(game, players))

    def panel_lines(self) -> list[str]:
        """List the short facts that stand under the seats. An empty one starts a new group."""
        return []

    def _seat(self, side: int) -> Seat:
        game, record, player = self.game, self.record, self._players[side]
        name = player.label
        if record.match:
            name = entrant_in(record, self._round, side)
        elif not (name or self._players[1 - side].is_person):
            name = YOU
        role = game.rules.side_names[side]
        if name:  # In a match, two computers of one level are Player A and Player B.
            level = f" ({player.label})" if player.label not in ("", name) else ""
            titles = [name, f"as {role}{level}"]
        elif len(role) > 2:  # The role is a word such as Order, and not just X or P1.
            titles = [f"{SIDES[side].upper()} {role}"]
        else:
            titles = [side_name(game.rules, side)]
        if not game.is_over and side == game.position.side:
            return Seat(titles, "accent", is_to_move=True)
        has_won = game.outcome and game.outcome.result == SIDES[side] and not record.match_result
        return Seat(titles, "good" if has_won else "bold", is_to_move=False)

    def reminders(self) -> list[str]:
        """Return the lines that must stay in sight while another mode lies over this one."""
        return []

    def job(self) -> Job[Any] | None:
        """Say what the computer should be working on now. Asking must change nothing."""
        return None

    def enter(self) -> Events:
        """Show this mode. This is called whenever it comes to the top of the stack."""
        return [Shown()]

    def on_covered(self) -> Events:
        """React to an overlay or another mode being put over this one."""
        return []

    def close(self) -> None:
        """Release any sockets and threads. This is called when the mode leaves the stack."""

    def parting_words(self) -> list[str]:
        """Return the lines to print if the program ends while this mode is open."""
        return []


class Overlay(CommandOwner, ABC):
    """Something that is added to the board of the mode on show, such as a hint."""

    @abstractmethod
    def decorate(self, scene: Scene) -> Scene:
        """Return the mode's scene with this overlay's additions."""

    def job(self) -> Job[Any] | None:
        """Say what the computer should be working on. This comes before the mode's own job."""
        return None

    def follow_board(self) -> Events | None:
        """Adjust to a changed board and return any news, or return None to be closed."""
        return None
