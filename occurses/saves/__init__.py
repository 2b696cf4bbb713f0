"""Saved games: their text, their files, and the saves that the program makes by itself."""
