"""Installed outside the checkout, the `occurses` command plays."""

import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from configparser import ConfigParser

import pytest
from packaging.requirements import Requirement

from tests.helpers import ROOT
from tests.terminal import Terminal


def call(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("source", ["sdist", "git"])
def test_an_installed_copy_plays(source, tmp_path):
    copy, home = tmp_path / "copy", tmp_path / "home"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pyc*")
    )
    if source == "sdist":  # which `build` then makes the wheel from
        call(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=copy)
        (package,), (archive,) = tmp_path.glob("*.whl"), tmp_path.glob("*.tar.gz")
        with tarfile.open(archive) as packed, zipfile.ZipFile(package) as wheel:
            names = {name.partition("/")[2] for name in packed.getnames()}
            assert {"docs/code.md", "tests/helpers.py", "tests/data/format-2/study.txt"} <= names
            assert all(name.startswith("occurses") for name in wheel.namelist())
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-m", "test"]):
            call("git", *arguments, cwd=copy)
        package = f"git+{copy.as_uri()}"
    venv.create(home, symlinks=True)
    call(sys.executable, "-m", "pip", "--python", home / "bin/python", "install", package, cwd=home)
    shutil.rmtree(copy)
    with Terminal(
        "--p2", "easy", program=[home / "bin" / "occurses"], cwd=home, PYTHONPATH=None
    ) as terminal:
        terminal.wait("q quit").send("x").wait("Chaos played")


@pytest.mark.parametrize(
    ("version", "extra", "wanted"),
    [("3.12", "", True), ("3.14", "", False), ("3.14", "screen", True), ("3.15", "screen", False)],
)
def test_windows_curses_is_required_only_where_it_surely_has_a_wheel(version, extra, wanted):
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    listed = config["options"]["install_requires"] + config["options.extras_require"].get(extra, "")
    windows = {"sys_platform": "win32", "platform_machine": "AMD64", "python_version": version}
    markers = [Requirement(line).marker for line in listed.splitlines() if line]
    assert any(marker.evaluate(windows) for marker in markers) == wanted
