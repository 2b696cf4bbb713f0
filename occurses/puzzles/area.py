"""This module has the first hint in a puzzle, which only says where to look."""

from collections.abc import Sequence

from ..coach.hints import Hint
from ..coach.inquiry import Answer
from ..session.events import Events, Said
from ..session.scene import Marks, Scene

SIDE = 3  # squares


class AreaHint(Hint):
    """An AreaHint frames the quarter of the board that holds the best move."""

    _squares: Sequence[int] = ()

    def take(self, found: Answer) -> Events:
        self._found, grid = found, self._game.rules.grid
        left, top = (each - each % SIDE for each in grid.point(found.analysis.move.square))
        right, bottom = min(left + SIDE, grid.columns) - 1, min(top + SIDE, grid.rows) - 1
        self._squares = [grid.square(left, top), grid.square(right, bottom)]
        where = f"columns {left} to {right}, rows {top} to {bottom}"
        return [Said(f"Look in {where}.", tip="{hint} again gives the move.")]

    def decorate(self, scene: Scene) -> Scene:
        return scene._replace(marks=Marks(area=self._squares))
