"""Which small faults do the quick tests miss? python -m tests.mutate COUNT [SEED]"""

import ast
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tests.helpers import ROOT

SESSION = ["session/test_commands.py", "session/test_linked.py", "session/test_study.py"]
SCREEN = "tui/test_screen.py"
# Each part of the package, and its tests with the likeliest first.
TESTS = {
    "rules": ["rules", "saves", *SESSION[:1], SCREEN],
    "game.py": ["rules", "saves", *SESSION, "test_package.py"],
    "record.py": [*SESSION, "saves", SCREEN],
    "saves": ["saves", *SESSION],
    "session": [*SESSION, "session/test_worker.py", SCREEN, "end_to_end/test_network.py"],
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


def faults():
    for part in TESTS:
        home = ROOT / "occurses" / part
        for path in sorted(home.glob("*.py")) if home.is_dir() else [home]:
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            yield from ((part, path, at) for at, node in enumerate(nodes) if mutate(node))


def passes(part, changes=()):
    """The part's tests, in a copy where these files have this text."""
    with tempfile.TemporaryDirectory() as copy:
        for name in ("occurses", "tests", "docs"):
            shutil.copytree(ROOT / name, Path(copy, name))
        for path, text in changes:
            Path(copy, path.relative_to(ROOT)).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", *(f"tests/{name}" for name in TESTS[part])]
        try:
            return not subprocess.run(command, cwd=copy, capture_output=True, timeout=90).returncode
        except subprocess.TimeoutExpired:
            return False


def is_caught(fault):
    part, path, at = fault
    tree = ast.parse(path.read_text(encoding="utf-8"))
    node = list(ast.walk(tree))[at]
    before = ast.unparse(node).splitlines()[0]
    mutate(node)
    if missed := passes(part, [(path, ast.unparse(tree))]):
        print(f"{path.relative_to(ROOT)}:{node.lineno} {type(node).__name__}: {before}", flush=True)
    return not missed


if __name__ == "__main__":
    every = list(faults())
    chosen = Random(int([*sys.argv, 0][2])).sample(every, int(sys.argv[1]))
    with ThreadPoolExecutor(2) as pool:
        if not all(pool.map(passes, TESTS)):
            sys.exit("The tests fail with no fault put in, so every fault would seem caught.")
        print(f"{sum(pool.map(is_caught, chosen))} of {len(chosen)} caught; {len(every)} possible")
