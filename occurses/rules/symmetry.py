"""The turns and mirror images of a board, for those who search or count."""

from functools import lru_cache
from itertools import product

from .grid import Grid
from .values import Position


@lru_cache(maxsize=32)
def symmetries(grid: Grid) -> list[tuple[int, ...]]:
    """Each as the source of every square."""
    found = []
    swaps = (False, True) if grid.columns == grid.rows else (False,)
    for swap, flip_x, flip_y in product(swaps, (False, True), (False, True)):
        sources = []
        for x, y in map(grid.point, range(grid.area)):
            x = grid.columns - 1 - x if flip_x else x
            y = grid.rows - 1 - y if flip_y else y
            sources.append(grid.square(y, x) if swap else grid.square(x, y))
        found.append(tuple(sources))
    return found


def images(grid: Grid, cells: str) -> set[str]:
    return {"".join([cells[source] for source in sources]) for sources in symmetries(grid)}


def canonical(grid: Grid, position: Position) -> Position:
    """The one position that stands for all of its images."""
    return Position(min(images(grid, position.cells)), position.side)


def distance_from_centre(grid: Grid, square: int) -> float:
    x, y = grid.point(square)
    return abs(x - (grid.columns - 1) / 2) + abs(y - (grid.rows - 1) / 2)


def track_of(grid: Grid, line: range) -> range:
    """The whole row, column or diagonal."""
    return next(track for track in grid.tracks if line[0] in track and line[-1] in track)
