"""Order and Chaos puzzles, found in random games. Limits are in nodes, so a seed always repeats."""

from collections.abc import Iterator
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

from ..game import Game
from ..rules import SIDES, Move, Position
from ..rules.notation import format_move
from .analysis import Advice, advice
from .clock import Cancelled, Clock
from .order_moves import CHAOS, ORDER
from .players import expert, solver_for
from .solver import Solver

# The length of Order's win, to find or to stop. After these the last three come round again.
LADDER = (2, 2, 3, 3, 4, 4, 5)
GRADES = {2: "easy", 3: "medium", 4: "hard", 5: "hard"}
FEWEST_MARKS, MOST_MARKS = 14, 25
NODES_FOR_A_TRY = 600
GAMES_TO_TRY = 180  # then a shorter puzzle will do, so that nobody waits


class Puzzle(NamedTuple):
    game: Game  # the play that leads to the position
    length: int
    solution: Move  # the only move that wins at all

    @property
    def side(self) -> int:
        return self.game.position.side

    @property
    def title(self) -> str:
        task = f"Order to win in {self.length}" if self.side == ORDER else "Chaos's only defence"
        return f"{task} ({GRADES[self.length]})"


def make_puzzle(seed: int, number: int, cancelled: Cancelled = lambda: False) -> Puzzle | None:
    """Puzzles grow harder from number 0, and the sides take turns. None if cancelled."""
    length = LADDER[number] if number < len(LADDER) else LADDER[-3:][number % 3]
    side = (seed + number) % 2
    random, clock = Random(f"puzzle {seed} {number}"), Clock(cancelled=cancelled)
    best = None
    for tries in takewhile(lambda _: not cancelled(), count()):
        if best and tries >= GAMES_TO_TRY:
            break
        game = Game()
        solver = solver_for(game.rules, clock)
        for position in _playout(game, solver, random):
            if position.side == side:
                with clock.limit(nodes=NODES_FOR_A_TRY):
                    best = _puzzle_at(game, solver, best.length if best else 1, length) or best
                if best and best.length == length:
                    return best
    return best


def refute(puzzle: Puzzle, game: Game, cancelled: Cancelled) -> Advice | None:
    """The answer that shows the last move to be wrong, or None if it is right."""
    position = game.position
    if puzzle.side == CHAOS and game.last_move == puzzle.solution:
        return None
    solver = solver_for(game.rules, Clock(cancelled=cancelled))
    verdict = expert(solver, position)
    if verdict.result == SIDES[puzzle.side]:  # still a win for Order, but is it in time?
        moves_left = puzzle.length - (game.ply - puzzle.game.ply + 1) // 2
        replies = solver.candidates(position)
        delay = next((r for r in replies if not solver.loses_within(position, r, moves_left)), None)
        if delay is None:
            return None
        verdict = verdict._replace(move=delay)
    return advice(game, verdict)


def _playout(game: Game, solver: Solver, random: Random) -> Iterator[Position]:
    """Play on with fair but careless moves, until a five can be made."""
    for marks in count():
        position = game.position
        if marks > MOST_MARKS or game.outcome:
            return
        if marks >= FEWEST_MARKS:
            if position.side == ORDER and solver.win_within(position, 1):
                return
            yield position
        move = random.choice(solver.candidates(position)[: (6, 3)[position.side]])
        game.play(format_move(game.rules, move))


def _puzzle_at(game: Game, solver: Solver, too_short: int, longest: int) -> Puzzle | None:
    position = game.position
    attack = Position(position.cells, ORDER)
    if solver.win_within(attack, min(too_short, 3)):
        return None
    if solver.solve(attack).result != "p1" or solver.solve(position).result != SIDES[position.side]:
        return None
    winners = []
    for move in dict.fromkeys([*solver.candidates(position), *game.rules.moves(position)]):
        result = solver.result_after(position, move)
        if result == SIDES[position.side]:
            winners.append(move)
        if result is None or len(winners) > 1:
            return None
    length = next((n for n in range(2, longest + 1) if solver.win_within(attack, n)), 0)
    return Puzzle(game.copy(), length, winners[0]) if length > too_short else None
