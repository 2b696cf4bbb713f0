"""The exact search for Order and Chaos. docs/engine.md explains the ideas.

Each method answers with a proof: the targets that Order's win uses, or 0 if there is no win.
A proof holds wherever those targets stand as they do, even if Chaos could pass, so a Chaos move
that kills none of them needs no search. A win that needs Chaos to move is flagged as zugzwang.
`depth` is the most moves that Order may take.
"""

import math
from collections import defaultdict

from .clock import Clock
from .order_moves import CHAOS, ORDER, move_order_of
from .pairing import unpaired
from .targets import Targets, bits

# Full tables are emptied. Larger ones would hold up the screen whenever they grow.
MAX_ENTRIES = 100_000
MAX_CHAINS = 40_000

Table = dict[int, tuple[int, ...]]  # by empty squares: proofs, or live targets that failed


class OrderSearch:
    def __init__(self, targets: Targets, clock: Clock) -> None:
        self.targets = targets
        self.clock = clock
        self.moves = move_order_of(targets).moves
        self.zugzwang = 1 << targets.count
        self.defences: dict[int, int] = {}  # by number of empty squares: what last held there
        self._width: int | None = None
        self._wins: dict[float, Table] = defaultdict(dict)
        self._failures: dict[float, Table] = defaultdict(dict)
        self._exact_failures = self._failures
        self._chains: dict[float, dict[int, int]] = defaultdict(dict)
        self._stored = 0

    def narrow(self, width: int | None) -> None:
        """Let Order try only its best few moves. Wins stay proven; failures prove nothing."""
        self._width = width
        self._failures = self._exact_failures if width is None else defaultdict(dict)

    def order_to_move(self, state: int, live: int, empty: int, depth: float) -> int:
        targets = self.targets
        if state & targets.all:
            return state & -state
        if depth == 1:
            return 0
        if depth == 2 and self._chaos_can_wait(state, empty):
            return self.chain(state, empty, depth)
        if (known := self._recall(live, empty, depth)) is not None:
            return known
        self.clock.tick()

        lines = (live | live >> targets.line_count) & targets.all >> targets.line_count
        lines, squares = unpaired(targets, lines, empty)
        if not lines:
            return self._store(0, live, empty, depth)
        if depth == math.inf:
            # Paired lines leave the game, and only the parity of the passes counts.
            live &= lines | lines << targets.line_count
            state &= live * targets.every_need
            passes = empty ^ squares
            empty = squares | passes & -passes if passes.bit_count() % 2 else squares
            if (known := self._recall(live, empty, depth)) is not None:
                return known

        proof = self.chain(state, empty, depth)
        if not proof:
            for move in self.moves(state, empty, ORDER)[: self._width]:
                if proof := self.after_order(state, live, empty, move, depth):
                    break
        return self._store(proof, live, empty, depth)

    def after_order(self, state: int, live: int, empty: int, move: int, depth: float) -> int:
        targets = self.targets
        empty ^= 1 << move % targets.area
        live &= ~targets.kills[move]
        return self.chaos_to_move(targets.play(state, move), live, empty, depth - 1)

    def chaos_to_move(self, state: int, live: int, empty: int, depth: float) -> int:
        """On 0, `defences` holds the move that stops Order, if any target is still live."""
        if not live:
            return 0
        targets = self.targets
        kills, area = targets.kills, targets.area
        used = self.chain(state, empty, depth)
        threats = [used] if used else []
        moves = self.moves(state, empty, CHAOS)
        stage = empty.bit_count()
        if (recent := self.defences.get(stage)) in moves:
            moves.remove(recent)
            moves.insert(0, recent)

        for move in moves:
            killed = kills[move]
            for threat in threats:
                if not killed & threat:
                    break
            else:
                proof = state & targets.helps[move] or self.order_to_move(
                    targets.play(state, move), live & ~killed, empty ^ 1 << move % area, depth
                )
                if not proof:
                    self.defences[stage] = move
                    return 0
                used |= proof
                if proof < self.zugzwang and not proof & targets.touches[move % area]:
                    threats.append(proof)
        return used if threats and used < self.zugzwang else live | self.zugzwang

    def chain(self, state: int, empty: int, depth: float) -> int:
        """Order, to move, wins by making a four with every move."""
        targets = self.targets
        if state & targets.all:
            return state & -state
        if depth == 1 or not state >> targets.count & targets.all:
            return 0
        known, key = self._chains[depth], state << targets.area | empty
        proof = known.get(key)
        if proof is None:
            if len(known) > MAX_CHAINS:
                known.clear()
            proof = known[key] = self.chain_start(state, empty, depth)[0]
        return proof

    def chain_start(self, state: int, empty: int, depth: float) -> tuple[int, int]:
        """A chain's proof and its first move, where there is no four yet."""
        targets = self.targets
        area, play = targets.area, targets.play
        makes_four = 0
        for target in bits(state >> targets.count & targets.all):
            makes_four |= (targets.squares[target] & empty) << area * (target >= targets.line_count)

        answerable = []
        for move in bits(makes_four):
            after, rest = play(state, move), empty ^ 1 << move % area
            fours = after & targets.all
            blocks = rest | rest << area
            for target in bits(fours):
                blocks &= targets.killers[target]
            if not blocks:
                return fours, move
            answerable.append((move, after, rest, fours, blocks))

        for move, after, rest, used, blocks in answerable:
            for block in bits(blocks):
                proof = after & targets.helps[block] or self.chain(
                    play(after, block), rest ^ 1 << block % area, depth - 1
                )
                if not proof:
                    break
                used |= proof
            else:
                return used, move
        return 0, 0

    def _chaos_can_wait(self, state: int, empty: int) -> bool:
        """Whether, after any move, Chaos has one left that makes no four."""
        targets = self.targets
        near = (state >> targets.count | state >> 2 * targets.count) & targets.all
        harmless = 0
        for square in bits(empty):
            if not (near & targets.helps[square] and near & targets.helps[square + targets.area]):
                harmless += 1
                if harmless == 2:
                    return True
        return False

    def _recall(self, live: int, empty: int, depth: float) -> int | None:
        """More live targets keep a win, and fewer keep a failure."""
        usable = live | self.zugzwang
        for proof in self._wins[depth].get(empty, ()):
            if proof & usable == proof:
                return proof
        for failed in self._failures[depth].get(empty, ()):
            if failed & live == live:
                return 0
        return None

    def _store(self, proof: int, live: int, empty: int, depth: float) -> int:
        self._stored += 1
        if self._stored > MAX_ENTRIES:
            self._stored = 0
            for full in (*self._wins.values(), *self._failures.values()):
                while full:
                    full.popitem()  # `clear` would not let the screen's thread in meanwhile
        table = (self._wins if proof else self._failures)[depth]
        table[empty] = (proof or live, *table.get(empty, ()))
        return proof
