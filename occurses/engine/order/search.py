"""Whether Order wins within so many moves. docs/engine.md explains the ideas.

Each method answers with a proof: the targets that Order's win uses, or 0 if there is no win.
A proof holds wherever those targets stand as they do, even if Chaos could pass, so a Chaos move
that kills none of them needs no search. A win that needs Chaos to move is flagged as zugzwang.
`depth` is the most moves that Order may take.
"""

from collections import defaultdict
from collections.abc import Iterator

from ..clock import Clock
from ..pairing import unpaired
from ..targets import Targets, bits
from .moves import CHAOS, ORDER, move_order_of

# Full tables are emptied. Larger ones would hold up the screen whenever they grow.
MAX_ENTRIES = 100_000
MAX_CHAINS = 60_000
DEPTH_BITS, MAX_DEPTH = 5, 31
SHALLOW = 3  # so near the horizon, looking for pairs costs more than it saves

Table = dict[int, tuple[int, ...]]  # by empty squares: proofs, or live targets that failed
Tables = dict[float, Table]  # by depth


class OrderSearch:
    def __init__(self, targets: Targets, clock: Clock) -> None:
        self.targets = targets
        self.clock = clock
        self.moves = move_order_of(targets).moves
        self.zugzwang = 1 << targets.count
        self.defences: dict[int, int] = {}  # by number of empty squares: what last held there
        self._width: int | None = None
        self._wins: Tables = defaultdict(dict)
        self._failures_by_width: dict[int | None, Tables] = defaultdict(lambda: defaultdict(dict))
        self._failures = self._failures_by_width[None]
        self._chains: dict[int, int] = {}
        self._stored = 0

    def narrow(self, width: int | None) -> None:
        """Let Order try only its best few moves. Wins stay proven; failures prove nothing."""
        self._width = width
        self._failures = self._failures_by_width[width]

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

        if depth > SHALLOW and not unpaired(targets, targets.lines(live), empty)[0]:
            return self._store(0, live, empty, depth)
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
        stage = empty.bit_count()
        for move in self._defences_to_try(state, empty, self.defences.get(stage)):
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

    def _defences_to_try(self, state: int, empty: int, recent: int | None) -> Iterator[int]:
        """What held last time often holds again, and then the rest need no sorting."""
        targets = self.targets
        if (
            recent is not None
            and empty >> recent % targets.area & 1
            and state & targets.kills[recent] * targets.every_need
        ):
            yield recent
        yield from self.moves(state, empty, CHAOS)

    def chain(self, state: int, empty: int, depth: float) -> int:
        """Order, to move, wins by making a four with every move."""
        targets = self.targets
        if state & targets.all:
            return state & -state
        if depth == 1 or not state >> targets.count & targets.all:
            return 0
        known = self._chains
        key = (state << targets.area | empty) << DEPTH_BITS | int(min(depth, MAX_DEPTH))
        proof = known.get(key)
        if proof is None:
            if len(known) > MAX_CHAINS:
                _empty(known)
            proof = known[key] = self.chain_start(state, empty, depth)[0]
        return proof

    def chain_start(self, state: int, empty: int, depth: float, old: int = 0) -> tuple[int, int]:
        """A chain's proof and its first move, where there is no four yet.

        Each four grows from a three that the last exchange made, and not from the `old` ones.
        """
        targets = self.targets
        area, play = targets.area, targets.play
        # This is the hottest code, so it walks its bits without the help of `bits`.
        threes = state >> targets.count & targets.all
        unseen = threes & ~old
        makes_four = 0
        while unseen:
            target = unseen.bit_length() - 1
            unseen ^= 1 << target
            makes_four |= targets.fillers[target]
        makes_four &= empty | empty << area

        answerable = []
        while makes_four:
            move = makes_four.bit_length() - 1
            makes_four ^= 1 << move
            rest = empty ^ 1 << move % area
            fours = unseen = threes & targets.helps[move]
            blocks = rest | rest << area
            while unseen:
                target = unseen.bit_length() - 1
                unseen ^= 1 << target
                blocks &= targets.killers[target]
            if not blocks:
                return fours, move
            answerable.append((move, rest, fours, blocks))

        for move, rest, used, blocks in answerable:
            after = play(state, move)
            for block in bits(blocks):
                blocked = play(after, block)
                proof = after & targets.helps[block] or blocked & -blocked & targets.all
                if not proof and depth > 2 and blocked >> targets.count & targets.all & ~threes:
                    proof, _ = self.chain_start(
                        blocked, rest ^ 1 << block % area, depth - 1, threes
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
            for tables in (self._wins, *self._failures_by_width.values()):
                for full in tables.values():
                    _empty(full)
        table = (self._wins if proof else self._failures)[depth]
        table[empty] = (proof or live, *table.get(empty, ()))
        return proof


def _empty(table: Table | dict[int, int]) -> None:
    while table:
        table.popitem()  # `clear` would not let the screen's thread in meanwhile
