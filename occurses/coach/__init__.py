"""This package gives hints and walks through their plans. Study and puzzles build on it too."""
