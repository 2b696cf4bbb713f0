"""All that a player can do, shared by the screen and plain mode."""
