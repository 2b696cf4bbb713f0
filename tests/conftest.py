import math
import os
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import settings

from occurses.coach.inquiry import answer
from occurses.engine import Engine
from occurses.engine.clock import OutOfTime
from occurses.rules import GAMES
from tests.added_games import ADDED_GAMES

NODES_A_SECOND = 20_000
ANSWERS = {}
# These need pseudo-terminals or modules that Windows lacks.
POSIX_ONLY = ["tui/test_terminal.py", "tui/test_evening.py"]
POSIX_ONLY += ["network/test_subcommands.py", "bots/test_program.py", "engine/test_gomocup.py"]
collect_ignore = [*POSIX_ONLY, "test_wine.py", "test_install.py"] if os.name == "nt" else []

pytest.register_assert_rewrite("tests.crossing", "tests.scorekeeper")
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a sampled test, mark all but a few evenly spread cases as exhaustive."""
    cases = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("sampled"):
            cases[item.function, marker.args[0]].append(item)
    for (_, quick_count), group in cases.items():
        step = math.ceil(len(group) / quick_count)
        for index, item in enumerate(group):
            if index % step:
                item.add_marker("exhaustive")


@pytest.fixture(scope="module")
def added_games():
    """List the tests' own games beside the product's."""
    with pytest.MonkeyPatch.context() as patch:
        for game in ADDED_GAMES:
            patch.setitem(GAMES, game.name, game)
        yield


@pytest.fixture
def answers_are_remembered(monkeypatch):
    """Tests that study one game share the engine's answers, each from a fresh engine."""

    def remembered(engine, question, cancelled):
        node = question.node
        key = engine.rules, node.position, node.repeats, question._replace(node=None)
        if key not in ANSWERS:
            ANSWERS[key] = answer(Engine(engine.rules), question)
        return ANSWERS[key]._replace(question=question)

    monkeypatch.setattr("occurses.coach.inquiry.answer", remembered)


@pytest.fixture
def set_day(monkeypatch):
    """A function that sets the trainer's date to a day of March 2026. It starts on the 1st."""

    def set_to(day):
        monkeypatch.setattr("occurses.puzzles.log.today", lambda: f"2026-03-{day:02}")

    set_to(1)
    return set_to


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """No test sees the player's own saves. This is the folder that the program makes."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "occurses"


@pytest.fixture(autouse=True)
def time_passes_by_nodes(monkeypatch):
    """The engine reads its clock once a node, so a search ends alike on any machine."""
    monkeypatch.setattr("occurses.engine.clock.perf_counter", count(0, 1 / NODES_A_SECOND).__next__)
    # The strategy's searches are cached for the process, so their time would depend on test order.
    monkeypatch.setattr("occurses.engine.order.strategy.Clock", NodeCounter)


class NodeCounter:
    """A clock that heeds a limit in nodes, and takes no time."""

    def __init__(self, nodes=math.inf):
        self.nodes_left = nodes

    def tick(self):
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfTime
