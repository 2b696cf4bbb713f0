"""The search for a win of Order's within so many moves.

Each search gives a proof: the set of targets that Order's win uses, or 0 if there is no win. A
proof holds wherever those targets stand as they do, even if Chaos could pass. So a move of Chaos's
that kills none of them needs no search. The exception is a win that depends on Chaos having to
move. Its proof has the `zugzwang` bit, and never rules a move out.

`depth` is the most moves that Order may take. `targets.py` explains `state`, and `live` is the set
of all the targets in it. A four is a target that needs one mark, and a three needs two.
docs/engine.md has examples.
"""

from collections import defaultdict
from collections.abc import Iterator

from ...rules import CHAOS, ORDER
from ..clock import Clock
from ..pairing import unpaired
from ..targets import Targets, bits
from .moves import move_order_of

# Full tables are emptied. Larger ones would hold up the screen whenever they grow.
MAX_ENTRIES = 100_000
MAX_CHAINS = 60_000
DEPTH_BITS, MAX_DEPTH = 5, 31  # A chain's depth is part of its key.
SHALLOW = 3  # With so few moves left, looking for pairs costs more than it saves.

Table = dict[int, tuple[int, ...]]  # by empty squares: proofs, or live targets that failed
Tables = dict[float, Table]  # by depth


class OrderSearch:
    def __init__(self, targets: Targets, clock: Clock) -> None:
        self.targets = targets
        self.clock = clock
        self.moves = move_order_of(targets).moves
        self.zugzwang = 1 << targets.count  # This bit lies above every target.
        self.defences: dict[int, int] = {}  # by number of empty squares: what last held there
        self._width: int | None = None
        self._wins: Tables = defaultdict(dict)
        self._failures_by_width: dict[int | None, Tables] = defaultdict(lambda: defaultdict(dict))
        self._failures = self._failures_by_width[None]
        self._chains: dict[int, int] = {}
        self._stored = 0

    def narrow(self, width: int | None) -> None:
        """Let Order try only its best few moves.

        Every defence is still tried, so wins stay proven. A failure holds only for that width, so
        each width has its own table of them.
        """
        self._width = width
        self._failures = self._failures_by_width[width]

    def order_to_move(self, state: int, live: int, empty: int, depth: float) -> int:
        """Return the proof of a win for Order, who is to move, or 0."""
        targets = self.targets
        if state & targets.all:  # Order completes a four. The proof is the lowest such target.
            return state & -state
        if depth == 1:
            return 0
        # A win in two must start with a four, unless Chaos can be forced to make one.
        if depth == 2 and self._chaos_can_wait(state, empty):
            return self.chain(state, empty, depth)
        if (known := self._recall(live, empty, depth)) is not None:
            return known
        self.clock.tick()

        if depth > SHALLOW:
            lines_left, _ = unpaired(targets, targets.lines(live), empty)
            if not lines_left:  # Chaos has a pair on every line, and so stops them all.
                return self._store(0, live, empty, depth)
        proof = self.chain(state, empty, depth)
        if not proof:
            for move in self.moves(state, empty, ORDER)[: self._width]:
                if proof := self.after_order(state, live, empty, move, depth):
                    break
        return self._store(proof, live, empty, depth)

    def after_order(self, state: int, live: int, empty: int, move: int, depth: float) -> int:
        """Return the proof of a win that starts with this move of Order's, or 0."""
        targets = self.targets
        empty ^= 1 << (move % targets.area)
        live &= ~targets.kills[move]
        return self.chaos_to_move(targets.play(state, move), live, empty, depth - 1)

    def chaos_to_move(self, state: int, live: int, empty: int, depth: float) -> int:
        """Return the proof of a win for Order against every move of Chaos's, or 0.

        After a 0, `defences` holds the move that stops Order, if any target is still live.
        """
        if not live:
            return 0
        targets = self.targets
        kills, area = targets.kills, targets.area
        used = self.chain(state, empty, depth)
        threats = [used] if used else []  # the wins that Order would have after a pass
        stage = empty.bit_count()
        for move in self._defences_to_try(state, empty, self.defences.get(stage)):
            killed = kills[move]
            for threat in threats:
                if not killed & threat:  # That win still stands, so the move loses.
                    break
            else:
                # The move may complete a five itself.
                proof = state & targets.helps[move] or self.order_to_move(
                    targets.play(state, move), live & ~killed, empty ^ (1 << (move % area)), depth
                )
                if not proof:
                    self.defences[stage] = move
                    return 0
                used |= proof
                # A win that ignores this move's square would follow a pass just as well.
                if proof < self.zugzwang and not proof & targets.touches[move % area]:
                    threats.append(proof)
        # With no threat, the win depends on Chaos having to move, and so on any live target.
        return used if threats and used < self.zugzwang else live | self.zugzwang

    def _defences_to_try(self, state: int, empty: int, recent: int | None) -> Iterator[int]:
        """Yield Chaos's moves. What last held comes first, which often saves the sorting."""
        targets = self.targets
        if recent is not None:
            is_legal = (empty >> (recent % targets.area)) & 1
            if is_legal and state & (targets.kills[recent] * targets.every_need):
                yield recent
        yield from self.moves(state, empty, CHAOS)

    def chain(self, state: int, empty: int, depth: float) -> int:
        """Return the proof of a chain, in which Order wins by making a four at every move, or 0."""
        targets = self.targets
        if state & targets.all:
            return state & -state
        if depth == 1 or not (state >> targets.count) & targets.all:
            return 0
        known = self._chains
        key = (((state << targets.area) | empty) << DEPTH_BITS) | int(min(depth, MAX_DEPTH))
        proof = known.get(key)
        if proof is None:
            if len(known) > MAX_CHAINS:
                _clear_gradually(known)
            proof = known[key] = self.chain_start(state, empty, depth)[0]
        return proof

    def chain_start(self, state: int, empty: int, depth: float, old: int = 0) -> tuple[int, int]:
        """Return a chain's proof and its first move, for a position that has no four yet.

        After a four, every move but a block loses at once, so only the blocks are tried. Each
        further four must grow from a three that the last exchange made, and not from the `old`
        ones. That may miss a chain of three moves or more, but the full search then finds the win.
        """
        targets = self.targets
        area, play = targets.area, targets.play
        # This is the hottest code, so it walks its bits without the help of `bits`.
        threes = (state >> targets.count) & targets.all
        unseen = threes & ~old
        makes_four = 0
        while unseen:
            target = unseen.bit_length() - 1
            unseen ^= 1 << target
            makes_four |= targets.fillers[target]
        makes_four &= empty | (empty << area)

        answerable = []
        while makes_four:
            move = makes_four.bit_length() - 1
            makes_four ^= 1 << move
            rest = empty ^ (1 << (move % area))
            fours = unseen = threes & targets.helps[move]
            blocks = rest | (rest << area)
            while unseen:
                target = unseen.bit_length() - 1
                unseen ^= 1 << target
                blocks &= targets.killers[target]
            if not blocks:  # No one move kills all these fours.
                return fours, move
            answerable.append((move, rest, fours, blocks))

        for move, rest, used, blocks in answerable:
            after = play(state, move)
            for block in bits(blocks):
                blocked = play(after, block)
                # The block itself may make a five, or leave a four on another line.
                proof = (after & targets.helps[block]) or (blocked & -blocked & targets.all)
                if not proof and depth > 2 and (blocked >> targets.count) & targets.all & ~threes:
                    proof, _ = self.chain_start(
                        blocked, rest ^ (1 << (block % area)), depth - 1, threes
                    )
                if not proof:
                    break
                used |= proof
            else:  # Every block loses.
                return used, move
        return 0, 0

    def _chaos_can_wait(self, state: int, empty: int) -> bool:
        """Tell whether, after any move of Order's, Chaos has a move that makes no four.

        A harmless square takes a mark that helps no target which needs two or three. Two such
        squares are enough, since Order can fill only one of them.
        """
        targets = self.targets
        near = ((state >> targets.count) | (state >> (2 * targets.count))) & targets.all
        harmless = 0
        for square in bits(empty):
            if not (near & targets.helps[square] and near & targets.helps[square + targets.area]):
                harmless += 1
                if harmless == 2:
                    return True
        return False

    def _recall(self, live: int, empty: int, depth: float) -> int | None:
        """Return a known answer for these empty squares and this depth, or None.

        With the same squares empty, more live targets never hurt Order. So a win holds if its
        targets are live, and a failure holds if no others are.
        """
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
                    _clear_gradually(full)
        table = (self._wins if proof else self._failures)[depth]
        table[empty] = (proof or live, *table.get(empty, ()))
        return proof


def _clear_gradually(table: Table | dict[int, int]) -> None:
    """Empty a table one entry at a time, since `clear` would hold up the screen's thread."""
    while table:
        table.popitem()
