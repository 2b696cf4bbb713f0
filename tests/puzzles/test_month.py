"""A month of tries with kills, a full disk, joined copies and a clock that jumps.

The referee keeps its own count from what the player did, and never reads the log.
"""

import errno
import io
import re
from copy import deepcopy
from datetime import date, timedelta
from random import Random

import pytest

from occurses.puzzles.puzzle import Puzzle
from tests.helpers import Talk, returning_player

LEVELS = {"easy": 1000, "medium": 1150, "hard": 1300}
WAITS = [1, 3, 7]


def name_of(rows):
    """The same for a board however it is turned or mirrored."""
    images = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        images += [rows, rows[::-1]]
    return "/".join(min(images))


def win_in_one(recipe, number, cancelled):
    """Four X in the top row, over four random marks. No search is needed to make or judge it."""
    cells = "".join(Random(str(recipe)).sample("XXOO" + "." * 20, 24))
    rows = ["OXXXX.", "O.....", *(cells[start : start + 6] for start in range(0, 24, 6))]
    return Puzzle("/".join(rows), "p1", 1, recipe.grade)


class Count:
    """The rules of docs/training.md, applied to one try after another."""

    def __init__(self):
        self.rating, self.grade = 1000, "easy"
        self.rated, self.hinted, self.dailies = set(), set(), set()
        self.boxes = {}  # by puzzle: its box, and the day on which it is due
        self.results = set()  # the puzzles in the boxes, with each day on which they had a result

    def hint(self, name, today):
        self.hinted.add((name, today if name in self.boxes else None))

    def result(self, name, grade, today, is_solved):
        was_hinted = (name, today if name in self.boxes else None) in self.hinted
        if name in self.boxes and (name, today) not in self.results:
            self._move(name, today, is_solved, was_hinted)
        elif name not in self.rated:
            self.rated.add(name)
            if not (is_solved and was_hinted):
                self._rate(grade, is_solved)
            if not is_solved:
                self._move(name, today, is_solved, was_hinted)

    def _move(self, name, today, is_solved, was_hinted):
        self.results.add((name, today))
        if not is_solved:
            self.boxes[name] = 0, today + timedelta(1)
        elif was_hinted:
            self.boxes[name] = self.boxes[name][0], today + timedelta(1)
        elif (box := self.boxes.pop(name)[0] + 1) < 3:
            self.boxes[name] = box, today + timedelta(WAITS[box])

    def _rate(self, grade, score):
        expected = 1 / (1 + 10 ** ((LEVELS[grade] - self.rating) / 400))
        self.rating = max(1000, self.rating + round(80 * (score - expected)))
        names = list(LEVELS)
        rank = names.index(self.grade)
        if rank < 2 and self.rating >= LEVELS[names[rank + 1]]:
            self.grade = names[rank + 1]
        elif self.rating <= LEVELS[self.grade] - 100:
            self.grade = names[rank - 1]

    def due(self, today):
        waits = {name: (due - today).days for name, (_, due) in self.boxes.items()}
        due = {name for name, wait in waits.items() if wait <= 0 or wait > 7}
        return {name for name in due if (name, today) not in self.results}

    def streak(self, today):
        day, days = today if today in self.dailies else today - timedelta(1), 0
        while day - timedelta(days) in self.dailies:
            days += 1
        return days

    def figures(self, today):
        due = len(self.due(today))
        return self.grade, self.streak(today), self.rating, len(self.boxes), due


class Disk:
    """The log's `open`. While the disk is full, a write leaves only the start of a line."""

    def __init__(self, random):
        self.is_full, self.has_taken_all, self.torn_lines, self._random = False, True, 0, random

    def open(self, path, mode):
        disk = self

        class File(io.FileIO):
            def write(self, data):
                disk.has_taken_all = not disk.is_full
                if not disk.is_full:
                    return super().write(data)
                if disk._random.random() < 0.5:
                    super().write(data[: disk._random.randrange(2, 40)])
                    disk.torn_lines += 1
                raise OSError(errno.ENOSPC, "No space left on device")

        return File(path, mode)


class Month:
    def __init__(self, seed, log, monkeypatch):
        self.random, self.log = Random(seed), log
        self.day, self.clock_error = date(2026, 3, 1), timedelta()
        self.disk, self.backups = Disk(self.random), []
        self.count, self.count_on_disk = Count(), Count()
        monkeypatch.setattr("occurses.puzzles.log.today", lambda: self.today.isoformat())
        monkeypatch.setattr("occurses.puzzles.log.open", self.disk.open, raising=False)
        monkeypatch.setattr("occurses.puzzles.log.LINES_UNCACHED", 10)
        monkeypatch.setattr("occurses.puzzles.ladder.search_game", win_in_one)
        self.kill()

    @property
    def today(self):
        return self.day + self.clock_error

    def kill(self):
        """Start another run, without closing the last. What was not written is lost."""
        self.talk = Talk(session=returning_player())
        self.talk.session.context.seed = self.random.random()
        self.count, self.disk.has_taken_all = deepcopy(self.count_on_disk), True

    def done(self):
        if self.disk.has_taken_all:
            self.count_on_disk = deepcopy(self.count)

    def try_one(self):
        line = self.random.choice(
            ["puzzle", "puzzle order", "puzzle daily", *["puzzle missed"] * 2]
        )
        said = self.talk(line)
        self.done()
        if line == "puzzle missed":
            assert said.startswith("Missed 1 of") == bool(self.count.due(self.today))
            assert not re.search(r"in ([89]|\d\d+) days", said)
        if not said.startswith("No missed"):
            self.play(is_missed=line == "puzzle missed")
            self.talk("leave")

    def play(self, is_missed):
        mode, random, count, today = self.talk.session.mode, self.random, self.count, self.today
        name, grade = name_of(mode.puzzle.board.split("/")), mode.puzzle.grade
        assert not is_missed or name in count.due(today)
        if is_missed and random.random() < 0.1:
            self.talk("drop")
            del count.boxes[name]
            self.talk("learn")  # Now there is something to leave, even after the last one.
            return self.done()
        if random.random() < 0.2:
            self.talk.session.execute("hint")
            count.hint(name, today)
            self.done()
        if random.random() < 0.25:
            self.talk.session.execute("all")
            count.result(name, grade, today, is_solved=False)
            self.done()
        if random.random() < 0.85:
            game = mode.game
            self.talk(
                next(n.text for n in map(game.after, game.rules.moves(game.position)) if n.outcome)
            )
            count.result(name, grade, today, is_solved=True)
            count.dailies |= {date.fromisoformat(mode._daily)} if mode._daily else set()
            self.done()
        return None

    def join_a_copy(self):
        """Add the log itself, or an earlier backup, at its end or its start."""
        if self.log.exists():
            own = self.log.read_bytes().rstrip(b"\n") + b"\n", self.disk.torn_lines
            self.backups = [*self.backups[-1:], own] if len(own[0]) < 40_000 else self.backups[:1]
            copy, torn_lines = self.random.choice(self.backups)
            self.log.write_bytes(b"".join(self.random.sample([own[0], copy], 2)))
            self.disk.torn_lines += torn_lines

    def mishap(self):
        match self.random.randrange(14):
            case 0:
                self.kill()
            case 1:
                self.disk.is_full = True
            case 2:
                self.join_a_copy()
            case 3:
                self.clock_error = timedelta(self.random.choice([-30, -1, 1, 9, 365]))
            case 4 | 5 | 6:
                self.disk.is_full = False
            case 7 | 8 | 9:
                self.clock_error = timedelta()

    def check(self):
        said = self.talk("stats")
        pattern = r"grade: (\w+).*row: (\d+).*Rating: (\d+). Missed puzzles: (\d+), with (\d+) due"
        grade, *numbers = re.search(pattern, said).groups()
        skipped = re.search(r"Skipped: (\d+) line", said)
        assert (grade, *map(int, numbers)) == self.count.figures(self.today)
        assert (int(skipped[1]) if skipped else 0) == self.disk.torn_lines


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", range(20))
def test_a_month_agrees_with_the_referee(seed, state, monkeypatch):
    month = Month(seed, state / "puzzles.jsonl", monkeypatch)
    for _ in range(30):
        for _ in range(5):
            month.try_one()
            month.mishap()
            month.check()
        month.day += timedelta(1)
    assert len(month.count.rated) > 20
    assert {path.name for path in state.iterdir()} == {"puzzles.jsonl", "puzzles.cache"}
