"""This module poses the mistakes that a study has found as puzzles."""

from ..coach.mistakes import Mistake
from ..coach.words import in_prose
from ..game import Game
from ..rules import DRAW, SIDES
from ..rules.notation import format_board
from ..session.core import Session
from ..session.events import Events, Said
from ..session.phrases import counted, side_name
from .attempt import WHAT_NEXT, Attempt


class Retry(Attempt):
    def __init__(self, session: Session, mistakes: list[Mistake]) -> None:
        super().__init__(session)
        self._rules, self._mistakes, self._number = session.mode.game.rules, mistakes, 0
        self._next()

    @property
    def _mistake(self) -> Mistake:
        return self._mistakes[self._number - 1]

    def _next(self) -> Events:
        if self._number == len(self._mistakes):
            return [*self._session.leave(), Said("That was the last mistake.")]
        self._number += 1
        mistake = self._mistake
        line = mistake.node.line
        # The moves are replayed, since in Morris earlier positions count towards a repetition.
        game = Game(*self._rules.spec, format_board(self._rules, line[0].position))
        game.replay_to(line[-2])
        self._solution = mistake.better
        self._headings = [f"Move {mistake.node.ply}", _aim(mistake).capitalize()]
        return self._begin(game, mistake.goal)

    def _name(self) -> str:
        return f"Mistake {self._number} of {len(self._mistakes)}"

    def _task(self) -> str:
        rules, node = self._rules, self._mistake.node
        assert node.move
        played = f"At move {node.ply} {side_name(rules, self._mistake.side)} played"
        return (
            f"{played} {in_prose(rules, node.move)}. Find a better move, and {_aim(self._mistake)}."
        )

    def _after_solving(self) -> Events:
        last = Said(tip="That was the last mistake: {leave} goes back to the study.")
        return [last if self._number == len(self._mistakes) else WHAT_NEXT]


def _aim(mistake: Mistake) -> str:
    result, moves = mistake.goal
    if result == DRAW:
        return "keep the draw"
    if result == SIDES[mistake.side]:
        return f"win in {moves}" if moves else "keep the win"
    return f"make the win take {counted(moves or 0, 'move')}"
