"""Saved games: their text, their files, and the saves that the screen makes by itself."""
