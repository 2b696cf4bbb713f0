"""A node of the proof-number search, with estimates of the work that each side's proof needs.

The side to move needs one good move, so its effort is the least of its moves' efforts. Its opponent
must beat them all, so that effort is their sum. The figures here only steer the search, and no
result rests on them.
"""

import math
from collections.abc import Sequence

from ...rules import CHAOS
from ..targets import Targets
from .ends import Ends

PAIR_THE_ENDS = 127  # no real move: Order goes on in the game of `ends.filled`


# The weights here and in ProofOrder were fitted by hill climbing, to the number of positions that
# hard openings took in games between the greedy players of tests/opponents.py. Those had seeds
# below 4,000, and the benchmark's start at 5,000. No command of the project repeats the fit.
WORTH = (170, 56, 20, 2.8, 1)  # of a target that needs one mark, two marks and so on
EVEN, STEEPNESS = 100, 4  # the total worth at which both proofs seem alike, and how fast they part
# These three go by the side to move.
FIRST_EFFORTS = ((1, 1), (7, 0.1))  # Order's and Chaos's, at an even worth
DOUBT = (1.9, 4)  # how much dearer each move seems than the one before it
UNTRIED = (2.2, 0.08)  # what an untried move adds to the opponent's effort, in first guesses
DOUBT_OF_PAIRED_ENDS = 0.06
PATIENCE = 2.5  # A move is left once it seems this much dearer than the next best.


class ProofNode:
    def __init__(self, targets: Targets, state: int, live: int, empty: int, side: int) -> None:
        self.state, self.live, self.empty, self.side = state, live, empty, side
        worth = 1.0
        for each in WORTH:
            worth += each * (state & targets.all).bit_count()
            state >>= targets.count
        odds = (worth / EVEN) ** STEEPNESS
        for_order, for_chaos = FIRST_EFFORTS[side]
        # Both have Order's figure first. `guess` stays as it is, and `weigh` renews `efforts`.
        self.guess = self.efforts = (for_order / odds, for_chaos * odds)
        self.proof: int | None = None  # the targets of Order's win, 0 if Chaos wins, or None so far
        self.move = -1  # the winning move, if the side to move wins
        self.forget()

    def forget(self) -> None:
        """Drop this node's moves and children to free memory. The Prover can list them again."""
        self.moves = b""  # the moves to try, the best first
        self.untried = 0  # the set of those that have not been tried
        self.children: dict[int, ProofNode] = {}  # by move: those that are tried, and still open
        self.paired: Sequence[Ends] = ()  # the ends that Order can still answer
        # The rest are for Chaos's turn.
        self.threatened = False  # whether Order would win after a pass
        self.used = 0  # the targets of Order's proofs so far
        self.answerable = 0  # the moves on ends that spoil none of those proofs

    @property
    def waiting(self) -> int:
        """The untried moves that need a search.

        If Order would win after a pass, a move on an end needs none while Order's answer spoils
        none of the proofs so far. The exchange leaves Chaos to move again, with nothing gained.
        """
        return self.untried & ~self.answerable if self.threatened else self.untried

    def weigh(self) -> "tuple[ProofNode | None, float, float]":
        """Renew the efforts, and choose the child to work on. None means that a new move is due.

        Also return that child's doubt, and the effort at which another should have a turn.
        """
        side, waiting = self.side, self.waiting
        best, best_doubt = None, 1.0
        least = next_least = math.inf
        total, next_doubt = 0.0, 1.0
        for move, child in self.children.items():
            if move == PAIR_THE_ENDS:
                doubt = DOUBT_OF_PAIRED_ENDS
            else:
                doubt, next_doubt = next_doubt, next_doubt * DOUBT[side]
                total += child.efforts[1 - side]
            effort = child.efforts[side] * doubt
            if effort < least:
                best, best_doubt, least, next_least = child, doubt, effort, least
            elif effort < next_least:
                next_least = effort
        fresh = next_doubt * self.guess[side] if waiting else math.inf
        if not total or fresh < least:
            return None, 0, 0
        total += waiting.bit_count() * UNTRIED[side] * self.guess[1 - side]
        self.efforts = (total, least) if side == CHAOS else (least, total)
        return best, best_doubt, min(next_least, fresh) * PATIENCE

    def next_move(self) -> int:
        waiting = self.waiting
        return next(move for move in self.moves if (waiting >> move) & 1)

    def is_unrefuted(self, move: int) -> bool:
        return move in self.children or bool((self.untried >> move) & 1)
