"""Hints, and what they are made of: questions to the engine, reasons, and words for both.

Study and puzzles rest on this folder, as all three rest on the engine.
"""
