"""Hints and what they are made of: questions to the engine, reasons, and the board in words.

Study and puzzles rest on this folder, as all three rest on the engine.
"""
