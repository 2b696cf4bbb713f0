"""The two stored forms of progress: a line of the log, and `puzzles.json` of releases up to 1.3."""

import json
from datetime import date
from functools import lru_cache

from .progress import Act, Entry, Progress
from .puzzle import Puzzle
from .rating import RATINGS, grade_after

# Any of these means that a file does not hold what it should.
DAMAGE = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)
OLD_GRADES = ("easy", "easy", "medium", "medium", "hard")  # by the rung that was reached
HEAD_START = 75  # An old grade begins in the middle of its ratings.
LAST_YEAR = 9000  # Days are added to a date, which must stay in the calendar.

_check = lru_cache(maxsize=1000)(Puzzle.check)  # Most puzzles stand in several lines.


def format_entry(entry: Entry) -> bytes:
    """Write an entry as a line of JSON, without its empty fields."""
    fields = entry._asdict() | {"puzzle": None} | (entry.puzzle._asdict() if entry.puzzle else {})
    return json.dumps({name: value for name, value in fields.items() if value}).encode() + b"\n"


def parse_entry(line: bytes) -> Entry:
    """Read a line of the log, or raise one of DAMAGE."""
    fields = json.loads(line)
    day, act = _parse_day(fields["day"]), Act(fields["act"])
    if act is Act.LESSON:
        return Entry(day, act, lesson=str(fields["lesson"]))
    puzzle = Puzzle(**{name: fields[name] for name in Puzzle._fields if name in fields})
    _check(puzzle)
    return Entry(day, act, puzzle, _parse_day(fields["daily"]) if "daily" in fields else "")


def _parse_day(text: str) -> str:
    day = date.fromisoformat(text)
    if day.year > LAST_YEAR:
        raise ValueError(text)
    return day.isoformat()


def with_old_file(progress: Progress, data: bytes) -> Progress:
    """Return the progress together with what a `puzzles.json` holds, or raise one of DAMAGE.

    A file from before 1.3 has no lessons.
    """
    match json.loads(data):
        case {"days": list(days), "rung": int(rung), "unfinished": unfinished, **rest}:
            lessons = rest.get("lessons", [])
            if rung < 0 or not isinstance(lessons, list):
                raise ValueError
        case _:
            raise ValueError
    puzzle, daily, hints = (None, "", 0) if unfinished is None else _parse_unfinished(unfinished)
    grade = OLD_GRADES[min(rung, len(OLD_GRADES) - 1)]
    rating = max(progress.rating, RATINGS[grade] + (HEAD_START if rung else 0))
    return Progress(
        lessons=progress.lessons | set(map(str, lessons)),
        days=progress.days | set(map(str, days)),
        rating=rating,
        grade=grade_after(progress.grade, rating),
        puzzles_posed=max(progress.puzzles_posed, rung + bool(puzzle and not daily)),
        unfinished=puzzle,
        unfinished_daily=daily,
        history={puzzle.key: Act.HINTED} if puzzle and hints else {},
    )


def _parse_unfinished(unfinished: object) -> tuple[Puzzle, str, int]:
    """Read the unfinished puzzle, the date whose puzzle it is, and the number of hints taken."""
    match unfinished:
        case [[str(board), 2 | 3 | 4 | 5 | None as length, str(grade)], str(daily), int(hints)]:
            puzzle = Puzzle(board, "p1" if length else "p2", length and int(length), grade)
            puzzle.check()
            return puzzle, daily and _parse_day(daily), hints
    raise ValueError
