import os
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import settings

NODES_A_SECOND = 20_000
# Windows has no pseudo-terminals of the kind that these need.
POSIX_ONLY = ["tui/test_terminal.py", "network/test_subcommands.py", "bots/test_program.py"]
collect_ignore = [*POSIX_ONLY, "test_wine.py", "test_install.py"] if os.name == "nt" else []

pytest.register_assert_rewrite("tests.crossing")
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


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
    untimed = SimpleNamespace(tick=lambda: None)
    monkeypatch.setattr("occurses.engine.order.strategy.Clock", lambda: untimed)
