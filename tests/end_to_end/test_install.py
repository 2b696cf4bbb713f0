"""Installed outside the checkout, the `occurses` command plays."""

import shutil
import subprocess
import sys
import venv

import pytest

from tests.end_to_end.terminal import Terminal
from tests.helpers import ROOT


def call(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays(source, tmp_path):
    copy, home = tmp_path / "copy", tmp_path / "home"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pyc*")
    )
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ".", cwd=copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-m", "test"]):
            call("git", *arguments, cwd=copy)
        package = f"git+{copy.as_uri()}"
    venv.create(home, with_pip=True, symlinks=True)
    call(home / "bin" / "pip", "install", package, cwd=home)
    shutil.rmtree(copy)
    with Terminal(
        "--p2", "easy", program=[home / "bin" / "occurses"], cwd=home, PYTHONPATH=None
    ) as terminal:
        terminal.wait("q quit").send("x").wait("Chaos played")
