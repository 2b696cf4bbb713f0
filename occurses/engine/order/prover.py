"""The proof of who wins, by a depth-first proof-number search (Ayumu Nagai, 2002).

It works on the move that seems cheapest to prove, until another seems much cheaper. Proofs are as
in `search`: the targets that Order's win uses, or 0 if Chaos wins.
"""

import math
from collections import OrderedDict
from functools import lru_cache

from ...rules import CHAOS, ORDER
from ..pairing import unpaired
from ..targets import Targets, bits
from .ends import ends_of, filled, open_ends, spoiling_ends, with_twins
from .moves import proof_order_of
from .proof_node import PAIR_THE_ENDS, ProofNode
from .search import OrderSearch
from .win_table import WinTable

MAX_NODES = 10_000  # Each takes a kilobyte. Three times as many would save only a tenth.
ROUNDING = 1.000001  # This keeps a child's limit above its effort.


class Prover:
    """A search that keeps its nodes and its proven wins from one position to the next."""

    def __init__(self, search: OrderSearch) -> None:
        self._search = search
        self._targets = targets = search.targets
        self._moves = proof_order_of(targets).moves
        self._ends = ends_of(targets)
        self._wins = WinTable(targets)
        self._nodes: OrderedDict[int, ProofNode] = OrderedDict()  # the longest unused first

    def solve(self, state: int, empty: int, side: int) -> ProofNode:
        """Return the position's node, which is still open if the clock stopped the search."""
        root = ProofNode(self._targets, state, self._targets.live(state), empty, side)
        self._expand(root, needs_move=True)
        with self._search.clock.limit():
            self._work(root, math.inf, math.inf)
        return root

    def _work(self, node: ProofNode, own_limit: float, other_limit: float) -> None:
        """Search until the node is decided, or either side's effort is at its limit."""
        side = node.side
        if not node.moves:
            self._expand(node)
        while self._is_open(node):
            child, doubt, rival = node.weigh()
            if child is None:
                self._try(node, node.next_move())
                continue
            if node.efforts[side] >= own_limit or node.efforts[1 - side] >= other_limit:
                return
            limit = min(own_limit, rival) / doubt * ROUNDING
            rest = (other_limit - node.efforts[1 - side] + child.efforts[1 - side]) * ROUNDING
            key = self._key(child.live, child.empty, child.side)
            self._nodes.pop(key, None)  # Then it cannot be forgotten while it is searched.
            try:
                if child.side == side:  # It is the smaller game of PAIR_THE_ENDS.
                    self._work(child, limit, math.inf)
                else:
                    self._work(child, rest, limit)
            finally:
                self._nodes[key] = child

    def _key(self, live: int, empty: int, side: int) -> int:
        """Identify a position. Its live targets and empty squares decide all that can happen."""
        return (((live << self._targets.area) | empty) << 1) | side

    def _expand(self, node: ProofNode, needs_move: bool = False) -> None:
        """List a node's moves, and take the first shortcut for its side.

        For Chaos that is a chain after a pass, which rules most moves out. For Order it is the
        smaller game with the ends filled. With `needs_move`, that game is searched even if it is
        known, so as to find the winning move.
        """
        targets, state, empty = self._targets, node.state, node.empty
        node.moves = bytes(self._moves(state, empty, node.side))
        node.untried = sum([1 << move for move in node.moves])
        node.paired = open_ends(self._ends, node.live, empty)
        if node.side == CHAOS:
            ends = sum([each.squares for each in node.paired])
            node.answerable = ends | (ends << targets.area)
            if proof := self._search.chain(state, empty, math.inf):
                self._note(node, proof, is_threat=True)
        elif node.paired:
            state, empty = filled(targets, node.paired, state, empty)
            smaller = (state, targets.live(state), empty, ORDER)
            found = ProofNode(targets, *smaller) if needs_move else self._reach(*smaller)
            self._take(node, PAIR_THE_ENDS, found)

    def _try(self, node: ProofNode, move: int) -> None:
        """Make one of a node's moves for the first time."""
        targets = self._targets
        completed = node.state & targets.helps[move]  # Whoever makes a five, Order wins by it.
        found = completed or self._reach(
            targets.play(node.state, move),
            node.live & ~targets.kills[move],
            node.empty ^ (1 << (move % targets.area)),
            1 - node.side,
        )
        node.untried ^= 1 << move  # This comes last, since the clock may have stopped the try.
        self._take(node, move, found)

    def _reach(self, state: int, live: int, empty: int, side: int) -> ProofNode | int:
        """Return the proof of a position if that takes no search, and otherwise its node."""
        targets = self._targets
        if side == ORDER:
            self._search.clock.tick()
            if proof := self._search.chain(state, empty, math.inf):
                return proof
            # Chaos can stop the paired lines by answering within each pair, which costs no time
            # and touches no other line. So those lines leave the game, and their squares become
            # passes. The winner can answer any pass with another, so only an odd one is kept.
            lines, squares = unpaired(targets, targets.lines(live), empty)
            live &= lines | (lines << targets.line_count)
            state &= live * targets.every_need
            passes = empty ^ squares
            odd_pass = passes & -passes if passes.bit_count() % 2 else 0
            empty = squares | odd_pass
        if not live:
            return 0
        key = self._key(live, empty, side)
        if node := self._nodes.get(key):
            return node
        if side == ORDER and (proof := self._wins.find(live, empty)):
            return proof
        node = self._nodes[key] = ProofNode(targets, state, live, empty, side)
        if len(self._nodes) > MAX_NODES:
            _, oldest = self._nodes.popitem(last=False)
            oldest.forget()
        return node

    def _is_open(self, node: ProofNode) -> bool:
        """Tell whether a node is undecided, after taking in the children that have been decided.

        A child may have been decided by way of another parent.
        """
        for move, child in list(node.children.items()):
            if child.proof is not None and move in node.children:
                del node.children[move]
                self._take(node, move, child.proof)
                if move == PAIR_THE_ENDS:
                    node.move = child.move
        # The side to move has lost once all its real moves have failed. The smaller game need not
        # be finished, since a win there would be a real win too.
        if node.proof is None and not node.waiting and node.children.keys() <= {PAIR_THE_ENDS}:
            if node.side == ORDER:
                self._close(node, 0)
            else:
                proof = node.used if node.threatened else self._search.zugzwang
                self._close(node, self._answering(node, proof))
        return node.proof is None

    def _take(self, node: ProofNode, move: int, found: ProofNode | int) -> None:
        """Record where a move leads: to an open node, to a proof, or to 0 if Chaos wins there."""
        node.move = move
        if isinstance(found, ProofNode):
            node.children[move] = found
        elif node.side == CHAOS and found:
            # A win that ignores this move's square would follow a pass just as well.
            touched = self._targets.touches[move % self._targets.area]
            self._note(node, found, is_threat=not found & (touched | self._search.zugzwang))
        elif found and move == PAIR_THE_ENDS:
            self._close(node, self._answering(node, found))
        elif found or node.side == CHAOS:  # The move wins for the side that makes it.
            self._close(node, found)

    def _answering(self, node: ProofNode, proof: int) -> int:
        """Widen a proof to cover Order's answers to moves on the node's ends.

        A win by zugzwang may depend on any live target.
        """
        zugzwang = self._search.zugzwang
        return with_twins(proof, node.paired) if proof < zugzwang else node.live | zugzwang

    def _note(self, node: ProofNode, proof: int, is_threat: bool) -> None:
        """Record a win of Order's against one move of Chaos's.

        A threat is a win even after a pass. It beats every move that kills none of its targets, so
        only the moves that kill one are left to try.
        """
        killers, spoilers = _upsets(self._targets, proof)
        node.used |= proof
        node.answerable &= ~spoilers
        if is_threat:
            node.threatened = True
            node.untried &= killers
            node.children = {m: child for m, child in node.children.items() if (killers >> m) & 1}

    def _close(self, node: ProofNode, proof: int) -> None:
        """Decide a node. A win that needs no zugzwang is kept, to be used in other positions."""
        node.proof = proof
        node.forget()
        if node.side == ORDER and 0 < proof < self._search.zugzwang:
            self._wins.add(proof, node.empty)


@lru_cache(maxsize=5000)
def _upsets(targets: Targets, proof: int) -> tuple[int, int]:
    """Return the moves that kill a target of this proof, and those on ends that spoil it."""
    if proof > targets.all:  # Any move may upset a win by zugzwang.
        return -1, -1
    killers = spoilers = 0
    spoiling = spoiling_ends(targets)
    for target in bits(proof):
        killers |= targets.killers[target]
        spoilers |= spoiling[target]
    return killers, spoilers
