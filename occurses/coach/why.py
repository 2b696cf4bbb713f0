"""The overlays that `why` opens: the steps of a plan, and Chaos's pairs."""

from collections.abc import Sequence

from ..engine import Pairs
from ..rules import Move
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, for_listeners
from ..session.mode import Overlay
from ..session.scene import Scene
from .inquiry import EngineAnswer
from .pairs import pairs_left, pairs_remark, partner
from .steps import Step, steps_of


def explain(session: Session, found: EngineAnswer) -> Events:
    """Show the pairs or the plan behind the best move in the position on show."""
    steps = steps_of(session.mode.game.rules, found)
    return walk_through(session, steps, found.analysis.pairs, found.analysis.move)


def walk_through(
    session: Session, steps: Sequence[Step], pairs: Pairs = (), move: Move | None = None
) -> Events:
    """Open an explanation that the player steps through with the `why` command.

    If it ends with Chaos's `pairs`, they stay on the board when play goes on. `move` is the move
    that Chaos must still make for them to hold, if any.
    """
    pairs_shown = PairsShown(session, pairs, move) if pairs else None
    if pairs_shown and len(steps) == 1:
        return [*session.show_overlay(pairs_shown), for_listeners(steps[0].remark.said.aloud())]
    return StepsShown(session, steps, pairs_shown).show()


class StepsShown(Overlay):
    """A plan, played out on the board a step at a time.

    A listener hears all the steps at once.
    """

    def __init__(self, session: Session, steps: Sequence[Step], pairs: Overlay | None) -> None:
        self._session, self._steps = session, steps
        self._pairs = pairs  # They take over when a move is made.
        self._index = 0
        self._before = session.overlay  # any hint, which Escape goes back to

    def show(self) -> Events:
        spoken = [for_listeners(step.remark.said.aloud()) for step in self._steps]
        return [*self._session.show_overlay(self), *spoken]

    @Command("why", "the next step", keys="w", label="next step")
    def _next(self) -> Events:
        self._index = (self._index + 1) % len(self._steps)
        return self.show()

    @Command("hide", "leave the explanation", keys="escape", label="back")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return self._session.show_overlay(self._before) if self._before else []

    def follow_board(self) -> Events | None:
        if self._pairs is None:
            return None
        self._session.replace_overlay(self._pairs)
        return self._pairs.follow_board()

    def decorate(self, scene: Scene) -> Scene:
        board, (said, marks) = self._steps[self._index]
        is_last = self._index + 1 == len(self._steps)
        if scene.moves and board is not scene.node:  # A study's panels speak of another position.
            scene = scene._replace(notes=[f"After move {board.ply}"], moves=())
        return scene._replace(
            node=board,
            outcome=None,
            banner=(),
            title=f"Why · step {self._index + 1} of {len(self._steps)}",
            marks=marks,
            caption=said._replace(tip="" if is_last else "{why} goes on."),
            commands=["hide"] if is_last else ["why", "hide"],
        )


class PairsShown(Overlay):
    """Chaos's pairs, which stay on the board for as long as they still stop every line."""

    def __init__(self, session: Session, pairs: Pairs, move: Move | None) -> None:
        self._session, self._game = session, session.mode.game
        self._all_pairs = self._pairs = pairs
        self._move = move  # None once the board has changed

    @Command("hide", "take the pairs off the board", keys="escape", label="hide")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []

    def follow_board(self) -> Events | None:
        game = self._session.mode.game
        if game is not self._game or game.is_over:
            return None
        self._move, self._pairs = None, pairs_left(game.rules, game.node, self._all_pairs)
        return [partner(game.rules, game.node, self._pairs)] if self._pairs else None

    def decorate(self, scene: Scene) -> Scene:
        said, marks = pairs_remark(scene.rules, scene.node, self._pairs, self._move)
        commands = [name for name in scene.commands if name not in ("why", "leave")]
        return scene._replace(marks=marks, caption=said, commands=[*commands, "hide"])
