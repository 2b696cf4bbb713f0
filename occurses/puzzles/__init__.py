"""The trainer: lessons, puzzles, the player's rating, and the repetition of missed puzzles."""
