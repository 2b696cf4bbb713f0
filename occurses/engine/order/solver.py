"""The solver of Order and Chaos, which tries the book, a quick known win, and then the prover."""

import math
from collections.abc import Iterable
from itertools import count, islice

from ...rules import CHAOS, EMPTY, ORDER, Move, OrderChaos, Position, Rules, other_mark
from ...tree import Repeats
from ..clock import Clock
from ..pairing import pairs
from ..solver import Analysis, Pairs, Solver
from ..targets import bits, targets_of
from .book import look_up
from .ends import ends_of, open_ends, spares_ends
from .playouts import RIVALS, best_defences
from .prover import Prover
from .search import OrderSearch
from .strategy import centre_is_won, strategy_moves

MAX_AREA = 63  # A move must fit in MOVE_BITS, and leave a number free for PAIR_THE_ENDS.
LENGTHS = (3, 4, 5)  # Shorter lines share their ends, and longer ones have no weights.


class OrderSolver(Solver):
    has_plans = True

    def __init__(self, rules: Rules) -> None:
        if rules.grid.area > MAX_AREA or rules.grid.length not in LENGTHS:
            raise ValueError(f'{rules.name} does not fit solver = "order"; declare "graph"')
        super().__init__(rules)
        self._is_usual_board = rules.size == OrderChaos.size  # The book and strategy need that.
        self._targets = targets_of(rules)
        self._search = OrderSearch(self._targets, self.clock)
        self._prover = Prover(self._search)

    def prepare(self, clock: Clock, repeats: Repeats) -> None:
        super().prepare(clock, repeats)
        self._search.clock = clock

    def _load(self, position: Position) -> tuple[int, int, int]:
        """Return the state, the live targets and the empty squares, with only counted targets."""
        targets = self._targets
        state, empty = targets.load(position.cells)
        state &= (self._counted & targets.all) * targets.every_need
        return state, targets.live(state), empty

    def candidates(self, position: Position) -> list[Move]:
        state, empty = self._targets.load(position.cells)
        return list(map(self._targets.move, self._search.moves(state, empty, position.side)))

    def equivalents(self, position: Position, move: Move) -> list[Move]:
        moves = super().equivalents(position, move)
        if position == self.rules.start:
            moves += [Move(each.square, other_mark(each.mark)) for each in moves]
        return moves

    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        if position.side == CHAOS:
            return None  # Chaos wins by lasting, and never by being quick.
        targets, search = self._targets, self._search
        state, live, empty = self._load(position)
        if fours := state & targets.all:
            legal_moves = empty | (empty << targets.area)
            completing = targets.fillers[next(bits(fours))] & legal_moves
            return targets.move(next(bits(completing)))
        if moves > 1 and search.chain(state, empty, moves):
            _, first_move = search.chain_start(state, empty, moves)
            return targets.move(first_move)
        search.narrow(width)
        # For a short win, it is quicker to ask whether there is one before seeking its move.
        if moves > 2 or search.order_to_move(state, live, empty, moves):
            first_width = None if width is None else 3 * width
            for move in search.moves(state, empty, ORDER)[:first_width]:
                if search.after_order(state, live, empty, move, moves):
                    return targets.move(move)
        return None

    def escape(self, position: Position, replies: int, width: int | None = None) -> Move | None:
        _, live, empty = self._load(position)
        if position.side == ORDER or not (replies and live):
            return super().escape(position, replies, width)
        if self.proof(position, replies, width):
            return None
        return self._targets.move(self._search.defences[empty.bit_count()])

    def proof(self, position: Position, replies: int, width: int | None = None) -> int:
        self._search.narrow(width)
        return self._search.chaos_to_move(*self._load(position), replies) & self._targets.all

    def by_playouts(self, position: Position, moves: Iterable[Move]) -> list[Move] | None:
        if position.side == ORDER:
            return None
        targets, rivals = self._targets, []
        with self.clock.share(0.4):  # The caller may search each move as it is taken.
            for move in islice(moves, RIVALS):
                rivals.append(targets.number(move))
        state, empty = targets.load(position.cells)
        return list(map(targets.move, best_defences(self._search, state, empty, rivals)))

    def solve(self, position: Position) -> Analysis:
        known = look_up(self.rules, position) if self._is_usual_board else None
        return known or self.solve_without_book(position)

    def solve_without_book(self, position: Position) -> Analysis:
        if position.side == ORDER:
            return self._untimed_for_order(position) or self._prove(position)
        return self._untimed_for_chaos(position) or self._prove(position)

    def _order_wins(self, position: Position, move: Move, at_most: int | None = None) -> Analysis:
        """Make the analysis of a win. With no better bound, it ends when the board is full."""
        return Analysis("p1", (move,), 1, at_most or position.cells.count(EMPTY) // 2 + 1)

    def _wins_by_ends(self, position: Position, move: Move) -> Analysis:
        return self._order_wins(position, move)._replace(by_ends=True)

    def _untimed_for_order(self, position: Position) -> Analysis | None:
        """Find a win by a chain of fours or by the strategy, whatever the clock says.

        Each leads only to more of the same, so Order can finish it with no time at all.
        """
        state, _, empty = self._load(position)
        if self._search.chain(state, empty, math.inf):
            depth = next(depth for depth in count(1) if self._search.chain(state, empty, depth))
            if move := self.win_within(position, depth):
                return self._order_wins(position, move, depth)
        moves = strategy_moves(position.cells) if self._is_usual_board else []
        if moves and centre_is_won(self.rules.play(position, moves[0]).cells, self.clock):
            return self._wins_by_ends(position, moves[0])
        return None

    def _untimed_for_chaos(self, position: Position) -> Analysis | None:
        """Find a win by pairs, or a loss to the strategy, whatever the clock says."""
        state, _, empty = self._load(position)
        moves = self._search.moves(state, empty, CHAOS)
        if paired := self._win_by_pairs(state, empty, moves):
            return paired
        if self._is_usual_board and centre_is_won(position.cells, self.clock):
            return self._wins_by_ends(position, self._targets.move(moves[0]))
        return None

    def _prove(self, position: Position) -> Analysis:
        targets, (state, live, empty) = self._targets, self._load(position)
        root = self._prover.solve(state, empty, position.side)
        natural = self._search.moves(state, empty, position.side)
        if root.proof is None:
            return Analysis(None, (targets.move(next(filter(root.is_unrefuted, natural))),))
        winner = ORDER if root.proof else CHAOS
        move = targets.move(root.move if winner == position.side else natural[0])
        if winner == CHAOS:
            return Analysis("p2", (move,))
        by_ends = spares_ends(root.proof, open_ends(ends_of(targets), live, empty))
        return self._order_wins(position, move)._replace(by_ends=by_ends)

    def _win_by_pairs(self, state: int, empty: int, moves: list[int]) -> Analysis | None:
        """Find a move that leaves a pair on every line. It is the win that a person can follow."""
        targets = self._targets
        for move in moves:
            lines = targets.lines(targets.live(targets.play(state, move)))
            found = pairs(targets, lines, empty ^ (1 << (move % targets.area)))
            if (found or not lines) and not state & targets.helps[move]:
                return Analysis("p2", (targets.move(move),), pairs=tuple(found))
        return None

    def pairs_after(self, position: Position, move: Move) -> Pairs:
        state, empty = self._targets.load(position.cells)
        won = self._win_by_pairs(state, empty, [self._targets.number(move)])
        return won.pairs if won and position.side == CHAOS else ()
