"""The promises of the package as a whole."""

import ast
import sys
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from tests.helpers import ORDER_WINS, ROOT, lines, run
from tests.source import imports, syntax_of

# A layer may import only from itself and the layers after it.
FEATURES = {"study", "puzzles", "library", "network", "bots", "proofs"}
LAYERS = [
    {"__main__"},
    {"cli"},
    {"study", "library"},
    FEATURES - {"study", "library"},
    {"coach"},
    {"tui", "text"},
    {"session"},
    {"saves"},
    {"record"},
    {"round", "match"},
    {"players", "__init__"},
    {"streams"},
    {"engine"},
    {"game"},
    {"tree"},
    {"rules"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
SOURCES = sorted((ROOT / "occurses").rglob("*.py"))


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


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_file_is_in_a_cycle_counting_every_import():
    modules = set(map(module_name, SOURCES))
    graph = {
        module_name(path): {
            name if name in modules else name.rpartition(".")[0] for name in imports(path)
        }
        & modules
        for path in SOURCES
    }
    assert "occurses.tree" in graph["occurses.record"]
    TopologicalSorter(graph).prepare()


def test_the_engine_has_one_door():
    outside = [path for path in SOURCES if "engine" not in path.parts]
    inner = {module_name(path) for path in SOURCES if path not in outside} - {"occurses.engine"}
    used = {name for path in outside for name in imports(path)}
    assert "occurses.engine.Engine" in used
    assert not [name for name in used if name in inner or name.rpartition(".")[0] in inner]


def test_a_plain_game_never_imports_curses():
    script = "import sys, occurses.cli; occurses.cli.main([]); print(*sys.modules)"
    modules = run(program=[sys.executable, "-c", script], stdin="1 2 X\n").stdout.split()
    assert "occurses.text.plain" in modules
    assert not {"curses", "_curses"} & set(modules)


def test_the_core_imports_no_feature():
    core = [path for path in SOURCES if path.parent.name not in {*FEATURES, "coach", "cli"}]
    used = {name.split(".")[1] for path in core for name in imports(path) if "occurses." in name}
    assert "session" in used
    assert not used & {*FEATURES, "coach"}


def test_the_tests_mirror_the_package():
    tested = {path.parent.name for path in (ROOT / "tests").glob("*/test_*.py")}
    assert tested == {path.parent.name for path in (ROOT / "occurses").glob("*/__init__.py")}


def test_no_test_file_is_imported_by_another_file():
    imported = {name for path in (ROOT / "tests").rglob("*.py") for name in imports(path)}
    assert "tests.helpers.run" in imported
    assert [name for name in imported if name.startswith("tests.") and ".test_" in name] == []


MODULES_LOADED = """\
import sys, occurses.cli
occurses.cli.main(["--names", "Ann,Ben"])
print(*(name for name in sys.modules if name.startswith("occurses")), file=open(sys.argv[1], "w"))
"""


@pytest.mark.parametrize("front_end", ["tui", "text"])
def test_a_game_for_two_loads_the_core_alone(front_end, tmp_path):
    program = [sys.executable, "-c", MODULES_LOADED, tmp_path / "loaded"]
    if front_end == "text":
        run(program=program, stdin=lines(ORDER_WINS))
    else:
        terminals = pytest.importorskip("tests.terminal", exc_type=ImportError)
        with terminals.Terminal(program=program) as terminal:
            terminal.wait("q quit").send(lines(ORDER_WINS)).wait("Ann wins")
            terminal.send("m").wait("Saved games").send("?").wait("Rules").send("q").exit_status()
    names = (tmp_path / "loaded").read_text().split()
    parts = {name.split(".")[1] for name in names if "." in name}
    assert front_end in parts
    assert not parts & {*FEATURES, "coach", "engine"}


@pytest.mark.parametrize("feature", [*sorted(FEATURES), "coach"])
def test_a_feature_assigns_to_no_attribute_of_another_object(feature):
    """It calls a method instead."""
    targets = [
        f"{path.name}: {ast.unparse(node)}"
        for path in (ROOT / "occurses" / feature).glob("*.py")
        for node in syntax_of(path)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if ast.unparse(node.value) != "self"
    ]
    assert targets == []


def test_an_old_python_gets_one_sentence():
    script = "import sys; sys.version_info = (3, 9, 6); import occurses"
    done = run(program=[sys.executable, "-c", script])
    assert done.returncode == 1
    assert done.stderr.startswith("occurses needs Python 3.10")
    for name in ("__init__.py", "__main__.py"):
        ast.parse((ROOT / "occurses" / name).read_text(), feature_version=(3, 7))


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_readme_shows_the_real_screen():
    from tests.picture import PATH, picture

    assert PATH.read_text(encoding="utf-8") == picture(), "run: python -m tests.picture"


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for path in SOURCES
        if not path.stem.endswith("_windows")  # It stands in for the file without that ending.
        for node in syntax_of(path)
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


SLOW_TO_LOAD = "argparse base64 dataclasses difflib hashlib json pathlib random shutil traceback"


def test_the_first_frame_waits_for_no_slow_module_that_it_can_do_without(tmp_path):
    terminals = pytest.importorskip("tests.terminal", exc_type=ImportError)
    script = "import sys, occurses.cli as c; c.main([]); print(*sys.modules, file=open('m', 'w'))"
    with terminals.Terminal(program=[sys.executable, "-S", "-c", script], cwd=tmp_path) as terminal:
        terminal.wait("q quit").send("q").exit_status()
    loaded = set((tmp_path / "m").read_text().split())
    assert "curses" in loaded
    assert loaded & set(SLOW_TO_LOAD.split()) == set()
