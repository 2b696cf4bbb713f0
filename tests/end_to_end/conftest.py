import os

# Windows has no pseudo-terminals of this kind.
POSIX_ONLY = ["terminals", "wine", "install", "network", "programs"]
collect_ignore = [f"test_{name}.py" for name in POSIX_ONLY if os.name == "nt"]
