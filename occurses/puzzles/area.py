"""The first hint in a puzzle, which only says where to look."""

from ..coach.hints import Hint
from ..coach.inquiry import EngineAnswer
from ..coach.remarks import Remark
from ..session.events import Events, Said, for_listeners
from ..session.scene import Marks

SIDE = 3  # squares


class AreaHint(Hint):
    """A frame around the quarter of the board that holds the best move."""

    def _take(self, found: EngineAnswer) -> Events:
        self.found = found  # The cursor stays, since it would give the move away.
        return [for_listeners(self._remark(found).said.aloud())]

    def _remark(self, found: EngineAnswer) -> Remark:
        grid = self._game.rules.grid
        left, top = (each - each % SIDE for each in grid.point(found.analysis.move.square))
        right, bottom = min(left + SIDE, grid.columns) - 1, min(top + SIDE, grid.rows) - 1
        spoken = f"Look in columns {left} to {right}, rows {top} to {bottom}."
        cost = ", which counts as a miss" if self._session.mode.cost_of_answer else ""
        said = Said("Look inside the heavy frame.", spoken, f"{{hint}} again gives the move{cost}.")
        return Remark(said, Marks(area=[grid.square(left, top), grid.square(right, bottom)]))
