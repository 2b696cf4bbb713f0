"""Other programs as players, at a seat or in the arena. See docs/programs.md."""
