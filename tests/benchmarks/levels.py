"""Each level against the one below: python -m tests.benchmarks.levels [GAMES] [SECONDS]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from occurses.record import LEVELS
from occurses.rules import find_rules
from tests.helpers import SPECS, contest, spec_id

BOARDS = [spec for spec in SPECS if spec[0] != "mnk"]
BOARDS += [("mnk", None, size) for size in [(3, 3, 3), (5, 5, 4), (7, 6, 4), (15, 15, 5)]]


def score(spec, weaker, stronger, games, seconds):
    """The stronger level's share of the points, with the sides taken in turn."""
    if find_rules(*spec).grid.area > 100:
        seconds /= 10  # its draws last hundreds of moves
    points = 0
    for seed in range(games):
        levels = (weaker, stronger) if seed % 2 else (stronger, weaker)
        result = contest(spec, levels, seed, seconds).outcome.result
        points += 0.5 if result == "draw" else result == ("p1", "p2")[seed % 2]
    return points / games


def main(games=100, seconds=1.0):
    with ProcessPoolExecutor() as pool:
        rows = {
            spec: [
                (pair, pool.submit(score, spec, *pair, int(games), float(seconds)))
                for pair in pairwise(LEVELS)
            ]
            for spec in BOARDS
        }
        for spec, row in rows.items():
            scores = [f"{pair[1]} {100 * share.result():5.1f}%" for pair, share in row]
            print(f"{spec_id(spec):26}", *scores, sep="   ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
