"""The player's Elo rating, which decides whether puzzles are easy, medium or hard."""

RATINGS = {"easy": 1000, "medium": 1150, "hard": 1300}  # of a puzzle, and to reach its grade
K_FACTOR = 80  # With this, five clean solves lead from the lowest rating to medium.
FALL_TO_LOSE = 100  # This is more than one miss can cost, so that no single result flips a grade.


def rating_after(rating: int, grade: str, is_clean: bool) -> int:
    """Return the player's new rating after a puzzle of this grade.

    The puzzle is the opponent in Elo's rule. Solving it at the first try with no help is a win, and
    missing it is a loss.
    """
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
