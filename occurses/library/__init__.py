"""The list of saved games, and the count of their results."""
