"""Games that are added as docs/code.md describes. They are no part of the product."""

from occurses.rules import EMPTY, MNK, IllegalMove, OrderChaos, Rules
from occurses.rules.grid import Symmetry


class Gravity(Rules):
    """A mark needs the floor or another mark under it. This class declares nothing else."""

    name = title = "gravity"
    size = (4, 3, 3)
    resizable = True
    numbered = True

    def _has_support(self, cells, square):
        below = square + self.grid.columns
        return below >= self.grid.area or cells[below] != EMPTY

    def moves(self, position):
        moves = super().moves(position)
        return [move for move in moves if self._has_support(position.cells, move.square)]

    def check(self, position, move):
        super().check(position, move)
        if not self._has_support(position.cells, move.square):
            raise IllegalMove("nothing holds a mark up there")


class MirroredGravity(Gravity):
    name = title = "mirrored-gravity"
    symmetry = Symmetry.LEFT_RIGHT


class LosingLine(MNK):
    """The solver of m,n,k would prove the wrong side to win this."""

    name = title = "losing-line"
    size = (3, 3, 3)

    def run_result(self, position, mark):
        return "p2" if mark == "X" else "p1"


class WideOrderChaos(OrderChaos):
    name = title = "wide-order-chaos"
    size = (7, 7, 5)


def line_loses(spec):
    """Whether the side that completes a line loses, so that the loser makes the last move."""
    return spec[0] == LosingLine.name or "misere" in spec


ADDED_GAMES = [Gravity, MirroredGravity, LosingLine, WideOrderChaos]
# Above nine squares the general solver takes short cuts, and on twelve minimax can still check it.
SMALL_ADDED = [(game.name, None, (4, 3, 3)) for game in ADDED_GAMES if game.solver == "graph"]
WIDE_ORDER_CHAOS = [("wide-order-chaos", rule, None) for rule in dict(OrderChaos.variants)]
ADDED_SPECS = [*SMALL_ADDED, ("gravity", None, (7, 6, 4)), *WIDE_ORDER_CHAOS]
