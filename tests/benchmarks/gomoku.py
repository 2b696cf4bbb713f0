"""Expert against another gomoku engine: python -m tests.benchmarks.gomoku PATH [OPTIONS]

The engine must speak the Gomocup protocol. Each seeded opening is played from both sides.
"""

import argparse
import re
import resource
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import NamedTuple

from occurses import Game
from occurses.engine import Engine
from occurses.rules import DRAW, SIDES
from occurses.rules.notation import format_move
from tests.helpers import level_move

SIZE = 15
CENTRE = [(x, y) for x in range(5, 10) for y in range(5, 10)]
PAUSE = 0.05  # seconds. Rapfi drops a command that arrives just after its last answer.


class Played(NamedTuple):
    verdict: str
    moves: list[str]
    longest_move: float
    megabytes: float


class Opponent:
    """An engine of the Gomocup protocol, in a running process."""

    def __init__(self, process):
        self._process = process

    def start(self, seconds, nodes):
        """Begin a game in which five or more win. A limit in nodes replaces the one in time."""
        self._send(f"START {SIZE}")
        self._read("OK")
        self._send("INFO rule 0", f"INFO timeout_turn {round(1000 * (20 if nodes else seconds))}")
        if nodes:
            self._send(f"INFO max_node {nodes}")

    def choose(self, game):
        marks = []
        for ply, move in enumerate(game.moves):
            x, y, _ = move.split()
            owner = 1 if ply % 2 == game.position.side else 2
            marks.append(f"{x},{y},{owner}")
        time.sleep(PAUSE)
        self._send("BOARD", *marks, "DONE")
        x, y = self._read(r"(\d+),\s*(\d+)").groups()
        return f"{x} {y} {'XO'[game.position.side]}"

    def _send(self, *lines):
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def _read(self, pattern):
        """Skip the engine's messages, up to the first line that matches."""
        for line in self._process.stdout:
            if match := re.fullmatch(pattern, line.strip()):
                return match
        raise EOFError("the engine ended without an answer")


@contextmanager
def running(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        try:
            yield Opponent(run)
        finally:
            run.kill()


def opening(seed):
    """A game with three random marks in the central 5x5. These favour X."""
    game = Game("mnk", size=(SIZE, SIZE, 5))
    for (x, y), mark in zip(Random(seed).sample(CENTRE, 3), "XOX", strict=True):
        game.play(f"{x} {y} {mark}")
    return game


def play(command, seconds, nodes, number):
    """Play a game. Expert is X if `number` is even."""
    seed, side = divmod(number, 2)
    game, random, longest = opening(seed), Random(number), 0
    engine = Engine(game.rules)
    with running(command) as opponent:
        opponent.start(seconds, nodes)
        while not game.outcome:
            if game.position.side == side:
                start = time.perf_counter()
                move = level_move("expert", game, random, seconds, engine)
                longest = max(longest, time.perf_counter() - start)
                game.play(format_move(game.rules, move))
            else:
                game.play(opponent.choose(game))
    verdict = {DRAW: "drawn", SIDES[side]: "won"}.get(game.outcome.result, "lost")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Played(verdict, game.moves, longest, megabytes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="the other engine's program")
    parser.add_argument("--nodes", type=int, help="its limit for a move, in place of the time")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first opening")
    parser.add_argument("--seconds", type=float, default=1, help="the time for a move")
    options = parser.parse_args()
    numbers = range(2 * options.seed, 2 * options.seed + options.games)
    games = []
    with ProcessPoolExecutor() as pool:
        play_one = partial(play, [options.path], options.seconds, options.nodes)
        for game in pool.map(play_one, numbers):
            print(
                f"{game.verdict} as {'XO'[len(games) % 2]}:", ",".join(game.moves), file=sys.stderr
            )
            games.append(game)
    tally = Counter(game.verdict for game in games)
    share = (tally["won"] + tally["drawn"] / 2) / tally.total()
    print(f"{share:.1%}: {tally['won']} won, {tally['drawn']} drawn, {tally['lost']} lost")
    print(f"expert's longest move: {max(game.longest_move for game in games):.2f} s")
    print(f"expert's peak memory: {max(game.megabytes for game in games):.0f} MB")


if __name__ == "__main__":
    main()
