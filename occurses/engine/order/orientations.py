"""One standard form for the 16 boards that play alike.

They are a board's turns and mirror images, each with the marks swapped or not.
"""

from operator import itemgetter
from typing import NamedTuple

from ...rules import MARKS, Move, other_mark
from ...rules.grid import Grid, Symmetry

BOARD = Grid(6, 6, 6, Symmetry.FULL)  # Its lines are the tracks of six squares.
_SWAP_MARKS = str.maketrans(MARKS, MARKS[::-1])
_TURNS = [(itemgetter(*sources), sources) for sources in BOARD.symmetries]


class Orientation(NamedTuple):
    """One of the 16 forms of a board, with the way back to the real one."""

    cells: str
    sources: tuple[int, ...]  # for each of its squares, the square of the real board
    swapped: bool  # whether X and O are swapped

    def on_the_board(self, move: Move) -> Move:
        """Turn a move in this orientation into the move on the real board."""
        return Move(self.sources[move.square], other_mark(move.mark) if self.swapped else move.mark)


def standard_orientations(cells: str) -> list[Orientation]:
    """List the orientations that show a board in its standard form.

    A symmetrical board has several.
    """
    forms = []
    for turn, sources in _TURNS:
        image = "".join(turn(cells))
        forms += [(image, sources, False), (image.translate(_SWAP_MARKS), sources, True)]
    standard, _, _ = max(forms)
    return [Orientation(*form) for form in forms if form[0] == standard]
