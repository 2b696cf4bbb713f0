"""Tic-tac-toe, with its misere and wild forms."""

from .base import Rules
from .grid import Symmetry
from .values import MARKS, SIDES, Position, Size


class TicTacToe(Rules):
    name = "tictactoe"
    title = "Tic-tac-toe"
    variants = (
        ("normal", "three in a row wins"),
        ("misere", "three in a row loses"),
        ("wild", "either mark; completing a line wins"),
    )
    summary = (
        "Take turns to mark an empty square. Three equal marks in a row, column or diagonal "
        "end the game. A full board without them is a draw."
    )
    side_names = ("X", "0")
    symbols = "-X0"
    numbered = True
    is_classic = True
    symmetry = Symmetry.FULL

    def __init__(self, rule: str | None = None, size: Size | None = None) -> None:
        super().__init__(rule, size)
        if self.rule == "wild":
            self.side_names = ("P1", "P2")

    def marks(self, side: int) -> str:
        return MARKS if self.rule == "wild" else MARKS[side]

    def run_result(self, position: Position, mark: str) -> str:
        mover = 1 - position.side  # who has just made the run
        return SIDES[1 - mover if self.rule == "misere" else mover]

    def goal(self, side: int) -> str:
        if self.rule == "wild":
            return "complete three X or three 0"
        return "avoid three in a row" if self.rule == "misere" else super().goal(side)
