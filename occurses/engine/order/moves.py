"""Which Order and Chaos moves to try, and in what order."""

from functools import lru_cache

from ..targets import Targets

ORDER, CHAOS = 0, 1
MOVE_BITS = 7  # a rated move is its rank above these bits and the move within them
MOVE_MASK = (1 << MOVE_BITS) - 1
MAX_REMEMBERED = 4000  # for each square

Ratings = tuple[tuple[int, ...], tuple[int, ...]]


class MoveOrder:
    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._near = [touched * targets.every_need for touched in targets.touches]
        # A square's rating depends only on the targets that touch it, so few ever come up.
        self._known: list[dict[int, Ratings]] = [{} for _ in range(targets.area)]

    def moves(self, state: int, empty: int, side: int) -> list[int]:
        """Best first."""
        return [move & MOVE_MASK for move in self.rated(state, empty, side)]

    def rated(self, state: int, empty: int, side: int) -> list[int]:
        """One square stands for all that touch no live target: they are passes."""
        rated: list[int] = []
        idle = -1
        near, known = self._near, self._known
        while empty:
            bit = empty & -empty
            empty ^= bit
            square = bit.bit_length() - 1
            if local := state & near[square]:
                rated += (known[square].get(local) or self._rate(square, local))[side]
            else:
                idle = square
        if idle >= 0:
            rated.append(idle)
        rated.sort()
        return rated

    def _rate(self, square: int, local: int) -> Ratings:
        targets = self._targets
        by_need = targets.by_need(local)
        live = sum(by_need)

        def weight(chosen: int) -> int:
            return sum(
                (chosen & each).bit_count() * 3**marks for marks, each in enumerate(by_need[::-1])
            )

        for_order, for_chaos = [], []
        marks = (square, square + targets.area)
        for move, rival in (marks, marks[::-1]):
            killed, killed_by_rival = targets.kills[move] & live, targets.kills[rival] & live
            gain, loss = weight(targets.helps[move]), weight(killed)
            first_of_equals = killed == killed_by_rival and move == square
            # More live targets never hurt Order, so one mark can be plainly better than the other.
            if killed_by_rival & ~killed or first_of_equals:
                for_order.append((7 * loss - 10 * gain) << MOVE_BITS | move)
            if killed & ~killed_by_rival or first_of_equals:
                for_chaos.append((2 * gain - loss) << MOVE_BITS | move)
        if len(self._known[square]) > MAX_REMEMBERED:
            self._known[square].clear()
        ratings = self._known[square][local] = tuple(for_order), tuple(for_chaos)
        return ratings


move_order_of = lru_cache(maxsize=4)(MoveOrder)
