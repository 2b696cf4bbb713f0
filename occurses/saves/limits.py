"""How large a saved game may be. The reader and the writer keep to the same limits."""

MAX_BYTES = 1_000_000
MAX_MOVES = 20_000
MAX_NESTING = 200  # side lines within side lines
