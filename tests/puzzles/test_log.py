"""The file of tries: sharing it, damage, its cache, and the files of earlier releases."""

import codecs
import json

import pytest

from occurses.puzzles import log as log_module
from occurses.puzzles.log import LINES_UNCACHED, Log
from occurses.puzzles.progress import Act
from tests.helpers import Talk, returning_player
from tests.puzzles.helpers import puzzle
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("set_day")
GOOD = {"day": "2026-03-01", "act": "missed", "board": puzzle().board, "result": "p1"}


@pytest.fixture
def path(state):
    state.mkdir(parents=True)
    return state / "puzzles.jsonl"


def write_old(state, name="puzzles.json", **fields):
    state.mkdir(parents=True, exist_ok=True)
    (state / name).write_text(json.dumps({"days": [], "rung": 0, "unfinished": None} | fields))


def read():
    return Log(on_disk=True).read()


def test_two_terminals_keep_each_others_progress():
    first, second = Log(on_disk=True), Log(on_disk=True)
    first.add(Act.CLEAN, puzzle(1))
    second.add(Act.CLEAN, puzzle(2))
    first.add(Act.MISSED, puzzle(3))
    assert first.read() == second.read()
    assert first.read().clean_solves == {"open four": 2}


@pytest.mark.parametrize(
    "line",
    [
        b'{"day": "2026-03-01", "act": "cle',
        b"\xff\x00",
        b"[]",
        b"[" * 100_000,
        *(
            json.dumps(GOOD | change).encode()
            for change in [
                {"day": "9999-12-31"},
                {"day": "0001-01-01", "daily": 3},
                {"act": "won"},
                {"board": "XXXXX./O...../....../....../....../......"},
                {"board": 3},
                {"result": "p3"},
                {"moves": "2"},
                {"moves": -1},
                {"grade": "\x1b[2J"},
                {"tactic": "\x1b[2J"},
                {"answer": "0 0 X"},
                {"game": "chess  8,8,8"},
            ]
        ),
    ],
    ids=lambda line: ascii(line[-30:]),
)
def test_an_unreadable_line_is_skipped_counted_and_left_where_it_is(line, path):
    log = Log(on_disk=True)
    log.add(Act.CLEAN, puzzle(1))
    path.write_bytes(path.read_bytes() + line)
    log.add(Act.CLEAN, puzzle(2))
    whole = path.read_bytes()
    progress = log.read()
    assert progress.clean_solves == {"open four": 2}
    assert progress.unreadable_lines == 1
    assert path.read_bytes() == whole
    assert list(path.parent.iterdir()) == [path]


def test_a_log_that_an_editor_has_saved_is_not_damaged(path):
    line = json.dumps(GOOD).encode()
    path.write_bytes(codecs.BOM_UTF8 + line + b"\r\n\r\n  " + line)
    progress = read()
    assert progress.missed
    assert progress.unreadable_lines == 0


def test_stats_says_how_many_lines_cannot_be_read(path):
    path.write_text("spoilt\n{\n")
    said = Talk(session=returning_player())("stats")
    assert said.endswith("Skipped: 2 lines of puzzles.jsonl, which cannot be read.")


def test_the_screen_has_room_to_name_every_kind_of_damage(path, state):
    path.write_text("spoilt")
    (state / "puzzles.json").write_text("spoilt")
    (state / "a.txt").write_text("spoilt")
    screen = Screen(session=returning_player(has_screen=True)).type(":stats").settle()
    assert "Skipped: puzzles.json and 1 line of puzzles.jsonl, which" in screen.text
    assert "Not counted: 1 save" in screen.text


def test_stats_names_a_log_that_cannot_be_read_at_all(path):
    path.mkdir()
    said = Talk(session=returning_player())("stats")
    assert said.endswith("Skipped: puzzles.jsonl, which cannot be read.")


@pytest.fixture
def blocker(state):
    """A file in the state folder's place, so that nothing can be written until it is removed."""
    state.parent.mkdir()
    state.touch()
    return state


def test_a_line_that_cannot_be_written_is_named_and_counts_meanwhile(blocker):
    log = Log(on_disk=True)
    log.add(Act.CLEAN, puzzle())
    alerts = log.take_alerts()
    assert "cannot save" in alerts[0].text
    assert log.read().rating == 1040


def test_it_is_written_with_the_next_line_and_only_then(blocker):
    log = Log(on_disk=True)
    log.add(Act.CLEAN, puzzle(1))
    blocker.unlink()
    log.add(Act.CLEAN, puzzle(2))
    log.add(Act.LESSON, lesson="pairs")
    assert read().rating == 1075
    assert (blocker / "puzzles.jsonl").read_text().count("\n") == 3
    assert log.take_alerts() == []


def test_it_is_tried_a_last_time_on_quitting(blocker):
    talk = Talk(session=returning_player())
    talk("learn", "5 2 O", "leave")
    blocker.unlink()
    words = talk.session.close()
    assert words == []
    assert read().lessons == {"either mark"}


def test_if_that_fails_too_the_player_is_told(blocker):
    talk = Talk(session=returning_player())
    talk("learn", "5 2 O", "leave")
    (warning,) = talk.session.close()
    assert "cannot save" in warning


def test_stats_counts_the_lines_that_are_still_unwritten(blocker):
    said = Talk(session=returning_player())("learn", "5 2 O", "stats")
    assert "Lessons done: 1 of 8." in said


def test_a_log_joined_to_its_own_copy_counts_once(path, set_day):
    log = Log(on_disk=True)
    for day, act, number in [(1, Act.MISSED, 0), (2, Act.CLEAN, 0), (2, Act.CLEAN, 1)]:
        set_day(day)
        log.add(Act.POSED, puzzle(number))
        log.add(act, puzzle(number))
    log.add(Act.POSED, puzzle(2))
    before = read()
    path.write_bytes(path.read_bytes() * 2)
    assert read() == before


@pytest.fixture
def cached(path):
    """The progress of a log that is long enough to be cached."""
    log = Log(on_disk=True)
    for number in range(LINES_UNCACHED + 1):
        log.add(Act.CLEAN if number % 2 else Act.MISSED, puzzle(number % 64))
    return log.read()


def test_a_long_log_is_read_only_from_where_its_cache_ends(cached, monkeypatch):
    Log(on_disk=True).add(Act.LESSON, lesson="pairs")
    parsed, parse_entry = [], log_module.parse_entry
    monkeypatch.setattr(
        log_module, "parse_entry", lambda line: parsed.append(line) or parse_entry(line)
    )
    progress = read()
    assert len(parsed) == 1
    assert vars(progress) == vars(cached) | {"lessons": {"pairs"}}


def test_a_line_that_is_still_being_written_is_not_cached_as_unreadable(cached, path):
    path.with_name("puzzles.cache").unlink()
    whole = path.read_bytes() + b'{"day": "2026-03-01", "act": "lesson", "lesson": "pairs"}\n'
    path.write_bytes(whole[:-20])
    read()
    path.write_bytes(whole)
    progress = read()
    assert progress.lessons == {"pairs"}
    assert progress.unreadable_lines == 0


def test_a_cached_log_that_lacks_its_last_newline_is_whole_and_takes_more(cached, path):
    path.write_bytes(path.read_bytes().rstrip())
    assert read() == cached
    Log(on_disk=True).add(Act.LESSON, lesson="pairs")
    assert vars(read()) == vars(cached) | {"lessons": {"pairs"}}


def test_unreadable_lines_are_counted_once_in_and_after_the_cache(cached, path):
    path.write_bytes(b"spoilt\n" + path.read_bytes())
    read()
    path.write_bytes(path.read_bytes() + b"spoilt\n")
    assert read().unreadable_lines == 2


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:50], lambda data: data.replace(b": 1", b": 2")]
)
def test_a_spoilt_cache_is_not_used(cached, state, spoil):
    cache = state / "puzzles.cache"
    cache.write_bytes(spoil(cache.read_bytes()))
    assert read() == cached


def test_a_cache_is_not_used_for_another_log(cached, path):
    path.write_bytes(path.read_bytes().replace(b"open four", b"block a four"))
    assert set(read().clean_solves) == {"block a four"}


def test_a_cache_is_not_used_once_an_old_file_has_changed(cached, state):
    write_old(state, lessons=["pairs"])
    assert read().lessons == {"pairs"}


@pytest.mark.parametrize(
    ("rung", "grade"),
    [(0, "easy"), (1, "easy"), (2, "medium"), (3, "medium"), (4, "hard"), (90, "hard")],
)
def test_an_old_grade_is_kept_and_outlasts_one_miss(rung, grade, state):
    write_old(state, rung=rung)
    assert read().grade == grade
    Log(on_disk=True).add(Act.MISSED, puzzle(grade=grade))
    assert read().grade == grade


def test_the_log_goes_on_from_an_old_file_and_leaves_it_as_it_is(state):
    unfinished = [[puzzle().board, 2, "medium"], "2026-03-01", 1]
    write_old(state, days=["2026-02-28"], lessons=["pairs"], unfinished=unfinished)
    before = (state / "puzzles.json").read_bytes()
    assert read().unfinished == puzzle(grade="medium", tactic="")
    Log(on_disk=True).add(Act.CLEAN, read().unfinished, read().unfinished_daily)
    progress = read()
    assert progress.days_in_a_row == 2
    assert progress.lessons == {"pairs"}
    assert progress.unfinished is None
    assert progress.rating == 1000  # The hint has been remembered.
    assert (state / "puzzles.json").read_bytes() == before


def test_the_progress_of_another_python_counts(state):
    write_old(state, days=["2026-01-01"])
    write_old(state, "puzzles-2.json", days=["2026-01-02"], rung=2)
    progress = read()
    assert progress.days == {"2026-01-01", "2026-01-02"}
    assert progress.grade == "medium"


def test_a_damaged_old_file_is_skipped_named_and_left_where_it_is(state):
    write_old(state, rung=1, unfinished=[["X", 2, "easy"], "", 0])
    before = (state / "puzzles.json").read_bytes()
    said = Talk(session=returning_player())("learn", "5 2 O", "stats")
    assert "Lessons done: 1 of 8." in said
    assert said.endswith("Skipped: puzzles.json, which cannot be read.")
    assert (state / "puzzles.json").read_bytes() == before
