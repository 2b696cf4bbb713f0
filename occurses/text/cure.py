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
    # A bare pip may belong to another environment, and one that uv made has none.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return f"run {installer} windows-curses"
