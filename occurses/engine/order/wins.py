"""Order's proven wins, each found again in any position that leaves its targets as they were."""

from ..targets import Targets, bits

MAX_WINS = 6000  # every look takes longer with more


class Wins:
    """Each win is a bit, so that one pass over what a position lacks rules out all the misfits."""

    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._proofs: list[int] = []
        # The wins that need each target alive, and then those that need each square filled.
        self._needing = [0] * (targets.count + targets.area)

    def add(self, proof: int, empty: int) -> None:
        targets = self._targets
        if len(self._proofs) == MAX_WINS:
            del self._proofs[: MAX_WINS // 2]
            self._needing = [wins >> MAX_WINS // 2 for wins in self._needing]
        reach = 0
        for line in bits(targets.lines(proof)):
            reach |= targets.reach[line]
        win = 1 << len(self._proofs)
        self._proofs.append(proof)
        for need in bits(proof | (reach & ~empty) << targets.count):
            self._needing[need] |= win

    def find(self, live: int, empty: int) -> int:
        """The latest proof that holds here with Order to move, or 0."""
        needing, misfits = self._needing, 0
        lacking = live ^ self._targets.all | empty << self._targets.count
        while lacking:
            need = lacking.bit_length() - 1
            lacking ^= 1 << need
            misfits |= needing[need]
        fitting = misfits ^ (1 << len(self._proofs)) - 1
        return fitting and self._proofs[fitting.bit_length() - 1]
