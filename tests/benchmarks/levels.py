"""Each level on each side: python -m tests.benchmarks.levels order|others [GAMES] [SECONDS]"""

import sys
from concurrent.futures import ProcessPoolExecutor

from occurses.players import LEVELS
from occurses.rules import SIDES, find_rules
from tests.helpers import SPECS, contest, spec_id
from tests.opponents import OPPONENTS

OTHERS = [spec for spec in SPECS if spec[0] not in ("mnk", "order-chaos")]
OTHERS += [("mnk", None, size) for size in [(5, 5, 4), (7, 6, 4), (15, 15, 5)]]


def score(spec, level, side, opponents, games, seconds):
    """The level's share of the points on that side, against these opponents in turn."""
    if find_rules(*spec).grid.area > 100:
        seconds, games = seconds / 3, games // 4  # its draws last hundreds of moves
    points = 0
    for seed in range(games):
        opponent = opponents[seed % len(opponents)]
        players = [OPPONENTS.get(opponent, opponent)]
        players.insert(side, level)
        result = contest(spec, players, seed, seconds).outcome.result
        points += 0.5 if result == "draw" else result == SIDES[side]
    return points / games


def main(part, games=100, seconds=0.3):
    rows = [(spec, list(LEVELS)[:3]) for spec in OTHERS]
    if part == "order":
        rows = [(("order-chaos",), [name]) for name in (*OPPONENTS, "medium", "hard")]
        rows.append((("order-chaos", "exactly-five"), list(LEVELS)[:3]))
    print(f"{'game, opponents, side':50}", *(f"{level:>7}" for level in LEVELS))
    with ProcessPoolExecutor() as pool:
        shares = {
            f"{spec_id(spec)}, {'/'.join(opponents)}, {SIDES[side]}": [
                pool.submit(score, spec, level, side, opponents, int(games), float(seconds))
                for level in LEVELS
            ]
            for spec, opponents in rows
            for side in (1, 0)
        }
        for name, row in shares.items():
            print(f"{name:50}", *(f"{share.result():7.0%}" for share in row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
