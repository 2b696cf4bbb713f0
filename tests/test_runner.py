"""`python3 -m tests` does slow work only when it must."""

from unittest.mock import Mock

import pytest

from tests.__main__ import prepared_python, with_workers


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """A stand-in for pip, in a project whose environment has just been made."""
    pip = Mock(return_value=0)
    monkeypatch.setattr("subprocess.call", pip)
    monkeypatch.setattr("venv.EnvBuilder._setup_pip", Mock())
    (tmp_path / "setup.cfg").write_text("test = pytest")
    prepared_python(tmp_path)
    pip.reset_mock()
    return pip


def test_a_second_run_installs_nothing(tmp_path, pip):
    prepared_python(tmp_path)
    assert pip.call_count == 0


def test_a_change_to_the_requirements_is_installed(tmp_path, pip):
    (tmp_path / "setup.cfg").write_text("test = pytest, pyte")
    prepared_python(tmp_path)
    assert pip.call_count == 1


@pytest.mark.parametrize(
    ("arguments", "has_workers"),
    [
        ([], True),
        (["tests/engine"], True),
        (["-q", "--ignore=tests/test_wine.py"], True),
        (["-q", "tests/test_game.py"], False),
        (["tests/test_game.py::test_one"], False),
    ],
)
def test_a_named_file_runs_without_workers(arguments, has_workers):
    given = with_workers(arguments)
    assert ("-n" in given) == has_workers
