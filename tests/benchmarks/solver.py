"""Expert on solved positions, with one second each: python -m tests.benchmarks.solver [TSV]"""

import resource
import sys
import time
from collections import Counter
from statistics import mean

from occurses.engine.clock import Clock
from occurses.engine.players import expert, solver_for
from occurses.engine.puzzles import make_puzzle
from occurses.rules import find_rules
from occurses.rules.notation import format_move, parse_board
from tests.helpers import solved_positions


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def answer(rules, position, seconds):
    return expert(solver_for(rules, Clock(seconds)), position)


def main(*path):
    tally, times = Counter(), []
    for row in solved_positions(*path):
        rules = find_rules("order-chaos", row["rule"])
        verdict, seconds = timed(answer, rules, parse_board(rules, row["board"]), 1)
        times.append(seconds)
        keep = row["moves_that_keep_the_win"]
        tally["proven"] += verdict.result is not None
        tally["wrong"] += verdict.result not in (None, row["winner"])
        tally["won"] += keep != "-"
        tally["kept"] += format_move(rules, verdict.move) in keep.split(",")
    print(f"wrong claims: {tally['wrong']}")
    print(f"proven: {tally['proven']} of {len(times)}, {tally['proven'] / len(times):.1%}")
    print(f"win kept: {tally['kept']} of {tally['won']}, {tally['kept'] / tally['won']:.1%}")
    print(f"time: mean {mean(times):.3f} s, longest {max(times):.3f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")

    for size in [(4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4), (6, 5, 4), (6, 6, 4)]:
        rules = find_rules("mnk", None, size)
        verdict, seconds = timed(answer, rules, rules.start, 60)
        print(f"m,n,k {size}: {verdict.result} in {seconds:.2f} s")
    times = [timed(make_puzzle, seed, number)[1] for seed in range(40) for number in range(7)]
    print(f"{len(times)} puzzles: mean {mean(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
