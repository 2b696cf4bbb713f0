"""Advice for a player whose Python has no curses."""

import sys
import sysconfig
from importlib.util import find_spec


def install_advice() -> str:
    if sys.platform != "win32":
        return "use a Python built with curses"
    # This is the Python's own platform. An x64 build has its wheel, even on an Arm processor.
    is_unusual = sysconfig.get_config_var("Py_GIL_DISABLED") or "arm" in sysconfig.get_platform()
    if is_unusual or sys.version_info >= (3, 15):
        return "use Python 3.10 to 3.14, not free-threaded or for Arm (an x64 one runs on Arm too)"
    # The command names this Python, since a bare pip may belong to another environment.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if not find_spec("pip"):  # An environment that uv made has none.
        return f"run uv pip install -p {python} windows-curses"
    command = f"{python} -m pip install windows-curses"
    if python.startswith('"'):
        return f"run this in PowerShell, or without the & in cmd: & {command}"
    return f"run {command}"
