"""The first hint in a puzzle, which only says where to look."""

from collections.abc import Sequence

from ..coach.hints import Hint
from ..coach.inquiry import Answer
from ..session.events import Events, Said
from ..session.scene import Marks, Scene

SIDE = 3  # squares


class AreaHint(Hint):
    _squares: Sequence[int] = ()

    def take(self, found: Answer) -> Events:
        self._found, grid = found, self._game.rules.grid
        left, top = (each - each % SIDE for each in grid.point(found.analysis.move.square))
        self._squares = [grid.square(left + step, top + step) for step in (0, SIDE - 1)]
        where = f"columns {left} to {left + SIDE - 1}, rows {top} to {top + SIDE - 1}"
        return [Said(f"Look in {where}.", tip="{hint} again gives the move.")]

    def decorate(self, scene: Scene) -> Scene:
        return scene._replace(marks=Marks(area=self._squares))
