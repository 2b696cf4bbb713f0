"""This package gives hints, and has the questions, reasons and words behind them.

Study and puzzles build on it too.
"""
