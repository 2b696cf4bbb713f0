"""What each release saved still opens whole. Add files to `data/releases`; never change one."""

import shutil
from pathlib import Path

import pytest

from occurses.saves import read_game
from occurses.saves.copies import saved_games
from occurses.saves.files import Files
from occurses.saves.writer import dump
from tests.helpers import DATA, Talk, run, tree
from tests.saves.sittings import totals

RELEASES = DATA / "releases"
SAVES = sorted(path.relative_to(RELEASES).as_posix() for path in RELEASES.glob("*/*.txt"))
SEAT_IN_1_2 = "# Played on two machines; this one had the second move.\n"
PUZZLES = {
    "1.1.0": "....../.X.OO./..XXX./..XXO./..OOOX/......",
    "1.2.0": ".X..../.XOOO./.XXO../...OO./XOOXX./......",
    "1.3.0": "....../XO.OO./..XOX./.OOO../.X.XO./......",
}


def opened(name):
    return read_game((RELEASES / name).read_bytes())


@pytest.mark.parametrize("name", SAVES)
def test_a_save_is_written_back_with_every_line_in_the_newest_format(name):
    text = (RELEASES / name).read_text(encoding="utf-8").replace("format: 1", "format: 2")
    if text.startswith(SEAT_IN_1_2):
        text = text.removeprefix(SEAT_IN_1_2).replace("Ben\n", "Ben\n# seat: second\n")
    record = opened(name)
    assert record.notices == []
    written = dump(record).decode()
    assert sorted(written.splitlines()) == sorted(text.splitlines())  # A comment may move.
    read_back = read_game(written)
    assert read_back.game.moves == record.game.moves


@pytest.mark.parametrize(
    ("name", "rule", "players", "board"),
    [
        ("1.0.0/order-chaos.txt", "exactly-five", ["", "expert"], "....../....../.X..../...O.."),
        ("1.0.0/match.txt", "five-or-more", ["hard", ""], "....../....../..O..."),
        ("1.0.0/tictactoe.txt", "wild", ["easy", ""], "---/-X-/0X-"),
        ("1.0.0/mnk.txt", None, ["", "medium"], "X.........../...........O"),
        ("1.0.0/morris.txt", "adjacent", ["", ""], ".OX/.XO/OX."),
        ("1.1.0/study.txt", "five-or-more", ["Ann", "hard"], "....../....O./.XXXXO"),
        ("1.1.0/bot.txt", "five-or-more", ["Ann", "bot.py"], "OO..../....../..X.../...X.."),
        ("1.3.0/link-guest.txt", "five-or-more", ["Ann", "Ben"], "....../.X..../..O..."),
        ("1.1.0/link-guest.txt", "five-or-more", ["Ann", "Ben"], "....../.X..../..X.../...O.."),
        ("1.2.0/arena.txt", "five-or-more", ["bot.py", "easy"], "OOOXOO/OXXOOO"),
        ("1.2.0/names-notes-match.txt", "five-or-more", ["Ben Lee", "Zoé"], "O....."),
    ],
)
def test_a_save_opens_with_its_rule_players_and_board(name, rule, players, board):
    record = opened(name)
    assert record.game.rules.rule == rule
    assert [player.label for player in record.players] == players
    assert "/".join(record.game.board).startswith(board)


@pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])
def test_round_one_opens_with_its_side_line_notes_and_result(release):
    first = opened(f"{release}/names-notes-match.txt").played[0]
    assert ("2 2 X", "3 3 O", "4 4 O") in tree(first.root)
    assert [text for _, text in first.line[1].comments] == ["# bold", "# a pause"]
    assert first.outcome.reason == "Chaos resigned"


@pytest.mark.parametrize("release", PUZZLES)
def test_an_unfinished_puzzle_comes_back(release, state):
    state.mkdir(parents=True)
    shutil.copy(RELEASES / release / "puzzles.json", state)
    talk = Talk(seed=None, saves=True)
    talk("puzzle")
    assert talk.game.start == PUZZLES[release]


def test_a_log_of_tries_opens_whole(state, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.log.today", lambda: "2026-12-31")
    state.mkdir(parents=True)
    shutil.copy(RELEASES / "1.4.0" / "puzzles.jsonl", state)
    talk = Talk(seed=None, saves=True)
    stats = talk("stats")
    talk("puzzle")
    assert "Lessons done: 1 of 8. Puzzle grade: easy. Daily puzzles in a row: 2." in stats
    assert "Missed puzzles: 4, with 2 due." in stats
    assert stats.endswith("block a four 1.")
    assert talk.game.start == "....O./.XOOO./O.XXOX/...OO./.X.XXO/....X."


@pytest.mark.parametrize("copies", [1, 2])
def test_a_week_of_tries_gives_the_figures_that_its_release_gave(copies, state, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.log.today", lambda: "2026-12-27")
    state.mkdir(parents=True)
    (state / "puzzles.jsonl").write_bytes((RELEASES / "1.4.0" / "week.jsonl").read_bytes() * copies)
    stats = Talk(seed=None, saves=True)("stats")
    assert stats.endswith(
        "Lessons done: 1 of 8. Puzzle grade: medium. Daily puzzles in a row: 3. "
        "Rating: 1257. Missed puzzles: 4, with 0 due. "
        "Clean solves: open four 9, double threat 3, poisoned block 4, block a four 0."
    )


def test_a_board_that_was_a_comment_in_format_1_stays_one_when_saved_again():
    record = read_game(b"# format: 1\n# start: X...../....../....../....../....../......\n1 2 X")
    read_back = read_game(dump(record))
    assert read_back.game.board == record.game.board


def test_a_game_may_be_saved_over_its_own_file_in_format_1(tmp_path):
    path = shutil.copy(RELEASES / "1.1.0/bot.txt", tmp_path)
    assert Files().is_free(str(path), opened("1.1.0/bot.txt"))
    assert not Files().is_free(str(path), opened("1.1.0/link-guest.txt"))


def test_a_solved_lesson_stays_solved(state):
    state.mkdir(parents=True)
    shutil.copy(RELEASES / "1.3.0" / "puzzles.json", state)
    said = Talk(seed=None, saves=True)("learn")
    assert said.startswith("Lesson 2 of 8")


@pytest.mark.parametrize(
    ("name", "kinds", "date"),
    [
        ("1.1.0/study.txt", ["practice"], None),
        ("1.3.0/link-guest.txt", ["game"], None),
        ("1.4.0/game.txt", ["game"], "2026-12-30"),
        ("1.4.0/practice.txt", ["practice"], "2026-12-30"),
        ("1.4.0/match-new-seat.txt", ["game", "practice"], "2026-12-30"),
        ("1.4.0/link-guest.txt", ["game"], "2026-12-30"),
    ],
)
def test_a_save_opens_with_its_kind_and_date(name, kinds, date):
    record = opened(name)
    assert [each.kind.value for each in record.rounds] == kinds
    assert (record.present.date and f"{record.present.date:%Y-%m-%d}") == date


def test_round_one_opens_with_its_own_players():
    record = opened("1.4.0/match-new-seat.txt")
    labels = [[player.label for player in each.players] for each in record.rounds]
    assert labels == [["Ann", "easy"], ["hard", "Ann"]]


def test_notes_open_with_their_file_as_each_release_named_them(state, tmp_path):
    for release in ("1.3.0", "1.4.0"):
        shutil.copytree(RELEASES / release / "notes", state, dirs_exist_ok=True)
        (path := tmp_path / "club.txt").write_text(f"# {release}\n1 1 X\n2 2 O\n")
        talk = Talk(saves=True)
        talk(f"load {path}")
        assert talk.game.node.comments == [("beside", "# mine")]
    listed = Talk(saves=True)("games")
    assert "notes on a game" in listed
    assert "notes on club.txt" in listed
    said = Talk(saves=True)("resume")
    assert "no unfinished game" in said


@pytest.fixture
def state_of_1_4(state):
    """A whole state folder, with a match, practice, notes, an edited date and a save from 1.2."""
    return shutil.copytree(RELEASES / "1.4.0" / "state", state)


def test_a_state_folder_is_listed_and_counted_as_its_release_did(state_of_1_4):
    stats, games = run("stats").stdout, run("games").stdout
    assert stats.splitlines() == [
        "tictactoe\tAnn\tBen\t2\t0\t0",
        "tictactoe\tBen\tAnn\t0\t0\t2",
        "tictactoe\tCy\tDi\t1\t0\t0",
        "tictactoe\tDi\tCy\t0\t0\t1",
    ]
    assert [line.split("\t")[4] for line in games.splitlines()] == [*"1315755"]


def test_its_games_set_a_best_as_they_did(state_of_1_4):
    said = Talk()("stats")
    assert "Best game: won at move 5." in said


@pytest.mark.parametrize("name", SAVES)
def test_a_save_and_its_copy_count_as_the_save_alone(name, state):
    state.mkdir(parents=True)
    shutil.copy(RELEASES / name, state / "2025-03-01-101500-0a1b2c3d.txt")
    alone = totals()
    shutil.copy(RELEASES / name, state / "2025-03-01-101500-0a1b2c3d (conflicted copy).txt")
    assert totals() == alone
    assert len(saved_games()) == 1


def test_notes_that_lack_their_games_header_go_back_into_its_file(state_of_1_4, tmp_path):
    path = Path(shutil.copy(RELEASES / "1.4.0" / "club.txt", tmp_path))
    game = path.read_text().rstrip()
    talk = Talk(saves=True, seconds=0.001)
    talk("games", "open 6", f"save {path}")
    first = path.read_text()
    talk("note again", f"save {path}")
    assert first == f"{game} # well seen\n"
    assert path.read_text() == f"{game} # again\n"


def test_a_match_that_was_ended_early_stays_won(state):
    shutil.copytree(RELEASES / "1.5.0" / "state", state)
    games = run("games").stdout
    assert games.split("\t")[1:5] == ["tictactoe match", "Ann vs Ben", "Ann wins", "10"]


def test_a_dropped_puzzle_stays_dropped(state, monkeypatch):
    monkeypatch.setattr("occurses.puzzles.log.today", lambda: "2027-01-02")
    state.mkdir(parents=True)
    shutil.copy(RELEASES / "1.5.0" / "puzzles.jsonl", state)
    stats = Talk(seed=None, saves=True)("stats")
    assert "Missed puzzles: 1, with 0 due." in stats
