"""The advice to a Windows Python with no curses. The interpreter is a mock."""

from unittest.mock import MagicMock

import pytest

from occurses.cli import installing
from tests.helpers import lines, run

PYTHON = r"C:\pipx\venvs\occurses\Scripts\python.exe"
ANOTHER = "use Python 3.10 to 3.14, not free-threaded or for Arm"


@pytest.mark.parametrize(
    ("difference", "advice"),
    [
        ({}, f"run {PYTHON} -m pip install windows-curses"),
        (
            {"python": r"C:\A B\python.exe"},
            r'run this in PowerShell, or without the & in cmd: & "C:\A B\python.exe" -m pip',
        ),
        ({"pip": None}, f"run uv pip install -p {PYTHON} windows-curses"),
        ({"version": (3, 15, 0)}, ANOTHER),
        ({"free_threaded": 1}, ANOTHER),
        ({"platform": "win-arm64"}, ANOTHER),
    ],
)
def test_the_advice_reaches_the_running_environment(monkeypatch, difference, advice):
    def pretend(python=PYTHON, pip=True, version=(3, 14, 2), free_threaded=0, platform="win-amd64"):
        system = MagicMock(platform="win32", executable=python, version_info=version)
        config = MagicMock(get_platform=lambda: platform, get_config_var=lambda _: free_threaded)
        for name, value in {"sys": system, "sysconfig": config, "find_spec": lambda _: pip}.items():
            monkeypatch.setattr(installing, name, value)

    pretend(**difference)
    assert installing.install_advice().startswith(advice)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("arguments", "steps", "status"),
    [
        ([], [], 0),
        ([], ["1 1 X"], 1),
        ([], ["1 1 X", "save g.txt"], 0),
        ([], ["1 1 X", "save g.txt", "2 2 O"], 1),
        (["--save", "g.txt"], ["1 1 X"], 0),
    ],
)
def test_moves_that_are_in_no_file_are_a_failure(arguments, steps, status, state, tmp_path):
    state.parent.write_text("This file is in the way of the folder.")
    done = run("--commands", *arguments, stdin=lines(steps), cwd=tmp_path)
    assert done.returncode == status
