"""The search for games where each side wants a line of its own mark.

It asks one question: can the attacker force a line first? `depth` is the most moves that the
attacker may take. An extra mark never hurts its owner here, which makes a pass a fair test.
"""

import math
from collections.abc import Iterable

from ..clock import Clock
from ..pairing import unpaired
from ..targets import Targets, bits

MAX_KEY_BITS = 200_000_000  # keys grow with the board, so the tables are bounded in bits
KEY_OVERHEAD_BITS = 800


class DuelSearch:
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
        self._failures: dict[int, float] = {}  # the greatest known to be too little
        self._exact_failures = self._failures
        self._no_chain: dict[int, float] = {}
        self._defences: dict[int, int] = {}  # by number of empty squares: what last held there

    def narrow(self, width: int | None = None, forcing: bool = False) -> None:
        """Allow only the best few moves, or only threats. Wins stay proven; failures do not."""
        self._width, self._forcing = width, forcing
        self._failures = {} if width or forcing else self._exact_failures

    def ranked(self, state: int, squares: Iterable[int]) -> list[int]:
        """The squares, by the weight of the lines through them. The attacker's weigh more."""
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
        """The empty squares on these lines."""
        squares, found = self.targets.squares, 0
        while lines:
            bit = lines & -lines
            lines ^= bit
            found |= squares[bit.bit_length() - 1]
        return found & empty

    def attack(self, state: int, empty: int, depth: float) -> int | None:
        """A winning square for the attacker, who is to move."""
        if wins := self.gaps(state >> self._attack_shift & self._lines, empty):
            return next(bits(wins))
        blocks = self.gaps(state >> self._defence_shift & self._lines, empty)
        if depth == 1 or blocks & (blocks - 1):
            return None
        self.clock.tick()
        by_need = self._attacker_lines(state, depth)
        if self._is_hopeless(by_need, empty, 0.5):
            return None
        if chain := self._chain(state, empty, depth):
            return chain[0]
        if depth == 2:
            return None
        if self._forcing:
            squares = self.gaps(sum(by_need[:3]), empty)
        elif depth == 3:
            squares = self.gaps(sum(by_need), empty)
        else:
            squares = self._useful(state, empty)
        for square in self.ranked(state, bits(blocks or squares))[: self._width]:
            after = self.targets.play(state, self._attack_base + square)
            if self.wins_against_all(after, empty ^ 1 << square, depth - 1):
                return square
        return None

    def wins_against_all(self, state: int, empty: int, depth: float) -> bool:
        """Whether the attacker wins with the defender to move."""
        if state >> self._defence_shift & self._lines:
            return False
        # The live lines fix which squares matter, and the rest are passes that help nobody.
        key = state << self.targets.area | empty
        if key in self._wins and self._wins[key] <= depth:
            return True
        if self._failures.get(key, 0) >= depth:
            return False
        won = self._beats_every_defence(state, empty, depth)
        self._remember(self._wins if won else self._failures, key, depth)
        return won

    def _beats_every_defence(self, state: int, empty: int, depth: float) -> bool:
        self.clock.tick()
        if threats := self.gaps(state >> self._attack_shift & self._lines, empty):
            if threats & (threats - 1):
                return True
            squares = threats
        elif self._is_hopeless(self._attacker_lines(state, depth), empty, 1):
            return False
        elif chain := self._chain(state, empty, depth):
            squares = chain[1]
        elif self._forcing or depth <= 2:
            return False
        else:
            squares = self._useful(state, empty)
        defences = self.ranked(state, bits(squares))
        stage = empty.bit_count()
        if (recent := self._defences.get(stage)) in defences[:3]:
            defences.remove(recent)
            defences.insert(0, recent)
        for square in defences:
            after = self.targets.play(state, self._defence_base + square)
            if self.attack(after, empty ^ 1 << square, depth) is None:
                self._defences[stage] = square
                return False
        return True

    def _chain(self, state: int, empty: int, depth: float) -> tuple[int, int] | None:
        """A win by a threat on every move: its first square, and all that could upset it."""
        targets, lines = self.targets, self._lines
        near = state >> targets.count
        squares = self.gaps(near >> self._attack_shift & lines, empty)
        if blocks := self.gaps(state >> self._defence_shift & lines, empty):
            squares &= 0 if blocks & (blocks - 1) else blocks
        key = state << targets.area | empty
        if depth == 1 or not squares or self._no_chain.get(key, 0) >= depth:
            return None
        self.clock.tick()
        counters = self.gaps(near >> self._defence_shift & lines, empty)
        forced = []
        for square in bits(squares):
            after = targets.play(state, self._attack_base + square)
            threats = self.gaps(after >> self._attack_shift & lines, empty ^ 1 << square)
            if threats & (threats - 1):
                return square, counters | threats | 1 << square
            forced.append((square, after, threats))
        for square, after, threat in forced:
            after = targets.play(after, self._defence_base + threat.bit_length() - 1)
            if rest := self._chain(after, empty ^ threat ^ 1 << square, depth - 1):
                return square, counters | threat | 1 << square | rest[1]
        self._remember(self._no_chain, key, depth)
        return None

    def _attacker_lines(self, state: int, depth: float) -> list[int]:
        """By the marks that they need, leaving out those that need too many."""
        by_need = self.targets.by_need(state)[: None if depth == math.inf else int(depth)]
        return [targets >> self._attack_shift & self._lines for targets in by_need]

    def _is_hopeless(self, by_need: list[int], empty: int, limit: float) -> bool:
        """By the Erdos-Selfridge potential, or by a pairing."""
        potential = sum(lines.bit_count() / 2**need for need, lines in enumerate(by_need, 1))
        if potential < limit:
            return True
        lines = sum(by_need)
        return (
            lines.bit_count() <= empty.bit_count() and not unpaired(self.targets, lines, empty)[0]
        )

    def _useful(self, state: int, empty: int) -> int:
        """The squares on live lines, less each whose lines all pass through some other square."""
        targets = self.targets
        live = targets.live(state)
        useful = empty
        for square in bits(empty):
            on_all = useful ^ 1 << square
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

    def _remember(self, table: dict[int, float], key: int, depth: float) -> None:
        if len(table) > self._capacity:
            table.clear()
        table[key] = depth
