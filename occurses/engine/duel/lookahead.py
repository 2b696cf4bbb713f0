"""The choice of a move in m,n,k where nothing is proven: alpha-beta over the likeliest moves.

It leaves out most moves of both sides, so what it finds is an opinion and never a proof. A value is
always for the side to move. Depth is counted in moves of either side, and need not be whole. The
constants were tuned in games of the search against itself.
"""

import math
from itertools import compress
from random import Random
from typing import NamedTuple

from ...rules import Position
from ...rules.grid import Grid
from ..clock import Clock
from .prospects import DOUBLE_FOURS, FIVES, FOURS, Prospects, squares_in, tables_for

# A side's worth is the sum of its gains squared, so two lines count for more where they cross.
# The side to move can use its gains first, and they weigh more.
OWN_WORTH = bytes(min(255, round(gain**2 / 26)) for gain in range(256))
OTHER_WORTH = bytes(min(255, round(gain**2 / 46)) for gain in range(256))
WORTH_OF_THE_MOVE = 20
ABOUT_AS_GOOD = 30  # Chance may add so much to the value of a first move.

WIN = 1_000_000
DELAY = 1000  # Each mark on the board takes so much off a win, so a quicker one is worth more.
DECIDED = WIN // 2  # A value beyond this is a win or a loss.

FIRST_MOVES = 16  # So many moves are compared in the position itself.
DEEPEST = 24  # This ends a search that has no limit in time.
MOVES_PER_DEPTH = 2  # A later position gets two moves, and so many more for each unit of depth.
REDUCTION = 0.75  # The nth move loses this much depth, times the logarithm of n.
DEPTH_OF_A_DEFENCE = 0.55  # Any other move takes a depth of 1, and the block of a four none.
# With no depth left, only forcing play goes on: answers to an open three, and fours.
LAST_DEPTH_FOR_DEFENCES, LAST_DEPTH_FOR_FOURS = -1.6, -3
USEFUL_FOUR = 44  # A four with this gain also builds another line.
# An estimate is trusted if it misses the bound by so much for each unit of depth.
SAFE_LEAD, HOPELESS_LAG = 40, 160
MAX_REMEMBERED = 50_000  # positions


class SearchedPosition(NamedTuple):
    """Bounds on a position's value at some depth, and its best move."""

    depth: float
    at_least: int
    at_most: int
    move: int


class LookAhead:
    """An alpha-beta search, repeated one move deeper each time until the clock stops it."""

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self._tables = tables_for(grid)
        self._clock = clock
        self._area = grid.area
        self._squares = list(range(grid.area))
        self._searched: dict[tuple[int, int], SearchedPosition] = {}  # by the two sides' marks

    def ranked(self, position: Position, squares: list[int], random: Random | None) -> list[int]:
        """Search the most promising of `squares`, and return those with the best move first.

        With `random`, any move that is about as good as the best may come first. The search ends
        early if it sees a win or a loss, or if there is only one move.
        """
        prospects = self._tables.load(position)
        likely = [square for square in self._likely_moves(prospects) if square in squares]
        moves = (likely or squares)[:FIRST_MOVES]
        if len(moves) == 1:
            return moves
        luck = {move: random.randrange(ABOUT_AS_GOOD) if random else 0 for move in moves}
        with self._clock.limit():
            for depth in range(1, DEEPEST + 1):
                value = self._compare(prospects, moves, luck, depth)
                if abs(value) > DECIDED:
                    break
        return moves

    def _compare(
        self, prospects: Prospects, moves: list[int], luck: dict[int, int], depth: int
    ) -> int:
        """Search the moves to this depth, put the best first, and return its value.

        The list is changed in place, so it starts with the best move so far if time runs out.
        """
        best = -WIN
        for rank, move in enumerate(list(moves)):
            after = self._tables.play(prospects, move)
            value = luck[move] + self._value_of_move(after, rank, depth - 1, best - luck[move], WIN)
            if value > best:
                best = value
                _put_first(moves, move)
        return best

    def _value_of_move(
        self, after: Prospects, rank: int, depth: float, alpha: int, beta: int
    ) -> int:
        """Return the value of a move for its player, by searching the position `after` it.

        `rank` is the number of moves tried before it. A later move is seldom the best, so it gets
        a full search only if a shallower one shows that it may beat `alpha`.
        """
        if rank > 0:
            reduced = max(depth - REDUCTION * math.log(rank + 1), min(depth, 0))
            value = -self._value(after, reduced, -alpha - 1, -alpha)
            if value <= alpha or (value >= beta and reduced == depth):
                return value
        return -self._value(after, depth, -beta, -alpha)

    def _value(self, prospects: Prospects, depth: float, alpha: int, beta: int) -> int:
        """Return how good a position is for the side to move, looking `depth` moves ahead.

        A result at or below `alpha` is only an upper bound, and one at or above `beta` only a
        lower bound.
        """
        self._clock.tick()
        if prospects.own_threats & FIVES:
            return _win_after(prospects, 1)
        if blocks := prospects.other_threats & FIVES:
            after = self._tables.play(prospects, min(squares_in(blocks)))
            return -self._value(after, depth, -beta, -alpha)
        if prospects.own_threats & DOUBLE_FOURS:
            return _win_after(prospects, 3)
        if prospects.other_threats & DOUBLE_FOURS and depth > LAST_DEPTH_FOR_DEFENCES:
            return self._value_by_search(prospects, depth, alpha, beta)

        estimate = self._estimate(prospects)
        if depth <= 0:
            return self._value_with_fours(prospects, estimate, depth, alpha, beta)
        if beta == alpha + 1 and abs(beta) < DECIDED:  # The caller only tests a bound.
            if estimate - SAFE_LEAD * depth >= beta:
                return estimate
            if estimate + HOPELESS_LAG * depth <= alpha:
                return self._value_with_fours(prospects, estimate, 0, alpha, beta)
        return self._value_by_search(prospects, depth, alpha, beta)

    def _value_by_search(self, prospects: Prospects, depth: float, alpha: int, beta: int) -> int:
        """Return the value of the best move, from the table of searched positions if possible."""
        key = prospects.own_marks, prospects.other_marks
        earlier = self._searched.get(key)
        if earlier and earlier.depth >= depth:
            if earlier.at_least >= beta:
                return earlier.at_least
            if earlier.at_most <= alpha:
                return earlier.at_most
        moves = self._likely_moves(prospects)
        if not moves:  # Neither side has anything to build on.
            return 0
        if earlier:
            _put_first(moves, earlier.move)
        value, move = self._best_of(moves, prospects, depth, alpha, beta)
        if len(self._searched) >= MAX_REMEMBERED:
            self._searched.clear()
        at_least, at_most = value if value > alpha else -WIN, value if value < beta else WIN
        self._searched[key] = SearchedPosition(depth, at_least, at_most, move)
        return value

    def _best_of(
        self, moves: list[int], prospects: Prospects, depth: float, alpha: int, beta: int
    ) -> tuple[int, int]:
        """Search `moves` in order, and return the best value with its move.

        Only the first few are searched, unless every one so far has lost.
        """
        is_defence = prospects.other_threats & DOUBLE_FOURS
        last_rank = 1 + MOVES_PER_DEPTH * max(depth, 0)
        best, best_move = -WIN, moves[0]
        for rank, move in enumerate(moves):
            if best >= beta or (rank > last_rank and best > -DECIDED):
                break
            after = self._tables.play(prospects, move)
            is_four = after.other_threats & FIVES
            depth_left = depth - (DEPTH_OF_A_DEFENCE if is_defence and not is_four else 1)
            best = max(best, self._value_of_move(after, rank, depth_left, alpha, beta))
            if best > alpha:
                alpha, best_move = best, move
        return best, best_move

    def _value_with_fours(
        self, prospects: Prospects, estimate: int, depth: float, alpha: int, beta: int
    ) -> int:
        """Value a position at the search's end: by its estimate, or by a short run of fours."""
        best, fours = estimate, prospects.own_threats & FOURS
        if best >= beta or not fours or depth <= LAST_DEPTH_FOR_FOURS:
            return best
        gains = prospects.own_gains.to_bytes(self._area, "little")
        for move in sorted(squares_in(fours), key=gains.__getitem__, reverse=True):
            if best >= beta or gains[move] < USEFUL_FOUR:
                break
            after = self._tables.play(prospects, move)
            best = max(best, -self._value(after, depth - 1, -beta, -max(alpha, best)))
        return best

    def _estimate(self, prospects: Prospects) -> int:
        """Score a position without searching: the mover's squared gains, less the opponent's."""
        own = prospects.own_gains.to_bytes(self._area, "little").translate(OWN_WORTH, b"\0")
        other = prospects.other_gains.to_bytes(self._area, "little").translate(OTHER_WORTH, b"\0")
        return WORTH_OF_THE_MOVE + sum(own) - sum(other)

    def _likely_moves(self, prospects: Prospects) -> list[int]:
        """List the squares worth searching, with the highest gains first.

        A win in one, or else its block, leaves out all others. Against an open three, only blocks
        and fours are listed. Otherwise a square needs some gain for either side.
        """
        own = prospects.own_gains.to_bytes(self._area, "little")
        other = prospects.other_gains.to_bytes(self._area, "little")
        if fives := (prospects.own_threats & FIVES) or (prospects.other_threats & FIVES):
            squares = squares_in(fives)
        elif prospects.other_threats & DOUBLE_FOURS:  # Block one of those lines, or make a four.
            squares = squares_in(prospects.own_threats | prospects.other_threats)
        else:
            squares = {*compress(self._squares, own), *compress(self._squares, other)}
        return sorted(squares, key=lambda square: -3 * own[square] - 2 * other[square])


def _put_first(moves: list[int], move: int) -> None:
    moves.remove(move)
    moves.insert(0, move)


def _win_after(prospects: Prospects, moves: int) -> int:
    """Return the value of a win that takes so many more moves of both sides."""
    marks = (prospects.own_marks | prospects.other_marks).bit_count()
    return WIN - DELAY * (marks + moves)
