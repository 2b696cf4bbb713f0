"""Saved games: their text, their files, and the saves that the program makes by itself."""

from .reader import read_game

__all__ = ["read_game"]
