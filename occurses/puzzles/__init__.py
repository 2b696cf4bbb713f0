"""This package has lessons and puzzles: making them, judging a try, and the player's progress."""
