"""The commands that print an answer and end: solve, prove, count and review."""

from collections.abc import Iterable

from .engine import analysis
from .engine.clock import Clock
from .engine.players import expert, solver_for
from .engine.proof import Disproof, Proof
from .engine.strategy import strategy_moves
from .game import Game
from .rules import Refusal, Rules
from .rules.census import take_census
from .rules.notation import format_move, parse_board
from .session.review import review_line
from .streams import complain, decode


def solve(rules: Rules, boards: Iterable[bytes], seconds: float) -> int:
    status = 0
    for number, board in enumerate(boards, 1):
        try:
            position = parse_board(rules, decode(board))
        except Refusal as refusal:
            print("INVALID", flush=True)
            complain(f"board {number}: {refusal}")
            status = 1
            continue
        if outcome := rules.outcome(position):
            print(f"{outcome.result}\t-", flush=True)
        else:
            verdict = expert(solver_for(rules, Clock(seconds)), position)
            print(f"{verdict.result or 'unknown'}\t{format_move(rules, verdict.move)}", flush=True)
    return status


def prove(rules: Rules) -> int:
    if rules.solver != "order":
        raise Refusal(
            "prove checks the strategy for Order and Chaos; solve gives other games' values"
        )
    print(f"Checking expert's strategy for Order under the rule {rules.rule}.", flush=True)
    try:
        for step in Proof(rules, strategy_moves).steps():
            print(step, flush=True)
    except Disproof as disproof:
        complain(f"occurses: NOT PROVEN: {disproof}")
        return 1
    print("Proven: the strategy wins for Order against every defence.")
    print("Expert leaves it only where its search has found a forced five.")
    return 0


def count(rules: Rules) -> int:
    census = take_census(rules)
    print(f"positions: {census.positions}")
    print(f"positions up to symmetry: {census.distinct_positions}")
    print(f"final positions up to symmetry: {census.distinct_final_positions}")
    if census.games is None:
        complain("The games are too many to count, since positions can repeat.")
    else:
        print(f"games: {census.games}")
    return 0


def review(game: Game, seconds: float) -> int:
    moves = game.moves
    for finding in analysis.review(game, seconds, lambda: False):
        if finding.final and finding.ply:
            print(review_line(game, moves, finding), flush=True)
    return 0
