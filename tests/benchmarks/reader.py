"""The reader on the worst files of 1 MB, and of a quarter: python -m tests.benchmarks.reader"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from occurses.rules import Refusal
from occurses.saves import read_game
from occurses.saves.writer import MAX_BYTES

# How each starts, and what it repeats.
FILES = [
    ("", "# p1: human #a\n"),
    ("1 1 X\n", "#\n"),
    ("", "ab\n"),
    ("", "\r"),
    ("# format: 2\n1 1 X", ", p1 resigns"),
    ("# format: 2\n", "[]"),
    ("# format: 2\n", "[1 1 X]" + " " * 44),
    ("# match: yes\n", "# round 1: 1 1 x\n"),
    ("", "1 "),
    ("", "("),
    ("a ", "xo"),
    ("1 1 X # ", ". "),
]


def read(start, unit, size):
    data = (start + unit * ((size - len(start)) // len(unit))).encode()
    began = time.perf_counter()
    with suppress(Refusal):
        read_game(data)
    return time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


if __name__ == "__main__":
    for start, unit in FILES:
        with ProcessPoolExecutor(1) as fresh:
            quarter, _ = fresh.submit(read, start, unit, MAX_BYTES // 4).result()
            whole, megabytes = fresh.submit(read, start, unit, MAX_BYTES).result()
        print(f"{unit[:20]!r:24}{quarter:6.2f} s {whole:6.2f} s {megabytes:4} MB")
