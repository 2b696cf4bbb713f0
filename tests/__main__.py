"""Run the tests in an environment of their own: python3 -m tests [pytest's arguments]"""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 10):  # noqa: UP036 - a checkout can be run by any Python
    sys.exit("The tests need Python 3.10 or later.")

root = Path(__file__).resolve().parent.parent
home = root / ".venv" / "python{}.{}".format(*sys.version_info)
python = str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
ready = home / "ready"  # written last, so that a half-made environment is made again

if not (ready.exists() and os.path.exists(python)):
    venv.create(home, clear=True, with_pip=True, symlinks=os.name != "nt")
ready.unlink(missing_ok=True)
install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
if status := subprocess.call([*install, "-e", ".[test]"], cwd=root):
    sys.exit(status)
ready.touch()
test = [python, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *sys.argv[1:]]
sys.exit(subprocess.call(test, cwd=root))
