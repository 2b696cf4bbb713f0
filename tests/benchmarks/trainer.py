"""The trainer's waits, on Linux: python -m tests.benchmarks.trainer"""

import os
import shutil
import tempfile
import time
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from threading import Event

from occurses.players import Level, Person
from occurses.puzzles.formats import format_entry
from occurses.puzzles.log import Log
from occurses.puzzles.making import GRADES_WITH, Recipe
from occurses.puzzles.progress import Act, Entry, Progress
from occurses.puzzles.puzzle import GRADES, Puzzle
from occurses.record import Record
from occurses.rules import CHAOS, ORDER
from occurses.saves.location import state_folder
from occurses.saves.writer import dump
from occurses.session.results import best_defence, results_in
from tests.benchmarks.screen import first_frame, spread
from tests.helpers import PROGRAM, make_puzzle, random_game
from tests.terminal import Terminal

SIDES = {ORDER: "order", CHAOS: "chaos"}
RAREST = {ORDER: "poisoned block", CHAOS: "double threat"}  # These take longest to find.


def afresh():
    shutil.rmtree(state_folder(), ignore_errors=True)
    Path(state_folder(), "finished").mkdir(parents=True)


def seconds_until(terminal, text):
    start = time.perf_counter()
    terminal.wait(text)
    return time.perf_counter() - start


def making():
    kinds = [(side, "", grade) for side in (ORDER, CHAOS) for grade in GRADES]
    kinds += [(*kind, grade) for kind, grades in GRADES_WITH.items() for grade in grades]
    for side, tactic, grade in kinds:
        times = []
        for seed in range(40):
            start = time.perf_counter()
            make_puzzle(Recipe(str(seed), grade, side, tactic))
            times.append(time.perf_counter() - start)
        took = f"mean {mean(times):.2f} s, longest {max(times):.2f} s"
        print(f"making 40 {grade} for {SIDES[side]}, {tactic or 'any tactic'}: {took}")


def first_puzzle():
    """From the program's start, for each choice of grade, side and tactic."""
    times = {}
    for side, tactic in [*((side, "") for side in (ORDER, CHAOS)), *GRADES_WITH]:
        for grade in GRADES:
            for run in range(3):
                afresh()
                words = f"{grade} {SIDES[side]} {tactic}".split()
                start = time.perf_counter()
                with Terminal("puzzle", *words) as terminal:
                    terminal.wait("Only one move works")
                    times[(*words, run)] = time.perf_counter() - start
    print(f"the first puzzle, {len(times)} times:", spread(list(times.values())))
    print("the slowest:", max(times, key=times.get))


def next_puzzle():
    """The wait after five seconds on a puzzle, for a player who misses the rarest tactic."""
    for side, grade in product((ORDER, CHAOS), GRADES):
        afresh()
        Log(on_disk=True).add(Act.MISSED, random_puzzle(Random(0))._replace(tactic=RAREST[side]))
        with Terminal("puzzle", grade, SIDES[side]) as terminal:
            terminal.wait("Puzzle 1")
            times = []
            for number in range(2, 17):
                end = time.perf_counter() + 5
                while time.perf_counter() < end:
                    terminal.read()
                times.append(seconds_until(terminal.send("n"), f"Puzzle {number}"))
        print(f"the next {grade} puzzle for {SIDES[side]}, 15 times:", spread(times))


def random_puzzle(random):
    while True:
        cells = random.sample("X" * 8 + "O" * 8 + "." * 20, 36)
        board = "/".join("".join(cells[start : start + 6]) for start in range(0, 36, 6))
        puzzle = Puzzle(board, "p1", 3, "medium", "open four")
        if puzzle.rules.outcome(puzzle.position) is None:
            return puzzle


def write_ten_years():
    """Ten puzzles a day, of which three are missed, and all that are due."""
    random, progress = Random(0), Progress()
    with open(Path(state_folder(), "puzzles.jsonl"), "wb") as file:
        for days_ago in range(3653, 0, -1):
            day = str(date.today() - timedelta(days_ago))
            progress.turn_to(day)
            entries = [Entry(day, Act.CLEAN, each.puzzle) for each in progress.due]
            for number in range(10):
                acts = [Act.MISSED, Act.SOLVED] if number < 3 else [Act.CLEAN]
                puzzle, daily = random_puzzle(random), "" if number else day
                entries += [Entry(day, act, puzzle, daily) for act in (Act.POSED, *acts)]
            for entry in entries:
                progress.add(entry)
                file.write(format_entry(entry))
        return file.tell()


def first_board():
    offers = []
    for _ in range(21):
        with Terminal() as terminal:
            offers.append(seconds_until(terminal, "Today's puzzle"))
    frame = median(first_frame(PROGRAM) for _ in range(51))
    return f"first frame {frame * 1000:.0f} ms, with today's offer {median(offers) * 1000:.0f} ms"


def ten_years():
    afresh()
    Log(on_disk=True).add(Act.LESSON, lesson="pairs")
    print("on the first day:", first_board())
    size, start = write_ten_years(), time.perf_counter()
    Log(on_disk=True).read()
    print(f"reading {size / 1e6:.0f} MB without a cache: {time.perf_counter() - start:.1f} s")
    print("after ten years:", first_board())


def best_game():
    """Every save is a loss as Chaos against the same level."""
    afresh()
    games = (random_game((), seed) for seed in range(99_999))
    losses = (game for game in games if game.outcome.result == "p1")
    for number, game in zip(range(10_000), losses, strict=False):
        record = Record(game, (Level("hard"), Person()))
        Path(state_folder(), "finished", f"{number}.txt").write_bytes(dump(record))
    start = time.perf_counter()
    best_defence(next(results_in(record)), Event())
    print(f"the best of 10,000 losses: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        for part in (making, first_puzzle, next_puzzle, ten_years, best_game):
            part()
