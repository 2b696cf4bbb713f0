"""What is built on analyses: reasons, reviews, puzzles and the check of Order's strategy."""
