"""Order's proven wins, which are kept to be found again in other positions.

A win that needs no zugzwang depends only on its own targets. It holds wherever they are all live,
and every square on or beside them that was filled is still filled. Any further mark on a live
target only brings it nearer.
"""

from ..targets import Targets, bits

MAX_WINS = 6000  # With more, every look would take longer.


class WinTable:
    """A store of proofs. Each has a bit, so one pass rules out all that do not fit a position."""

    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._proofs: list[int] = []
        # For each target, this has the wins that need it alive. After those, for each square, it
        # has the wins that need it filled.
        self._needing = [0] * (targets.count + targets.area)

    def add(self, proof: int, empty: int) -> None:
        targets = self._targets
        if len(self._proofs) == MAX_WINS:
            del self._proofs[: MAX_WINS // 2]
            self._needing = [wins >> (MAX_WINS // 2) for wins in self._needing]
        reach = 0
        for line in bits(targets.lines(proof)):
            reach |= targets.reach[line]
        win = 1 << len(self._proofs)
        self._proofs.append(proof)
        for need in bits(proof | ((reach & ~empty) << targets.count)):
            self._needing[need] |= win

    def find(self, live: int, empty: int) -> int:
        """Return the latest proof that holds here with Order to move, or 0."""
        needing, misfits = self._needing, 0
        lacking = (live ^ self._targets.all) | (empty << self._targets.count)
        while lacking:
            need = lacking.bit_length() - 1
            lacking ^= 1 << need
            misfits |= needing[need]
        every_win = (1 << len(self._proofs)) - 1
        fitting = every_win ^ misfits
        return self._proofs[fitting.bit_length() - 1] if fitting else 0
