"""Where the screen keeps its own saves."""

import os
import sys
from contextlib import suppress


def state_folder() -> str:
    base = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(base):
        usual = {
            "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
            "darwin": "~/Library/Application Support",
        }
        base = os.path.expanduser(usual.get(sys.platform, "~/.local/state"))
    return os.path.join(base, "occurses")


def newest_first(folder: str) -> list[str]:
    dated = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # another game may move it meanwhile
                if entry.name.endswith(".txt") and entry.is_file():
                    dated.append((entry.stat().st_mtime_ns, entry.path))
    return [path for _, path in sorted(dated, reverse=True)]
