"""The solver for Order and Chaos: sure wins first, then an ever wider search."""

import math
from itertools import count

from ..rules import Move, Position, Rules, other_mark
from .clock import Clock
from .order_moves import CHAOS, ORDER
from .order_search import OrderSearch
from .solver import Solver, Verdict
from .strategy import centre_is_won, plan_of, strategy_moves
from .targets import bits, targets_of

SURE_DEPTH = 3  # wins this short are found whatever the clock says
WIDTHS = (1, 2, 3, 5, None)


class OrderSolver(Solver):
    def __init__(self, rules: Rules, clock: Clock, drawing: frozenset[Position]) -> None:
        super().__init__(rules, clock, drawing)
        self._targets = targets_of(rules)
        self._search = OrderSearch(self._targets, clock)

    def _load(self, position: Position) -> tuple[int, int, int]:
        state, empty = self._targets.load(position.cells)
        return state, self._targets.live(state), empty

    def candidates(self, position: Position) -> list[Move]:
        state, _, empty = self._load(position)
        return list(map(self._targets.move, self._search.moves(state, empty, position.side)))

    def equivalents(self, position: Position, move: Move) -> list[Move]:
        moves = super().equivalents(position, move)
        if position == self.rules.start:
            moves += [Move(each.square, other_mark(each.mark)) for each in moves]
        return moves

    def win_within(self, position: Position, moves: int) -> Move | None:
        if position.side == CHAOS:
            return None  # Chaos wins by lasting, never by being quick
        self._search.narrow(None)
        return self._order_win(self._search, *self._load(position), moves)

    def _order_win(
        self, search: OrderSearch, state: int, live: int, empty: int, depth: int
    ) -> Move | None:
        targets = self._targets
        for target in bits(state & targets.all):
            square = next(bits(targets.squares[target] & empty))
            return targets.move(square + targets.area * (target >= targets.line_count))
        if search.order_to_move(state, live, empty, depth):
            for move in search.moves(state, empty, ORDER):
                if search.after_order(state, live, empty, move, depth):
                    return targets.move(move)
        return None

    def solve(self, position: Position) -> Verdict:
        if position.side == CHAOS:
            return self._solve_for_chaos(position)
        return self._sure_win(position) or self._solve_for_order(position)

    def _sure_win(self, position: Position) -> Verdict | None:
        """A short win, a chain of fours or the strategy: each leads only to more of the same."""
        state, live, empty = self._load(position)
        search = OrderSearch(self._targets, Clock())
        for depth in range(1, SURE_DEPTH + 1):
            if move := self._order_win(search, state, live, empty, depth):
                return Verdict("p1", move, depth, sure=True)
        if search.chain(state, empty, math.inf):
            depth = next(depth for depth in count(2) if search.chain(state, empty, depth))
            first = search.chain_start(state, empty, depth)[1]
            return Verdict("p1", self._targets.move(first), depth, sure=True)
        for move in strategy_moves(position.cells)[:1]:
            if centre_is_won(self.rules.play(position, move).cells):
                return Verdict("p1", move, sure=True, plan=plan_of(move))
        return None

    def _solve_for_order(self, position: Position) -> Verdict:
        state, live, empty = self._load(position)
        search, as_move = self._search, self._targets.move
        moves = search.moves(state, empty, ORDER)
        guess = moves[0]
        with self.clock.limit():
            for width in WIDTHS:
                search.narrow(width)
                for move in moves[: width and 3 * width]:
                    if width is None:
                        guess = move  # those before it are proven to lose
                    if search.after_order(state, live, empty, move, math.inf):
                        return Verdict("p1", as_move(move))
            return Verdict("p2", as_move(moves[0]))
        return Verdict(None, as_move(guess))

    def _solve_for_chaos(self, position: Position) -> Verdict:
        state, live, empty = self._load(position)
        search, as_move = self._search, self._targets.move
        guess = search.moves(state, empty, CHAOS)[0]
        if not live:
            return Verdict("p2", as_move(guess))
        if centre_is_won(position.cells):
            return Verdict("p1", as_move(guess))
        search.defences.clear()
        with self.clock.limit():
            for width in WIDTHS:
                search.narrow(width)
                if search.chaos_to_move(state, live, empty, math.inf):
                    return Verdict("p1", as_move(guess))
                guess = search.defences[empty.bit_count()]
            return Verdict("p2", as_move(guess))
        return Verdict(None, as_move(guess))
