"""This package reads and writes saved games, and saves each game automatically."""

from .reader import read_game

__all__ = ["read_game"]
