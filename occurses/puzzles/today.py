"""What the trainer has for today, which the first board offers."""

from ..session.today import Today
from .course import LESSONS, lessons_done
from .log import Log


def read_today() -> Today:
    """Look at the log, and leave any damage for a mode that can tell the player of it."""
    progress = Log(on_disk=True, mends=False).read()
    is_other_day = progress.unfinished_daily != progress.day
    return Today(
        has_lessons_left=lessons_done(progress) < len(LESSONS),
        has_unfinished=progress.unfinished is not None and is_other_day,
        is_daily_solved=progress.day in progress.days,
        days_in_a_row=progress.days_in_a_row,
        due=len(progress.due),
    )
