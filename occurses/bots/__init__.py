"""This package lets other programs play, at a seat or in the arena. See docs/programs.md."""
