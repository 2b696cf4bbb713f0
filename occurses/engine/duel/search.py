"""The search of m,n,k, which answers one question: can the attacker force a line?

`depth` is the most moves that the attacker may take. An extra mark never hurts its owner in this
game. So an attack that fails after the defender passes also fails after any real move, and nobody
gains by a move on a square that no live line has.

Sets of squares are integers, and `x & (x - 1)` is true if the set `x` has two or more.
"""

import math
from collections.abc import Iterable

from ..clock import Clock
from ..pairing import unpaired
from ..targets import Targets, bits

MAX_KEY_BITS = 80_000_000  # Keys grow with the board, so the tables are bounded in bits.
KEY_OVERHEAD_BITS = 800


class DuelSearch:
    """One side's search for an attack, with tables of what it has proven."""

    def __init__(self, targets: Targets, clock: Clock, attacker: int) -> None:
        self.targets = targets
        self.clock = clock
        self._attack_shift = attacker * targets.line_count
        self._defence_shift = (1 - attacker) * targets.line_count
        self._attack_base = attacker * targets.area
        self._defence_base = (1 - attacker) * targets.area
        self._lines = (1 << targets.line_count) - 1
        self._capacity = MAX_KEY_BITS // (targets.count * targets.length + KEY_OVERHEAD_BITS)
        self._width: int | None = None
        self._forcing = False
        self._wins: dict[int, float] = {}  # by state: the least depth known to be enough
        self._failures: dict[int, float] = {}  # by state: the greatest known to be too little
        self._exact_failures = self._failures
        self._no_chain: dict[int, float] = {}
        self._defences: dict[int, int] = {}  # by number of empty squares: what last held there

    def narrow(self, width: int | None = None, forcing: bool = False) -> None:
        """Let the attacker try only its best few moves, or only threats.

        Every defence is still tried, so wins stay proven. Failures do not, and get a table of their
        own.
        """
        self._width, self._forcing = width, forcing
        self._failures = {} if width or forcing else self._exact_failures

    def ranked(self, state: int, squares: Iterable[int]) -> list[int]:
        """Sort squares by the weight of the lines through them. The attacker's weigh more."""
        own = self._lines << self._attack_shift
        weighted = [
            (lines & side, bonus * 3**marks)
            for marks, lines in enumerate(reversed(self.targets.by_need(state)))
            for side, bonus in ((own, 3), (~own, 2))
            if lines & side
        ]
        touches = self.targets.touches
        return sorted(
            squares,
            key=lambda at: -sum([(touches[at] & each).bit_count() * w for each, w in weighted]),
        )

    def gaps(self, lines: int, empty: int) -> int:
        """Return the empty squares on these lines."""
        squares, found = self.targets.squares, 0
        while lines:
            bit = lines & -lines
            lines ^= bit
            found |= squares[bit.bit_length() - 1]
        return found & empty

    def attack(self, state: int, empty: int, depth: float) -> int | None:
        """Find a winning square for the attacker, who is to move, or None."""
        if wins := self.gaps((state >> self._attack_shift) & self._lines, empty):
            return next(bits(wins))
        # The defender threatens to win on these squares. One forces a block, and two cannot be met.
        blocks = self.gaps((state >> self._defence_shift) & self._lines, empty)
        if depth == 1 or blocks & (blocks - 1):
            return None
        self.clock.tick()
        by_need = self._attacker_lines(state, depth)
        if self._is_hopeless(by_need, empty, 0.5):
            return None
        if chain := self._chain(state, empty, depth):
            first_square, _ = chain
            return first_square
        if depth == 2:  # A win in two starts with a double threat, which is a chain.
            return None
        if self._forcing:
            squares = self.gaps(sum(by_need[:3]), empty)
        elif depth == 3:
            # There is no win in two yet, and only a move on a line within reach can make one.
            squares = self.gaps(sum(by_need), empty)
        else:
            squares = self._useful(state, empty)
        for square in self.ranked(state, bits(blocks or squares))[: self._width]:
            after = self.targets.play(state, self._attack_base + square)
            if self.wins_against_all(after, empty ^ (1 << square), depth - 1):
                return square
        return None

    def remembered_win(self, state: int, empty: int) -> tuple[float, int] | None:
        """Look up the attacker's quickest win among those already proven, without searching.

        Return the most moves that it takes and its first square, or None if none is stored.
        """
        wins = []
        for square in bits(empty):
            after = self.targets.play(state, self._attack_base + square)
            key = self._key(after, empty ^ (1 << square))
            if key in self._wins:
                wins.append((self._wins[key] + 1, square))
        return min(wins, default=None)

    def wins_against_all(self, state: int, empty: int, depth: float) -> bool:
        if (state >> self._defence_shift) & self._lines:  # The defender completes a line first.
            return False
        # A win holds with more moves to spare, and a failure with fewer.
        key = self._key(state, empty)
        if key in self._wins and self._wins[key] <= depth:
            return True
        if self._failures.get(key, 0) >= depth:
            return False
        won = self._beats_every_defence(state, empty, depth)
        self._remember(self._wins if won else self._failures, key, depth)
        return won

    def _beats_every_defence(self, state: int, empty: int, depth: float) -> bool:
        self.clock.tick()
        if threats := self.gaps((state >> self._attack_shift) & self._lines, empty):
            if threats & (threats - 1):
                return True
            squares = threats  # Any other move loses at once.
        elif self._is_hopeless(self._attacker_lines(state, depth), empty, 1):
            return False
        elif chain := self._chain(state, empty, depth):
            _, squares = chain  # After any other move, the same chain still wins.
        elif self._forcing or depth <= 2:  # With no chain, even a pass holds for two moves.
            return False
        else:
            squares = self._useful(state, empty)
        defences = self.ranked(state, bits(squares))
        stage = empty.bit_count()
        if (recent := self._defences.get(stage)) in defences[:3]:  # What last held may hold again.
            defences.remove(recent)
            defences.insert(0, recent)
        for square in defences:
            after = self.targets.play(state, self._defence_base + square)
            if self.attack(after, empty ^ (1 << square), depth) is None:
                self._defences[stage] = square
                return False
        return True

    def _chain(self, state: int, empty: int, depth: float) -> tuple[int, int] | None:
        """Find a win in which every move threatens to complete a line, so every reply is forced.

        Return its first square, and all the squares on which one more defending mark could
        upset it. Those are the chain's own squares, and any that would give the defender a threat
        at some point of it.
        """
        targets, lines = self.targets, self._lines
        near = state >> targets.count
        squares = self.gaps((near >> self._attack_shift) & lines, empty)
        if blocks := self.gaps((state >> self._defence_shift) & lines, empty):
            squares &= 0 if blocks & (blocks - 1) else blocks
        key = self._key(state, empty)
        if depth == 1 or not squares or self._no_chain.get(key, 0) >= depth:
            return None
        self.clock.tick()
        counters = self.gaps((near >> self._defence_shift) & lines, empty)
        forced = []
        for square in bits(squares):
            after = targets.play(state, self._attack_base + square)
            threats = self.gaps((after >> self._attack_shift) & lines, empty ^ (1 << square))
            if threats & (threats - 1):
                return square, counters | threats | (1 << square)
            forced.append((square, after, threats))
        for square, after, threat in forced:
            after = targets.play(after, self._defence_base + threat.bit_length() - 1)
            if rest := self._chain(after, empty ^ threat ^ (1 << square), depth - 1):
                return square, counters | threat | (1 << square) | rest[1]
        self._remember(self._no_chain, key, depth)
        return None

    def _attacker_lines(self, state: int, depth: float) -> list[int]:
        """List the attacker's lines by the marks that they need.

        Those that need more than `depth` cannot be completed in time, and are left out.
        """
        by_need = self.targets.by_need(state)[: None if depth == math.inf else int(depth)]
        return [(targets >> self._attack_shift) & self._lines for targets in by_need]

    def _is_hopeless(self, by_need: list[int], empty: int, limit: float) -> bool:
        """Tell whether the defender can stop all these lines, by either of two known rules.

        Erdős and Selfridge give each line the weight 2 ** -(marks needed). A defender who always
        takes the weightiest square stops every line if the sum is below 1 on the defender's turn,
        or below 1/2 on the attacker's. That bound is `limit`. The other rule is a pairing.
        """
        potential = sum(lines.bit_count() / 2**need for need, lines in enumerate(by_need, 1))
        if potential < limit:
            return True
        lines = sum(by_need)
        if lines.bit_count() > empty.bit_count():  # A pairing is too unlikely to look for.
            return False
        lines_left, _ = unpaired(self.targets, lines, empty)
        return not lines_left

    def _useful(self, state: int, empty: int) -> int:
        """Return the squares that either side need try.

        A square is left out if all its live lines pass through another square that is kept. That
        square builds and blocks all the same lines, and so is at least as good.
        """
        targets = self.targets
        live = targets.live(state)
        useful = empty
        for square in bits(empty):
            on_all = useful ^ (1 << square)
            through = live & targets.touches[square]
            if not through:
                useful ^= 1 << square
                continue
            for target in bits(through):
                on_all &= targets.squares[target]
                if not on_all:
                    break
            else:
                useful ^= 1 << square
        return useful

    def _key(self, state: int, empty: int) -> int:
        """Pack a position into one integer, under which the tables store it."""
        return (state << self.targets.area) | empty

    def _remember(self, table: dict[int, float], key: int, depth: float) -> None:
        if len(table) > self._capacity:
            table.clear()
        table[key] = depth
