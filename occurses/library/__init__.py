"""This package lists the saved games, and counts their results."""
