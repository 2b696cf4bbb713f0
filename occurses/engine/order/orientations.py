"""The 16 ways to see one board: its turns and mirror images, with the marks swapped or not."""

from operator import itemgetter
from typing import NamedTuple

from ...rules import MARKS, Move, other_mark
from ...rules.grid import Grid

BOARD = Grid(6, 6, 6)  # its lines are the long tracks
_SWAP_MARKS = str.maketrans(MARKS, MARKS[::-1])
_TURNS = [(itemgetter(*sources), sources) for sources in BOARD.symmetries]


class Orientation(NamedTuple):
    cells: str
    sources: tuple[int, ...]
    swapped: bool

    def on_the_board(self, move: Move) -> Move:
        return Move(self.sources[move.square], other_mark(move.mark) if self.swapped else move.mark)


def standard_orientations(cells: str) -> list[Orientation]:
    """They all show the one board that stands for the 16."""
    orientations = []
    for turn, sources in _TURNS:
        image = "".join(turn(cells))
        orientations += [(image, sources, False), (image.translate(_SWAP_MARKS), sources, True)]
    simplest = max(orientations)[0]
    return [Orientation(*orientation) for orientation in orientations if orientation[0] == simplest]
