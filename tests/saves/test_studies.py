"""The notes and side lines of an opened file live in one automatic save, found by its name."""

import pytest

from occurses.saves import files
from tests.helpers import Talk, kinds, lines, load, run
from tests.session.test_seats import score

UNFINISHED = "# game: tictactoe\n5 # old\n2\n"
FINISHED = "# game: tictactoe\n5 # old\n2\n1\n9\n7\n4\n3\n"


@pytest.fixture(params=[UNFINISHED, FINISHED], ids=["unfinished", "finished"])
def path(request, tmp_path):
    (path := tmp_path / "g.txt").write_text(request.param)
    return path


def visit(path, *steps):
    """One run that loads the file. Gives the record as it was left."""
    talk = Talk(saves=True, seconds=0.001)
    talk(f"load {path}", *steps)
    talk.session.close()
    return talk.session.play.record


def notes(record):
    return [text for node in record.game.line for _, text in node.comments]


@pytest.mark.sampled(1)
def test_review_and_load_add_to_one_save_which_is_named(path, state):
    text = path.read_text()
    assert run("review", path, "--commands").stderr == "" and not list(state.rglob("*.txt"))
    for opening, steps in (
        (["review", path], ["go 1", "note first", "1"]),
        (["--load", path], ["study", "go 2", "note second", "back", "3"]),
        (["review", path], ["go 1", "4"]),
    ):
        done = run(*opening, "--commands", stdin=lines(steps))
        (saved,) = state.rglob("*.txt")
        assert done.stderr.endswith(f"Your notes and side lines are saved in {saved.resolve()}\n")
    record = visit(path)
    replies = [node.text for node in record.game.line[1].children]
    assert replies == ["1 0 0", "0 0 0", "2 0 0", "0 1 0"]
    assert notes(record) == ["# first", "# second"] and path.read_text() == text


def test_a_note_that_was_taken_away_stays_away(path):
    visit(path, "study", "go 1", "note")
    assert notes(visit(path)) == []


def test_no_other_save_is_read(path, state, monkeypatch):
    visit(path, "note mine")
    (study,) = state.rglob("*.txt")
    for number in range(20):
        (state / f"{number}.txt").write_text(path.read_text())
    read, paths = files.read, []
    monkeypatch.setattr(files, "read", lambda *given: paths.append(given[0]) or read(*given))
    assert "# mine" in notes(visit(path, "study")) and paths == [str(path), str(study)]


@pytest.mark.parametrize(
    "steps", [["undo"], ["undo", "note hm"], ["undo", "6"], ["names Cy,Di"], ["undo", "resign"]]
)
def test_a_file_opens_with_its_own_moves_and_players_whatever_was_played_from_it(path, steps):
    visit(path, "note mine", *steps)
    record = visit(path)
    assert record.game.moves == load(path).game.moves and notes(record)[-1] == "# mine"
    assert [player.name for player in record.players] == ["", ""]


def test_playing_on_makes_a_game_with_a_save_of_its_own(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(UNFINISHED)
    visit(path, "note mine", "1", "9")
    study, game = sorted(map(load, state.rglob("*.txt")), key=lambda record: record.game.ply)
    assert (study.game.ply, game.game.ply) == (2, 4) and notes(game) == ["# old", "# mine"]


def test_resuming_a_study_and_playing_on_leaves_the_study_as_it_was(tmp_path):
    (path := tmp_path / "g.txt").write_text(UNFINISHED)
    visit(path, "note mine")
    run("--resume", "--commands", stdin="1\n")
    assert visit(path).game.ply == 2


def test_a_promoted_line_stays_in_the_study(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(FINISHED)
    visit(path, "study", "go 1", "1", "promote", "yes", "note better")
    assert notes(visit(path)) == ["# old", "# better"] and len(list(state.rglob("*.txt"))) == 1


def test_the_study_follows_a_file_that_is_saved_again(path, state):
    visit(path, "study", "go 1", "note one", f"save {path}", "go 2", "note two")
    assert notes(load(path)) == ["# one"] and notes(visit(path)) == ["# one", "# two"]
    assert len(list(state.rglob("*.txt"))) == 1


def test_a_file_that_takes_every_change_needs_no_study(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(UNFINISHED)
    run("--load", path, "--save", path, "--commands", stdin="note mine\nswap\nopponent easy\n")
    assert notes(load(path))[-1] == "# mine" and "easy" in kinds(visit(path))
    assert not list(state.rglob("study*"))


def test_the_same_bytes_as_another_game_have_another_study(tmp_path):
    (path := tmp_path / "g.txt").write_text("1 1 X\n")
    run("review", path, "--game", "tictactoe", "--spoken", stdin="note small\n")
    record = visit(path)
    assert record.game.rules.name == "order-chaos" and notes(record) == []


def test_a_position_under_review_has_one_study_too(state):
    arguments = ["review", "--game", "tictactoe", "--position", "5, 2", "--spoken"]
    run(*arguments, stdin="note mine\n")
    assert "Note: mine" in run(*arguments).stdout and len(list(state.rglob("*.txt"))) == 1


def test_two_terminals_on_one_file_keep_both_notes(path, state):
    talks = [Talk(saves=True), Talk(saves=True)]
    for talk in talks:
        talk(f"load {path}")
    for talk, text in zip(talks, ["Ann's", "Ben's"], strict=True):
        talk(f"note {text}")
    paths = sorted(state.rglob("*.txt"))
    talks[1]("undo", "redo")
    assert sorted(notes(load(each))[-1] for each in paths) == ["# Ann's", "# Ben's"]


def test_a_damaged_study_is_named_and_kept(path, state):
    visit(path, "note mine")
    (study,) = state.rglob("*.txt")
    study.write_text("9 9 X # mine")
    talk = Talk(saves=True)
    assert study.name in talk(f"load {path}") and talk("note again")
    assert study.read_text() == "9 9 X # mine"


def test_the_score_follows_a_game_that_is_opened_again():
    talk = Talk("tictactoe", saves=True, seconds=0.001)
    talk(*"14253", "new", "games", "open", "back", "9", "6", "promote", "yes")
    assert score(talk) == "Player X 0, Player 0 1"
