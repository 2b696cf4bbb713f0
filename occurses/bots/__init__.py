"""Other programs as players, and the arena. See docs/programs.md."""
