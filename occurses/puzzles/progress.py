"""The player's rating, daily streak and missed puzzles, computed from the puzzle log.

A line that appears twice in the log counts once, so copies of a log can be joined.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum
from typing import Any, NamedTuple

from .puzzle import Puzzle
from .rating import RATINGS, grade_after, rating_after

LEITNER_DAYS = (1, 3, 7)  # how long a missed puzzle waits in each box; after the last it retires
SETS = ("lessons", "days")  # the fields of Progress that JSON holds as lists


class Act(str, Enum):
    """What a line of the log reports: something that happened to a puzzle or lesson."""

    POSED = "posed"  # a new puzzle, which is unfinished until it is solved
    HINTED = "hinted"  # The player was told where to look.
    MISSED = "missed"  # a wrong try, or the answer was shown
    CLEAN = "clean"  # solved at the first try, with no help
    SOLVED = "solved"  # solved in any other way
    MISTAKE = "mistake"  # A study has proven a mistake of the player's.
    DROPPED = "dropped"  # The player does not want this missed puzzle again.
    LESSON = "lesson"


ACTS = {act.value: act for act in Act}  # For a long history, this is much quicker than Act().


class Entry(NamedTuple):
    """One line of the log."""

    day: str  # the local date, as in 2026-12-30
    act: Act
    puzzle: Puzzle | None = None  # Only a lesson has none.
    daily: str = ""  # the date whose puzzle this is, if any
    lesson: str = ""  # its topic


class MissedPuzzle(NamedTuple):
    """A puzzle that waits in one of Leitner's boxes until it is due to come back."""

    puzzle: Puzzle
    due: str
    box: int
    tries: dict[str, Act]  # the result on each day that it was tried, or else the hint

    def return_day(self, today: str) -> str:
        """Return the day from which the puzzle can be tried again.

        A date beyond the longest wait must come from a wrong clock, so the puzzle is then due now.
        """
        if self.due > days_after(today, LEITNER_DAYS[-1]) or self.due <= today:
            has_result = self.tries.get(today) not in (None, Act.HINTED)
            return days_after(today, 1) if has_result else today
        return self.due

    def turned(self) -> Puzzle:
        """Return the puzzle as it comes back next, which is another way round each time."""
        images = self.puzzle.images() or [self.puzzle]
        results = sum(act is not Act.HINTED for act in self.tries.values())
        return images[results % len(images)]


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


@dataclass
class Progress:
    """A player's state of training, built by calling `add` with each entry of the log in turn.

    `missed` and `history` identify a puzzle by `Puzzle.key`.
    """

    day: str = ""  # of the last entry, or today once `turn_to` has been called with it
    lessons: set[str] = field(default_factory=set)  # the topics of those that were solved
    days: set[str] = field(default_factory=set)  # the dates whose puzzle was solved
    rating: int = RATINGS["easy"]
    grade: str = "easy"
    puzzles_posed: int = 0  # without those of the day
    last_side: str = ""  # the player's side in the newest puzzle, p1 or p2
    clean_solves: Counter[str] = field(default_factory=Counter)  # by tactic
    missed: dict[str, MissedPuzzle] = field(default_factory=dict)
    history: dict[str, Act] = field(default_factory=dict)  # what became of every puzzle so far
    unfinished: Puzzle | None = None
    unfinished_daily: str = ""
    unreadable_lines: int = 0
    unreadable_files: list[str] = field(default_factory=list)  # their names

    @property
    def days_in_a_row(self) -> int:
        """The number of daily puzzles solved without a gap. Today's may still be to come."""
        last = self.day if self.day in self.days else days_after(self.day, -1)
        count = 0
        while days_after(last, -count) in self.days:
            count += 1
        return count

    @property
    def due(self) -> list[MissedPuzzle]:
        """The missed puzzles that are due, the longest overdue first."""
        due = [each for each in self.missed.values() if each.return_day(self.day) <= self.day]
        return sorted(due, key=lambda each: each.due)

    def return_day(self, puzzle: Puzzle) -> str | None:
        """Return the day on which a puzzle comes back, or None if it is not a missed one."""
        missed = self.missed.get(puzzle.key)
        return missed.return_day(self.day) if missed else None

    @property
    def weakest_tactic(self) -> str:
        """The tactic with the most missed puzzles that have not retired, if there is one."""
        misses = Counter(each.puzzle.tactic for each in self.missed.values() if each.puzzle.tactic)
        return max(misses, key=misses.__getitem__, default="")

    def earlier_try(self, puzzle: Puzzle) -> Act | None:
        """Return how the player has fared with this puzzle so far, or None if it is untried.

        For a puzzle in `missed`, only today counts, since it can be tried once a day. Any other
        puzzle is tried once in all.
        """
        if missed := self.missed.get(puzzle.key):
            return missed.tries.get(self.day)
        act = self.history.get(puzzle.key)
        return None if act is Act.POSED else act

    def turn_to(self, day: str) -> None:
        """Set the current date.

        On a new date, a puzzle that was missed and left unsolved is no longer offered as
        unfinished, since it comes back among the missed ones.
        """
        if day != self.day and self.unfinished and self.unfinished.key in self.missed:
            self.unfinished = None
        self.day = day

    def add(self, entry: Entry) -> None:
        self.turn_to(entry.day)
        act, puzzle = entry.act, entry.puzzle
        if puzzle is None:
            self.lessons.add(entry.lesson)
        elif act is Act.POSED:
            self._add_posed(puzzle, entry.daily)
        elif act is Act.MISTAKE:
            self._add_mistake(puzzle)
        elif act is Act.DROPPED:
            self.missed.pop(puzzle.key, None)
            self.history[puzzle.key] = act
        else:
            self._add_try(puzzle, act)
        if act in (Act.CLEAN, Act.SOLVED) and entry.daily:
            self.days.add(entry.daily)
        is_finished = act in (Act.CLEAN, Act.SOLVED, Act.DROPPED)
        if is_finished and puzzle and self.unfinished and self.unfinished.key == puzzle.key:
            self.unfinished = None

    def _add_posed(self, puzzle: Puzzle, daily: str) -> None:
        if puzzle.key in self.history:
            return
        self.history[puzzle.key] = Act.POSED
        self.unfinished, self.unfinished_daily, self.last_side = puzzle, daily, puzzle.result
        self.puzzles_posed += not daily

    def _add_mistake(self, puzzle: Puzzle) -> None:
        """Add a new mistake to the missed puzzles. For a known one, update only the puzzle."""
        key = puzzle.key
        if missed := self.missed.get(key):
            self.missed[key] = missed._replace(puzzle=puzzle)
        elif self.history.get(key) in (Act.MISTAKE, Act.DROPPED):
            return
        else:
            self._put_in_first_box(puzzle, tries={})
        self.history[key] = Act.MISTAKE

    def _add_try(self, puzzle: Puzzle, act: Act) -> None:
        """Count a hint, solve or miss. After a puzzle's first solve or miss, ignore the rest."""
        before = self.earlier_try(puzzle)
        if before not in (None, Act.HINTED):
            return
        if before and act is Act.CLEAN:  # The hint was given in another terminal.
            act = Act.SOLVED
        if act is Act.CLEAN and puzzle.tactic:
            self.clean_solves[puzzle.tactic] += 1
        if missed := self.missed.get(puzzle.key):
            missed.tries[self.day] = act
            if act is not Act.HINTED:
                self._move_to_box(missed, act)
            return
        self.history[puzzle.key] = act
        if puzzle.grade and act in (Act.CLEAN, Act.MISSED):
            self.rating = rating_after(self.rating, puzzle.grade, act is Act.CLEAN)
            self.grade = grade_after(self.grade, self.rating)
        if act is Act.MISSED:
            self._put_in_first_box(puzzle, tries={self.day: act})

    def _put_in_first_box(self, puzzle: Puzzle, tries: dict[str, Act]) -> None:
        due = days_after(self.day, LEITNER_DAYS[0])
        self.missed[puzzle.key] = MissedPuzzle(puzzle, due, 0, tries)

    def _move_to_box(self, missed: MissedPuzzle, result: Act) -> None:
        """Move a puzzle on after a clean solve, and back to the first box after a miss."""
        box = {Act.CLEAN: missed.box + 1, Act.SOLVED: missed.box, Act.MISSED: 0}[result]
        if box == len(LEITNER_DAYS):
            del self.missed[missed.puzzle.key]
            return
        due = days_after(self.day, LEITNER_DAYS[box if result is Act.CLEAN else 0])
        self.missed[missed.puzzle.key] = missed._replace(due=due, box=box)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {name: sorted(getattr(self, name)) for name in SETS}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Progress":
        """Make a Progress from the cache's decoded JSON. This is the inverse of `as_json`."""
        rebuilt: dict[str, Any] = {
            "clean_solves": Counter(fields["clean_solves"]),
            "missed": {
                key: MissedPuzzle(Puzzle(*puzzle), due, box, _with_acts(tries))
                for key, (puzzle, due, box, tries) in fields["missed"].items()
            },
            "history": _with_acts(fields["history"]),
            "unfinished": fields["unfinished"] and Puzzle(*fields["unfinished"]),
        }
        rebuilt |= {name: set(fields[name]) for name in SETS}
        return cls(**fields | rebuilt)


def _with_acts(names: dict[str, str]) -> dict[str, Act]:
    return {key: ACTS[name] for key, name in names.items()}
