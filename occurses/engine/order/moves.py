"""Which Order and Chaos moves to try, and in what order.

The weights only set the order. Moves are left out by two rules, which `rated` and `_rate` explain,
and neither can lose a best move.
"""

from functools import lru_cache
from itertools import product

from ...rules import CHAOS, ORDER
from ..targets import Targets, bits
from .ends import ends_of

MOVE_BITS = 7  # A rated move has the move in these low bits, and its rank above them.
MOVE_MASK = (1 << MOVE_BITS) - 1
MAX_REMEMBERED = 800  # ratings for each square
OFF_CENTRE = 0.4  # the share of its weight for a target with no ends that Order can pair

Weights = tuple[tuple[float, ...], ...]
Ratings = tuple[tuple[int, ...], tuple[int, ...]]  # a square's rated moves, for each side


class MoveOrder:
    """A ranking of moves as a person would make it: each mark triples a target's weight."""

    # For each side, these weigh helping and killing a target that needs one mark, two and so on.
    _gains: Weights = ((810, 270, 90, 30, 10), (162, 54, 18, 6, 2))
    _losses: Weights = ((567, 189, 63, 21, 7), (81, 27, 9, 3, 1))

    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._near = [touched * targets.every_need for touched in targets.touches]
        # A square's rating depends only on the targets that touch it, so few ever come up.
        self._known: list[dict[int, Ratings]] = [{} for _ in range(targets.area)]
        self._parts = [
            {bit: self._part(square, bit) for bit in bits(near)}
            for square, near in enumerate(self._near)
        ]

    def moves(self, state: int, empty: int, side: int) -> list[int]:
        """List the moves that this side need try, best first."""
        return [move & MOVE_MASK for move in self.rated(state, empty, side)]

    def rated(self, state: int, empty: int, side: int) -> list[int]:
        """List the rated moves, best first.

        A move on a square that touches no live target changes nothing but the turn. All such passes
        are alike, so one stands for them.
        """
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

    def _part(self, square: int, bit: int) -> list[int]:
        """Return what one bit of a state adds to a square's four ranks.

        They are those of X for Order and for Chaos, and then those of O. A lower rank is better.
        """
        targets = self._targets
        need, target = divmod(bit, targets.count)
        need += len(self._gains[ORDER]) - targets.length
        part = []
        for move, side in product((square, square + targets.area), (ORDER, CHAOS)):
            change = self._gains[side][need] * ((targets.helps[move] >> target) & 1)
            change -= self._losses[side][need] * ((targets.kills[move] >> target) & 1)
            part.append(round(self._share(target) * (change if side == CHAOS else -change)))
        return part

    def _share(self, target: int) -> float:
        """Return the factor by which a target's weight is scaled. A subclass may favour some."""
        return 1

    def _counted(self, square: int, local: int, live: int) -> int:
        """Return the bits of a state that count towards this square's ranks."""
        return local

    def _rate(self, square: int, local: int) -> Ratings:
        """Rate X and O on a square, for each side, and remember that.

        With the same squares empty, more live targets never hurt Order. So if one mark kills only
        targets that the other kills too, Order need try only that mark, and Chaos only the other.
        """
        targets = self._targets
        live = targets.live(local)
        parts = self._parts[square]
        counted = bits(self._counted(square, local, live))
        ranks = map(sum, zip((0, 0, 0, 0), *[parts[bit] for bit in counted], strict=True))
        for_order, for_chaos = [], []
        marks = (square, square + targets.area)
        for move, rival in (marks, marks[::-1]):
            killed, killed_by_rival = targets.kills[move] & live, targets.kills[rival] & live
            order_rank, chaos_rank = next(ranks), next(ranks)
            first_of_equals = killed == killed_by_rival and move == square
            if killed_by_rival & ~killed or first_of_equals:
                for_order.append((order_rank << MOVE_BITS) | move)
            if killed & ~killed_by_rival or first_of_equals:
                for_chaos.append((chaos_rank << MOVE_BITS) | move)
        if len(self._known[square]) > MAX_REMEMBERED:
            self._known[square].clear()
        ratings = self._known[square][local] = tuple(for_order), tuple(for_chaos)
        return ratings


class ProofOrder(MoveOrder):
    """A ranking by fitted weights, in which the moves whose proofs tend to be small come first."""

    _gains = ((10_000, 200, 70, 16, 10), (10_000, 800, 80, 50, 13))
    _losses = ((1000, 480, 160, 14, 3.5), (1000, 160, 100, 50, 12))

    def __init__(self, targets: Targets) -> None:
        self._ends = {end: ends for ends in ends_of(targets) for end in (ends.first, ends.last)}
        self._central = sum(ends.between for ends in ends_of(targets))
        super().__init__(targets)
        for end, ends in self._ends.items():
            self._near[end] |= ends.between * targets.every_need

    def _share(self, target: int) -> float:
        return 1 if (self._central >> target) & 1 else OFF_CENTRE

    def _counted(self, square: int, local: int, live: int) -> int:
        """On an end, leave out live twins, since the other end can undo what a mark does there."""
        if ends := self._ends.get(square):
            idle = sum(both for both in (ends.crosses, ends.noughts) if live & both == both)
            counted = self._targets.touches[square] & ~idle
            return local & (counted * self._targets.every_need)
        return local


move_order_of = lru_cache(maxsize=4)(MoveOrder)
proof_order_of = lru_cache(maxsize=4)(ProofOrder)
