import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """No test sees the player's own saves. This is the folder that the program makes."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "occurses"
