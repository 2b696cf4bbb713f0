"""What the trainer has for today, which the first board offers."""

from functools import lru_cache

from ..session.context import Context
from ..session.today import Today
from .course import LESSONS, lessons_done
from .log import Log, log_in


def read_today(context: Context) -> Today:
    """Return what there is to do now. This is quick enough to be called for every frame."""
    log = log_in(context)
    return _sum_up(log, log.version())


@lru_cache(maxsize=1)
def _sum_up(log: Log, _version: object) -> Today:
    progress = log.read()
    is_other_day = progress.unfinished_daily != progress.day
    return Today(
        has_lessons_left=lessons_done(progress) < len(LESSONS),
        has_unfinished=progress.unfinished is not None and is_other_day,
        is_daily_solved=progress.day in progress.days,
        days_in_a_row=progress.days_in_a_row,
        due=len(progress.due),
    )
