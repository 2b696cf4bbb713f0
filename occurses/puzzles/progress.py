"""What follows from the log of tries: the rating, the streak, and which missed puzzles are due."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum
from typing import Any, NamedTuple

from .puzzle import Puzzle

RATINGS = {"easy": 1000, "medium": 1150, "hard": 1300}  # of a puzzle, and to reach its grade
K_FACTOR = 80  # With this, five clean solves lead from the lowest rating to medium.
LEITNER_DAYS = (1, 3, 7)  # how long a missed puzzle waits in each box; after the last it retires
SETS = ("lessons", "days", "mistakes")  # the fields of Progress that JSON holds as lists


class Act(str, Enum):
    """What a line of the log reports: something that happened to a puzzle or lesson."""

    POSED = "posed"  # a new puzzle, which is unfinished until it is solved
    HINTED = "hinted"  # The player was told where to look.
    MISSED = "missed"  # a wrong try, or the answer was shown
    CLEAN = "clean"  # solved at the first try, with no help
    SOLVED = "solved"  # solved in any other way
    MISTAKE = "mistake"  # A study has proven a mistake of the player's.
    LESSON = "lesson"


class Entry(NamedTuple):
    """One line of the log."""

    day: str  # the local date, as in 2026-12-30
    act: Act
    puzzle: Puzzle | None = None  # Only a lesson has none.
    daily: str = ""  # the date whose puzzle this is, if any
    lesson: str = ""  # its topic


class Card(NamedTuple):
    """A missed puzzle in one of Leitner's boxes."""

    puzzle: Puzzle
    due: str
    box: int = 0
    returns: int = 0  # how often it has come back and been tried

    def turned(self) -> Puzzle:
        """Return the puzzle as it comes back next, which is another way round each time."""
        images = self.puzzle.images() or [self.puzzle]
        return images[self.returns % len(images)]


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def rating_after(rating: int, grade: str, score: int) -> int:
    """Apply Elo's rule for a clean solve, which scores 1, or a miss, which scores 0."""
    expected = 1 / (1 + 10 ** ((RATINGS[grade] - rating) / 400))
    return max(RATINGS["easy"], rating + round(K_FACTOR * (score - expected)))


def grade_at(rating: int) -> str:
    return [grade for grade, least in RATINGS.items() if rating >= least][-1]


@dataclass
class Progress:
    """A player's state of training, built by calling `add` with each entry of the log in turn.

    `cards`, `mistakes` and `tried` identify a puzzle by `Puzzle.key`.
    """

    day: str = ""  # of the last entry, or today once `turn_to` has been called with it
    lessons: set[str] = field(default_factory=set)  # the topics of those that were solved
    days: set[str] = field(default_factory=set)  # the dates whose puzzle was solved
    rating: int = RATINGS["easy"]
    puzzles_posed: int = 0  # without those of the day
    clean_solves: Counter[str] = field(default_factory=Counter)  # by tactic
    cards: dict[str, Card] = field(default_factory=dict)
    mistakes: set[str] = field(default_factory=set)  # all that have ever joined the cards
    unfinished: Puzzle | None = None
    unfinished_daily: str = ""
    tried: dict[str, Act] = field(default_factory=dict)  # the first hint or result on this day

    @property
    def grade(self) -> str:
        return grade_at(self.rating)

    @property
    def days_in_a_row(self) -> int:
        """The number of daily puzzles solved without a gap. Today's may still be to come."""
        last = self.day if self.day in self.days else days_after(self.day, -1)
        count = 0
        while days_after(last, -count) in self.days:
            count += 1
        return count

    @property
    def due(self) -> list[Card]:
        """The missed puzzles that are due, the longest overdue first."""
        cards = [card for card in self.cards.values() if card.due <= self.day]
        return sorted(cards, key=lambda card: card.due)

    @property
    def weakest_tactic(self) -> str:
        """The tactic with the most missed puzzles that have not retired, if there is one."""
        misses = Counter(card.puzzle.tactic for card in self.cards.values() if card.puzzle.tactic)
        return max(misses, key=misses.__getitem__, default="")

    def turn_to(self, day: str) -> None:
        """Begin another day. An unfinished puzzle keeps its hint, and goes if it was missed."""
        if day == self.day:
            return
        key = self.unfinished.key if self.unfinished else ""
        act = self.tried.get(key)
        self.day, self.tried = day, {key: act} if act is Act.HINTED else {}
        if act is Act.MISSED:
            self.unfinished = None

    def add(self, entry: Entry) -> None:
        self.turn_to(entry.day)
        act, puzzle = entry.act, entry.puzzle
        if puzzle is None:
            self.lessons.add(entry.lesson)
        elif act is Act.POSED:
            self.unfinished, self.unfinished_daily = puzzle, entry.daily
            self.puzzles_posed += not entry.daily
        elif act is Act.HINTED:
            self.tried.setdefault(puzzle.key, act)
        elif act is Act.MISTAKE:
            self._add_mistake(puzzle)
        else:
            self._add_result(puzzle, act)
        if act in (Act.CLEAN, Act.SOLVED):
            if entry.daily:
                self.days.add(entry.daily)
            if puzzle and self.unfinished and self.unfinished.board == puzzle.board:
                self.unfinished = None

    def _add_mistake(self, puzzle: Puzzle) -> None:
        """Add a card for a new mistake. For a known one, update the puzzle and keep its date."""
        key = puzzle.key
        if card := self.cards.get(key):
            self.cards[key] = card._replace(puzzle=puzzle)
        elif key not in self.mistakes:
            self.cards[key] = Card(puzzle, days_after(self.day, LEITNER_DAYS[0]))
        self.mistakes.add(key)

    def _add_result(self, puzzle: Puzzle, act: Act) -> None:
        """Count a puzzle's first result of the day. One that has come back is not rated again."""
        key = puzzle.key
        before = self.tried.get(key)
        if before not in (None, Act.HINTED):
            return
        if before and act is Act.CLEAN:  # The hint was given in another terminal.
            act = Act.SOLVED
        self.tried[key] = act
        if act is Act.CLEAN and puzzle.tactic:
            self.clean_solves[puzzle.tactic] += 1
        if key in self.cards:
            self._move_card(key, act)
            return
        if puzzle.grade and act is not Act.SOLVED:
            self.rating = rating_after(self.rating, puzzle.grade, act is Act.CLEAN)
        if act is Act.MISSED:
            self.cards[key] = Card(puzzle, days_after(self.day, LEITNER_DAYS[0]))

    def _move_card(self, key: str, act: Act) -> None:
        """Move a card on after a clean solve, and back to the first box after a miss."""
        card = self.cards[key]
        box = {Act.CLEAN: card.box + 1, Act.SOLVED: card.box, Act.MISSED: 0}[act]
        if box == len(LEITNER_DAYS):
            del self.cards[key]
            return
        due = days_after(self.day, LEITNER_DAYS[box if act is Act.CLEAN else 0])
        self.cards[key] = Card(card.puzzle, due, box, card.returns + 1)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {name: sorted(getattr(self, name)) for name in SETS}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Progress":
        """Make a Progress from the cache's decoded JSON. This is the inverse of `as_json`."""
        cards = fields["cards"].items()
        rebuilt: dict[str, Any] = {
            "clean_solves": Counter(fields["clean_solves"]),
            "cards": {key: Card(Puzzle(*puzzle), *rest) for key, (puzzle, *rest) in cards},
            "unfinished": fields["unfinished"] and Puzzle(*fields["unfinished"]),
            "tried": {key: Act(act) for key, act in fields["tried"].items()},
        }
        rebuilt |= {name: set(fields[name]) for name in SETS}
        return cls(**fields | rebuilt)
