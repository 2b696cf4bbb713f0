"""The player's rating, and the grade of puzzle that it earns."""

RATINGS = {"easy": 1000, "medium": 1150, "hard": 1300}  # of a puzzle, and to reach its grade
K_FACTOR = 80  # With this, five clean solves lead from the lowest rating to medium.
FALL_TO_LOSE = 100  # This is more than one miss can cost, so that no single result flips a grade.


def rating_after(rating: int, grade: str, is_clean: bool) -> int:
    """Apply Elo's rule for a clean solve, which scores 1, or a miss, which scores 0."""
    score = 1 if is_clean else 0
    expected = 1 / (1 + 10 ** ((RATINGS[grade] - rating) / 400))
    return max(RATINGS["easy"], rating + round(K_FACTOR * (score - expected)))


def grade_after(grade: str, rating: int) -> str:
    """Return the grade of a player who had `grade`, and whose rating has changed to `rating`.

    Medium, for example, is gained at 1150 and lost at 1050.
    """
    reached = [name for name, least in RATINGS.items() if rating >= least][-1]
    is_kept = RATINGS[grade] - FALL_TO_LOSE < rating < RATINGS[grade]
    return grade if is_kept else reached
