"""What the trainer has for today, and how the first board offers it."""

from typing import NamedTuple

from .phrases import counted
from .scene import Offer


class Today(NamedTuple):
    """The state of a player's training. The defaults are those of a new player."""

    has_lessons_left: bool = True
    has_unfinished: bool = False  # whether a puzzle other than today's was left unsolved
    is_daily_solved: bool = False
    days_in_a_row: int = 0
    due: int = 0  # the number of missed puzzles


def daily_offer(today: Today) -> Offer:
    text, action = "Today's puzzle", "solve today's puzzle"
    if today.is_daily_solved:
        text, action = "More puzzles; today's done", "solve more puzzles; today's is done"
    elif today.has_unfinished:
        text, action = "Your puzzle, then today's", "finish your last puzzle, then today's"
    streak = f" ({counted(today.days_in_a_row, 'day')} in a row)" if today.days_in_a_row else ""
    return Offer("puzzle", text + streak, f"Type 'puzzle' to {action}{streak}.")


def missed_offer(today: Today) -> Offer:
    spoken = f"Type 'puzzle missed' to retry what you missed: {today.due} due."
    return Offer("missed", f"Retry missed: {today.due} due", spoken)
