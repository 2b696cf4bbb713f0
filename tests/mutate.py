"""Which small faults do the quick tests miss? python -m tests.mutate COUNT [SEED [FOLDER...]]

COUNT faults go into each folder, one at a time. The folder "." is the top of the package.
"""

import ast
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tests.helpers import ROOT

PACKAGE = ROOT / "occurses"
FOLDERS = [".", *sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))]
PATIENCE = 180  # seconds for one fault's tests
SCREEN, WORDS = "tui/test_screen.py", "study/test_mode.py"
# A folder's own tests come first, and then these, through which it is also used.
USERS = {
    ".": ["session", "test_game.py", "saves", WORDS, "text", "cli", "network", SCREEN],
    "bots": ["cli"],
    "cli": ["session", "text", "network", "bots/test_arena.py", "proofs/test_reports.py", SCREEN],
    "coach": [WORDS, SCREEN, "study/test_review.py", "puzzles/test_attempt.py"],
    "engine": ["coach/test_hints.py", "study/test_review.py"],
    "puzzles": [SCREEN],
    "rules": ["saves", "session", SCREEN, "coach/test_reasons.py"],
    "saves": ["session", "library", WORDS, "cli"],
    "session": [WORDS, "coach/test_hints.py", SCREEN, "network/test_mode.py", "library"],
    "study": [SCREEN, "cli"],
    "text": ["network", "tui/test_terminal.py", "proofs/test_reports.py"],
    "tui": ["library", "test_package.py"],
}
OPPOSITES = [(ast.Eq, ast.NotEq), (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Is, ast.IsNot)]
OPPOSITES += [(ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub)]
SWAPS = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}


def mutate(node):
    """Put a fault into this node, if it can take one."""
    match node:
        case ast.Compare(ops=[op, *_]) if type(op) in SWAPS:
            node.ops[0] = SWAPS[type(op)]()
        case ast.BoolOp(op=op) | ast.BinOp(op=op) if type(op) in SWAPS:
            node.op = SWAPS[type(op)]()
        case ast.If() | ast.IfExp():
            node.test = ast.UnaryOp(ast.Not(), node.test)
        case ast.Expr(value=ast.Call()):
            node.value = ast.Constant(None)
        case _:
            return False
    return True


def faults(folder):
    home = PACKAGE / folder
    for path in sorted(home.glob("*.py") if folder == "." else home.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        yield from ((folder, path, at) for at, node in enumerate(nodes) if mutate(node))


def verdict(folder, changes=()):
    """Of the folder's tests, in a copy where these files have this text."""
    names = [*([] if folder == "." else [folder]), *USERS.get(folder, [])]
    with tempfile.TemporaryDirectory() as copy:
        for name in ("occurses", "tests", "docs"):
            shutil.copytree(ROOT / name, Path(copy, name))
        shutil.copy(ROOT / "pyproject.toml", copy)  # It leaves the exhaustive tests out.
        for path, text in changes:
            Path(copy, path.relative_to(ROOT)).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", f"--basetemp={copy}/scratch"]
        tests = subprocess.Popen(
            [*command, *(f"tests/{name}" for name in names)],
            cwd=copy,
            env=os.environ | {"HOME": copy},  # a fault may send saves to the usual place
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            return "caught" if tests.wait(PATIENCE) else "missed"
        except subprocess.TimeoutExpired:
            os.killpg(tests.pid, signal.SIGKILL)
            tests.wait()
            return "timed out"


def try_fault(fault):
    folder, path, at = fault
    tree = ast.parse(path.read_text(encoding="utf-8"))
    node = list(ast.walk(tree))[at]
    before = f"{type(node).__name__}: {ast.unparse(node).splitlines()[0]}"
    mutate(node)
    if (result := verdict(folder, [(path, ast.unparse(tree))])) != "caught":
        print(f"  {result}: {path.relative_to(ROOT)}:{node.lineno} {before}", flush=True)
    return result


def main(count, seed=0, *folders):
    folders, total = folders or FOLDERS, Counter()
    possible = {folder: list(faults(folder)) for folder in folders}
    chosen = [Random(int(seed)).sample(possible[each], int(count)) for each in folders]
    with ThreadPoolExecutor(2) as pool:
        for folder, result in zip(folders, pool.map(verdict, folders), strict=True):
            if result != "missed":
                sys.exit(f"The tests of {folder} fail with no fault put in.")
        runs = [pool.map(try_fault, sample) for sample in chosen]
        for folder, results in zip(folders, map(Counter, runs), strict=True):
            print(f"{folder}: {dict(results)}; {len(possible[folder])} possible", flush=True)
            total += results
    print(f"In all: {dict(total)}; {sum(map(len, possible.values()))} possible")


if __name__ == "__main__":
    main(*sys.argv[1:])
