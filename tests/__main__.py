"""Run the tests in an environment of their own: python3 -m tests [pytest's arguments]"""

import os
import subprocess
import sys
import venv
from pathlib import Path

root = Path(__file__).resolve().parent.parent
home = root / ".venv" / "python{}.{}".format(*sys.version_info)
python = str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

if not os.path.exists(python):
    venv.create(home, with_pip=True, symlinks=os.name != "nt")
install = [
    python,
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "-e",
    ".[test]",
]
test = [python, "-m", "pytest", *sys.argv[1:]]
sys.exit(subprocess.call(install, cwd=root) or subprocess.call(test, cwd=root))
