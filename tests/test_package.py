"""The promises of the package as a whole."""

import ast
import doctest
import sys
from importlib.util import resolve_name

import pytest

import occurses
from tests.helpers import ROOT, run
from tests.tui.screen import Screen

# A layer may import only from itself and the layers after it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"tui", "plain", "reports", "arguments"},
    {"options"},
    {"session"},
    {"saves", "engine", "streams"},
    {"record", "__init__"},
    {"game"},
    {"rules"},
    {"tuples"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
SOURCES = sorted((ROOT / "occurses").rglob("*.py"))


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_point_one_way(path):
    own = path.relative_to(ROOT / "occurses").with_suffix("").parts[0]
    for name in imports(path):
        top, part, *_ = [*name.split("."), ""]
        if top == "occurses":
            assert part == own or DEPTH.get(part, DEPTH["__init__"]) > DEPTH[own], name
        else:
            assert top in sys.stdlib_module_names
            assert top != "curses" or path.name == "terminal.py"


def test_a_plain_game_imports_neither_curses_nor_the_engine():
    script = "import sys, occurses.cli; occurses.cli.main([]); print(*sys.modules)"
    modules = run(program=[sys.executable, "-c", script], stdin="1 2 X\n").stdout.split()
    assert "occurses.plain" in modules
    assert not {"curses", "_curses", "occurses.engine"} & set(modules)


@pytest.mark.skipif(sys.platform == "win32", reason="-S hides windows-curses")
def test_the_first_frame_needs_no_slow_import():
    script = "import sys, occurses.cli, occurses.tui.start; print(*sys.modules)"
    modules = run(program=[sys.executable, "-S", "-c", script]).stdout.split()
    assert "occurses.tui.render" in modules
    assert not {"typing", "re", "argparse", "threading", "occurses.engine"} & set(modules)


def test_the_public_names():
    assert occurses.__all__ == ["Game", "IllegalMove", "Outcome", "UnreadableMove", "__version__"]
    game = occurses.Game(name="mnk", rule=None, size=(3, 2, 2))
    game.play(line="0 0 X")
    assert (game.board, game.turn, game.moves) == (["X..", "..."], "p2", ["0 0 X"])
    assert occurses.Outcome._fields == ("result", "reason", "runs")


def test_the_documented_examples_run():
    page = str(ROOT / "docs" / "code.md")
    for results in (doctest.testmod(occurses), doctest.testfile(page, module_relative=False)):
        assert results.attempted and not results.failed


def test_the_readme_shows_the_real_screen():
    screen = Screen().type("2 2 X", "3 2 O", "3 3 X", "1 1 O").press("down")
    shown = (ROOT / "README.md").read_text(encoding="utf-8").split("```")[1]
    assert [row.rstrip() for row in screen.rows if row.strip()] == [
        row for row in shown.splitlines()[1:] if row
    ]
