"""What to do when the Python that is running has no curses."""

import sys
import sysconfig
from importlib.util import find_spec


def cure() -> str:
    if sys.platform != "win32":
        return "use a Python built with curses"
    is_unusual = sysconfig.get_config_var("Py_GIL_DISABLED") or "arm" in sysconfig.get_platform()
    if is_unusual or sys.version_info >= (3, 15):
        return "use Python 3.10 to 3.14, not free-threaded or for Arm: windows-curses has no other"
    # The command names this Python, since a bare pip may belong to another environment.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if not find_spec("pip"):  # An environment that uv made has none.
        return f"run uv pip install -p {python} windows-curses"
    command = f"{python} -m pip install windows-curses"
    if python.startswith('"'):
        return f"run this in PowerShell, or without the & in cmd: & {command}"
    return f"run {command}"
