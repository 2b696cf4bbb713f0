"""Order and Chaos, by Stephen Sniderman (Games magazine, 1981)."""

from .base import Rules
from .grid import Symmetry
from .values import MARKS, Position

ORDER, CHAOS = 0, 1  # the two sides


class OrderChaos(Rules):
    name = "order-chaos"
    title = "Order and Chaos"
    size = (6, 6, 5)
    variants = (
        ("five-or-more", "five or more in a row"),
        ("exactly-five", "exactly five in a row; six do not count"),
    )
    summary = (
        "Order moves first. On your turn, put either mark, X or O, on any empty square. "
        "Five equal marks in a row, column or diagonal win for Order, whoever placed the last. "
        "A full board without them wins for Chaos."
    )
    side_names = ("Order", "Chaos")
    zero_is_a_mark = False
    symmetry = Symmetry.FULL
    solver = "order"

    def marks(self, side: int) -> str:
        return MARKS

    def runs(self, cells: str, through: int | None = None) -> list[range]:
        runs = super().runs(cells, through)
        return [run for run in runs if len(run) == self.grid.length or self.rule == "five-or-more"]

    def spoilers(self, line: range) -> tuple[int, ...]:
        return self.grid.lines[line] if self.rule == "exactly-five" else ()

    def run_result(self, position: Position, mark: str) -> str:
        return "p1"

    def full_board_result(self) -> str:
        return "p2"

    def goal(self, side: int) -> str:
        return "make five X or five O in a row" if side == 0 else "fill the board without a five"
