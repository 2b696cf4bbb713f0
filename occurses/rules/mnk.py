"""The game m,n,k, which is won by K or more in a row on M columns and N rows."""

from .base import Rules
from .grid import Symmetry
from .values import Size

GOMOKU = "gomoku"  # the name of the game in its default size


class MNK(Rules):
    name = "mnk"
    size = (15, 15, 5)
    resizable = True
    symmetry = Symmetry.FULL
    solver = "duel"
    title = "m,n,k"
    summary = (
        "X moves first. Take turns to put your mark on an empty square. The first to have a "
        "long enough run in a row, column or diagonal wins; a longer run counts too. "
        "A full board without one is a draw."
    )

    def __init__(self, rule: str | None = None, size: Size | None = None) -> None:
        super().__init__(rule, size)
        if self.size == MNK.size:
            self.nickname, self.title = GOMOKU, "Gomoku"
