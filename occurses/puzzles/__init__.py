"""The trainer: lessons, puzzles, the log of tries, and the return of what was missed."""
