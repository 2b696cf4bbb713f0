import os

# Windows has no pseudo-terminals of this kind.
collect_ignore = ["test_terminals.py", "test_wine.py", "test_install.py"] if os.name == "nt" else []
