"""Run the tests in an environment of their own: python3 -m tests [pytest's arguments]"""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepared_python(root):
    """Return the environment's Python. Install into it first, if `setup.cfg` is new to it."""
    home = root / ".venv" / "python{}.{}".format(*sys.version_info)
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = (root / "setup.cfg").read_bytes()
    installed = home / "ready"  # written last, so that a half-made environment is made again
    if not (installed.exists() and python.exists()):
        venv.create(home, clear=True, with_pip=True, symlinks=os.name != "nt")
    elif installed.read_bytes() == wanted:
        return python
    installed.unlink(missing_ok=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if status := subprocess.call([*install, "-e", ".[test]"], cwd=root):
        sys.exit(status)
    installed.write_bytes(wanted)
    return python


def with_workers(arguments):
    """Spread the tests over all processors, unless a file is named: workers are slow to start."""
    if any(re.fullmatch(r"[^-].*\.py(::.*)?", argument) for argument in arguments):
        return arguments
    return ["-n", "auto", "--dist", "worksteal", *arguments]


if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036 - a checkout can be run by any Python
        sys.exit("The tests need Python 3.10 or later.")
    command = [prepared_python(ROOT), "-m", "pytest", *with_workers(sys.argv[1:])]
    sys.exit(subprocess.call(command, cwd=ROOT))
