"""Installed outside the checkout, the `occurses` command plays."""

import shutil
import subprocess
import sys
import venv
import zipfile
from configparser import ConfigParser

import pytest
from packaging.requirements import Requirement

from occurses import __version__
from tests.helpers import ROOT, environment, run
from tests.terminal import Terminal


def call(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def copy_project(folder):
    ignored = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pyc*")
    return shutil.copytree(ROOT, folder, ignore=ignored)


def install(package, home):
    call(sys.executable, "-m", "pip", "--python", home / "bin/python", "install", package, cwd=home)


@pytest.mark.exhaustive
def test_an_upgrade_in_a_clone_that_has_built_before_ships_no_old_file(tmp_path):
    clone, home = copy_project(tmp_path / "clone"), tmp_path / "home"
    venv.create(home, symlinks=True)
    old_package = clone / "occurses" / "game"  # Python prefers it to game.py.
    old_package.mkdir()
    (old_package / "__init__.py").write_text("raise ImportError('an old file was shipped')")
    install(clone, home)
    shutil.rmtree(old_package)
    install(clone, home)
    done = run(
        "--version", program=[home / "bin/occurses"], cwd=home, env=environment(PYTHONPATH=None)
    )
    assert done.stdout == f"occurses {__version__}\n"


@pytest.mark.exhaustive
@pytest.mark.parametrize("source", ["sdist", "git"])
def test_an_installed_copy_plays(source, tmp_path):
    copy, home = copy_project(tmp_path / "copy"), tmp_path / "home"
    if source == "sdist":  # which `build` then makes the wheel from
        call(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=copy)
        (package,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(package) as wheel:
            assert all(name.startswith("occurses") for name in wheel.namelist())
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        shutil.rmtree(copy / "tests")  # a wheel needs neither
        shutil.rmtree(copy / "docs")
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-m", "test"]):
            call("git", *arguments, cwd=copy)
        package = f"git+{copy.as_uri()}"
    venv.create(home, symlinks=True)
    install(package, home)
    shutil.rmtree(copy)
    with Terminal(
        "--p2", "easy", program=[home / "bin" / "occurses"], cwd=home, PYTHONPATH=None
    ) as terminal:
        terminal.wait("q quit").send("x").wait("Chaos played")


def windows_curses():
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    return Requirement(config["options"]["install_requires"].strip())


@pytest.mark.parametrize(
    ("version", "machine", "wanted"),
    [
        ("3.10", "x86", True),
        ("3.13", "AMD64", True),
        ("3.14", "AMD64", True),
        ("3.14", "ARM64", False),
        ("3.15", "AMD64", False),
    ],
)
def test_windows_curses_is_required_wherever_it_has_a_wheel(version, machine, wanted):
    windows = {"sys_platform": "win32", "platform_machine": machine, "python_version": version}
    assert windows_curses().marker.evaluate(windows) == wanted


def test_no_release_of_windows_curses_that_loses_keys_is_admitted():
    admitted = windows_curses().specifier.filter(["2.3.1", "2.3.2", "2.3.3", "2.4.2"])
    assert list(admitted) == ["2.4.2"]
