"""Hints and the plans behind them. Study and puzzles build on these too."""
