"""The solver for games where each side wants a line of its own mark."""
