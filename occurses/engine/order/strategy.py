"""Order's win from the empty board, after the repository benhead/order-and-chaos.

Order forces four in a row in the central 4x4, and answers a mark at one end of such a row with the
other mark at the other end. The four then becomes exactly five. The central game is solved in
milliseconds, so no table is stored and `--time` does not apply.
"""

import math
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from ...rules import EMPTY, ORDER, Move, other_mark
from ..clock import Clock, OutOfTime
from ..targets import Targets
from .orientations import BOARD, Orientation, standard_orientations
from .search import OrderSearch

CENTRE = [BOARD.square(x, y) for y in range(1, 5) for x in range(1, 5)]
TRACKS = [track for track in BOARD.tracks if track[1] in CENTRE]
PASS = len(CENTRE)  # A 17th square, on no line, stands for an odd square left on the border.
UNTIMED_NODES = 1000  # The strategy's own positions take fewer than 500.

_ENDS = [(track[end], track[5 - end]) for track in TRACKS for end in (0, 5)]
_read_tracks = itemgetter(*(slice(track.start, track.stop, track.step) for track in TRACKS))
# The middles of the tracks, in the numbers of the 4x4 board.
_FOURS = [
    range(first, last + 1, (last - first) // 3)
    for first, last in ((CENTRE.index(track[1]), CENTRE.index(track[4])) for track in TRACKS)
]
_TARGETS = Targets(PASS + 1, dict.fromkeys(_FOURS, ()))


def strategy_moves(cells: str) -> list[Move]:
    """List Order's next move and its mirror images, or none if the centre cannot be won.

    Order completes a central four, or else answers a marked end, or else plays in the centre.
    """
    for track, text in zip(TRACKS, _read_tracks(cells), strict=True):
        if text[1:5] in ("XXXX", "OOOO") and EMPTY in text:
            return [Move(track[text.index(EMPTY)], text[1])]
    for end, far_end in _ENDS:
        if cells[end] != EMPTY and cells[far_end] == EMPTY:
            return [Move(far_end, other_mark(cells[end]))]
    orientations = _central_orientations(cells)
    move = _central_move(orientations[0].cells)
    return [orientation.on_the_board(move) for orientation in orientations if move]


def centre_is_won(cells: str, clock: Clock) -> bool:
    """Tell whether Order, with Chaos to move, is proven to force a central four that grows to five.

    A short search is made whatever the clock says. A longer one keeps to the clock.
    """
    cells = _central_orientations(cells)[0].cells
    if (is_won := _wins_centre_quickly(cells)) is not None:
        return is_won
    with clock.share(0.5):
        return _wins_centre(cells, clock)
    return False


def _central_orientations(cells: str) -> list[Orientation]:
    board = list(cells)
    for track in TRACKS:
        if board[track[0]] + board[track[5]] in ("XO", "OX"):
            board[track[0]] = board[track[5]] = EMPTY  # Unlike ends are as good as empty ones.
    return standard_orientations("".join(board))


def _central_game(cells: str) -> tuple[int, int, int]:
    """Return the state, live targets and empty squares of the 4x4 game.

    A track with a mark left on an end is dropped, since its four might not become a five. That only
    takes chances from Order, so a win that is found here is real.
    """
    state, empty = _TARGETS.load("".join(cells[square] for square in CENTRE))
    for line, track in enumerate(TRACKS):
        if cells[track[0]] + cells[track[5]] != 2 * EMPTY:
            state &= ~(((1 << line) | (1 << (line + len(TRACKS)))) * _TARGETS.every_need)
    odd_border = (cells.count(EMPTY) - empty.bit_count()) % 2
    return state, _TARGETS.live(state), empty | (odd_border << PASS)


@lru_cache(maxsize=20_000)
def _central_move(cells: str) -> Move | None:
    """Find a winning move of the central game, trying the quickest wins first."""
    state, live, empty = _central_game(cells)
    search = OrderSearch(_TARGETS, Clock())
    moves = [move for move in search.moves(state, empty, ORDER) if move % _TARGETS.area != PASS]
    wins = (move for move in moves if state & _TARGETS.helps[move])
    later_wins = (
        move
        for depth in (2, 3, math.inf)
        for move in moves
        if search.after_order(state, live, empty, move, depth)
    )
    for move in chain(wins, later_wins):
        square, mark, _ = _TARGETS.move(move)
        return Move(CENTRE[square], mark)
    return None


@lru_cache(maxsize=1000)
def _wins_centre_quickly(cells: str) -> bool | None:
    """Tell whether the centre is won, or return None if a short search cannot settle that."""
    try:
        return _wins_centre(cells, Clock(nodes=UNTIMED_NODES))
    except OutOfTime:
        return None


def _wins_centre(cells: str, clock: Clock) -> bool:
    return bool(OrderSearch(_TARGETS, clock).chaos_to_move(*_central_game(cells), math.inf))
