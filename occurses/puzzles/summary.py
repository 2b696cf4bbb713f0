"""The lines about lessons and puzzles that end the output of the `stats` command."""

from ..coach.tactics import Tactic
from ..saves.location import PUZZLE_LOG
from ..session.phrases import counted, listed
from .course import LESSONS, lessons_done
from .progress import Progress


def training_lines(progress: Progress) -> list[str]:
    """Say how far the player has come with the lessons and puzzles, and what could not be read."""
    solves = ", ".join(f"{tactic.value} {progress.clean_solves[tactic.value]}" for tactic in Tactic)
    lines = [
        f"Lessons done: {lessons_done(progress)} of {len(LESSONS)}. "
        f"Puzzle grade: {progress.grade}. Daily puzzles in a row: {progress.days_in_a_row}.",
        f"Rating: {progress.rating}. Missed puzzles: {len(progress.missed)}, "
        f"with {len(progress.due)} due.",
        f"Clean solves: {solves}.",
    ]
    skipped = list(progress.unreadable_files)
    if count := progress.unreadable_lines:
        skipped.append(f"{counted(count, 'line')} of {PUZZLE_LOG}")
    if skipped:
        lines.append(f"Skipped: {listed(skipped)}, which cannot be read.")
    return lines
