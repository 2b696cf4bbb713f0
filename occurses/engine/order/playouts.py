"""Quick, natural games, to find which of Chaos's defences holds most often.

That proves nothing. It only chooses between moves that all lose to best play.
"""

import math
from random import Random

from ...rules import CHAOS, ORDER
from .moves import MOVE_BITS, MOVE_MASK, move_order_of
from .search import OrderSearch

RIVALS = 6  # So many defences are compared.
ROUNDS = 300
SLIPS = (6, 12, 20)  # how far Order's eye strays, in points of rating: careful, fair and hasty
ORDER_CHOICES, CHAOS_CHOICES = 12, 4  # Each side looks at so many of its best moves.


def best_defences(search: OrderSearch, state: int, empty: int, moves: list[int]) -> list[int]:
    """Sort the moves by how often they hold.

    In each round every move meets the same luck. One that falls far behind drops out.
    """
    targets = search.targets
    held, rivals = dict.fromkeys(moves, 0), moves
    with search.clock.limit():
        for number in range(ROUNDS):
            if len(rivals) < 2:
                break
            holding = []
            for move in rivals:
                search.clock.tick()
                after, rest = targets.play(state, move), empty ^ (1 << (move % targets.area))
                if _holds(search, after, rest, Random(number), SLIPS[number % len(SLIPS)]):
                    holding.append(move)
            for move in holding:
                held[move] += 1
            enough = max(held.values()) - 1 - math.sqrt(number + 1)
            rivals = [move for move in rivals if held[move] >= enough]
    return sorted(moves, key=lambda move: -held[move])


def _holds(search: OrderSearch, state: int, empty: int, random: Random, slip: int) -> bool:
    """Play one game out from Order's turn, and tell whether Chaos wins it."""
    targets = search.targets
    rated, area, play = move_order_of(targets).rated, targets.area, targets.play
    rate = 1 / (slip << MOVE_BITS)
    while state and empty:
        if search.chain(state, empty, 2):
            return False
        choices = rated(state, empty, ORDER)[:ORDER_CHOICES]
        move = min(choices, key=lambda each: each - random.expovariate(rate)) & MOVE_MASK
        state, empty = play(state, move), empty ^ (1 << (move % area))
        for choice in rated(state, empty, CHAOS)[:CHAOS_CHOICES]:
            move = choice & MOVE_MASK
            after, rest = play(state, move), empty ^ (1 << (move % area))
            if not (state & targets.helps[move] or search.chain(after, rest, 2)):
                break
        else:  # Each of Chaos's natural moves loses.
            return False
        state, empty = after, rest
    return True
