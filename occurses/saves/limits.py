"""These limits on a saved game's size are shared, so that all that is written can be read."""

MAX_BYTES = 1_000_000
MAX_MOVES = 20_000
MAX_NESTING = 200  # side lines within side lines
