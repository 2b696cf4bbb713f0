"""Reading and writing saved games, and saving each game automatically."""

from .reader import read_game

__all__ = ["read_game"]
