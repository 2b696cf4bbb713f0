"""The notes and side lines of an opened file live in one automatic save, found by its name."""

import shutil

import pytest

from occurses.saves import files, read_game
from occurses.saves.copies import saved_games
from occurses.saves.saver import Saver
from occurses.saves.writer import dump
from tests.helpers import Talk, kinds, lines, load, only_save, run, score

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


@pytest.mark.exhaustive
def test_review_and_load_add_to_one_save_which_is_named(path, state):
    text = path.read_text()
    rerun = run("review", path, "--commands")
    assert rerun.stderr == ""
    assert not list(state.rglob("*.txt"))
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
    assert notes(record) == ["# first", "# second"]
    assert path.read_text() == text


def test_a_note_that_was_taken_away_stays_away(path):
    visit(path, "study", "go 1", "note")
    said = visit(path)
    assert notes(said) == []


def test_no_other_save_is_read(path, state, monkeypatch):
    visit(path, "note mine")
    (study,) = state.rglob("*.txt")
    for number in range(20):
        (state / f"{number}.txt").write_text(path.read_text())
    read, paths = files.read, []
    monkeypatch.setattr(files, "read", lambda *given: paths.append(given[0]) or read(*given))
    said = visit(path, "study")
    assert "# mine" in notes(said)
    assert paths == [str(path), str(study)]


@pytest.mark.parametrize(
    "steps", [["undo"], ["undo", "note hm"], ["undo", "6"], ["names Cy,Di"], ["undo", "resign"]]
)
def test_a_file_opens_with_its_own_moves_and_players_whatever_was_played_from_it(path, steps):
    visit(path, "note mine", *steps)
    record = visit(path)
    assert record.game.moves == load(path).game.moves
    assert notes(record)[-1] == "# mine"
    assert [player.name for player in record.players] == ["", ""]


def test_playing_on_makes_a_game_with_a_save_of_its_own(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(UNFINISHED)
    visit(path, "note mine", "1", "9")
    study, game = sorted(map(load, state.rglob("*.txt")), key=lambda record: record.game.ply)
    assert (study.game.ply, game.game.ply) == (2, 4)
    assert notes(game) == ["# old", "# mine"]


def test_resume_opens_the_unfinished_game_and_never_notes(path, state):
    run("--commands", stdin="1 1 X\n")
    visit(path, "note mine")
    record = Saver(automatic=True).resume()
    assert record.game.moves == ["1 1 X"]


def test_playing_on_from_notes_is_practice_and_leaves_them_as_they_were(path, state):
    visit(path, "note mine")
    (saved,) = state.rglob("*.txt")
    before, talk = saved.read_bytes(), Talk(saves=True, seconds=0.001)
    said = talk("games", "open", "leave", "undo", "6")
    assert "This is practice" in said
    assert saved.read_bytes() == before


def test_the_list_says_what_notes_are_on_and_what_deleting_them_takes(path, state):
    visit(path, "note mine")
    talk = Talk(saves=True)
    listed, asked, done = talk("games"), talk("delete"), talk("yes")
    assert "notes on g.txt" in listed
    assert asked.startswith("Delete your notes and side lines on g.txt for good?")
    assert "The notes are deleted" in done
    assert not list(state.rglob("*.txt"))


@pytest.mark.sampled(1)
def test_notes_say_what_they_are_under_any_name(path, state):
    visit(path, "note mine")
    (saved,) = state.rglob("*.txt")
    saved.rename(saved.with_name("renamed.txt"))
    said = Talk(saves=True)("games")
    assert "notes on g.txt" in said
    done = run("stats")
    assert done.stdout == ""
    done = run("--again")
    rerun = run("--resume")
    assert done.returncode == rerun.returncode == 1


def test_notes_on_an_earlier_version_of_a_file_are_pointed_to(path):
    visit(path, "note mine")
    unchanged = Talk(saves=True)(f"load {path}")
    path.write_text(f"# edited\n{path.read_text()}")
    talk = Talk(saves=True, seconds=0.001)
    edited = talk(f"load {path}")
    assert "earlier version" not in unchanged
    assert "You have notes on an earlier version of g.txt. Open them from :games." in edited
    said = talk("games", "open")
    assert "Note: mine" in said


def test_notes_that_have_reached_the_file_are_not_pointed_to(path):
    visit(path, "note mine")
    path.write_text(f"{path.read_text().rstrip()} # mine\n")
    said = Talk(saves=True)(f"load {path}")
    assert "earlier version" not in said


def test_a_copy_of_notes_does_not_give_away_where_their_file_is(path, tmp_path):
    visit(path, "note mine")
    Talk(saves=True, seconds=0.001)("games", "open", f"save {tmp_path / 'copy'}")
    assert "# mine" in (tmp_path / "copy").read_text()
    assert "g.txt" not in (tmp_path / "copy").read_text()


HEADERS = {
    "a game's": ["kind: game", "date: 2020-05-01 18:05:00.000+01:00", "id: 0123456789abcdef"],
    "practice": ["kind: practice", "date: 2020-05-01 18:05:00.000+01:00", "id: 0123456789abcdef"],
    "none": [],
}


@pytest.fixture(params=HEADERS)
def written(request, path):
    """The file as the program writes it, with each kind of header."""
    header = lines(f"# {line}" for line in HEADERS[request.param])
    path.write_bytes(dump(read_game((header + path.read_text()).encode())))
    return path


@pytest.mark.parametrize("opening", [["games"], ["games", "open"]], ids=" ".join)
@pytest.mark.parametrize("command", ["save", "overwrite"])
def test_notes_from_the_list_go_back_into_their_file(command, opening, written):
    expected = written.read_text().replace("# old", "# new")
    visit(written, "undo", *["undo"] * (load(written).game.ply - 2), "note new")
    said = Talk(saves=True, seconds=0.001)(*opening, f"{command} {written}")
    assert said.startswith("Saved to")
    assert written.read_text() == expected


def test_notes_carry_their_games_header_to_another_file(written, tmp_path):
    visit(written, "note mine")
    Talk(saves=True, seconds=0.001)("games", "open", f"save {tmp_path / 'copy'}")
    assert (tmp_path / "copy").read_text() == f"{written.read_text().rstrip()} # mine\n"


def test_notes_from_the_list_follow_their_file_and_can_be_saved_again(path, state):
    visit(path, "note one")
    steps = [f"save {path}", "note two", f"save {path}", "note three"]
    Talk(saves=True, seconds=0.001)("games", "open", *steps)
    assert notes(load(path))[-1] == "# two"
    record = visit(path)
    assert notes(record)[-1] == "# three"
    assert len(list(state.rglob("*.txt"))) == 1


def test_notes_do_not_replace_a_file_that_was_edited_since(path):
    visit(path, "note mine")
    path.write_text(f"{path.read_text()}# by hand\n")
    said = Talk(saves=True, seconds=0.001)("games", "open", f"save {path}")
    assert "already holds something else" in said


def test_a_restored_copy_of_notes_hides_no_later_note(state, tmp_path):
    (path := tmp_path / "g.txt").write_text(FINISHED)
    visit(path, "note one")
    backup = shutil.copytree(state, tmp_path / "backup")
    visit(path, "undo", "note two")
    shutil.copytree(backup, state, dirs_exist_ok=True, copy_function=shutil.copyfile)
    record = visit(path)
    assert notes(record)[-2:] == ["# two", "# one"]
    assert len(saved_games()) == 1


def test_notes_that_have_parted_ways_are_pointed_to(path, state, tmp_path):
    visit(path, "note one")
    backup = shutil.copytree(state, tmp_path / "backup")
    visit(path, "note two")
    shutil.copytree(backup, state, dirs_exist_ok=True)
    said = Talk(saves=True)(f"load {path}")
    assert "You have other notes on g.txt. Open them from :games." in said
    assert len(saved_games()) == 2


def test_a_renamed_copy_of_notes_is_listed_once(path, state):
    visit(path, "note mine")
    shutil.copyfile(only_save(state), state / "copy.txt")
    assert len(saved_games()) == 1


def test_a_note_after_save_says_that_the_file_lacks_it_and_save_mends_that(tmp_path):
    path = tmp_path / "mine.txt"
    first = run("--commands", stdin=lines(["1 1 X", f"save {path}", "note later"]))
    second = run("--commands", "--resume", stdin=lines(["2 2 O", f"save {path}"]))
    assert "It is in an automatic save, not in mine.txt." in first.stdout
    assert "Saved to" in second.stdout
    assert path.read_text().endswith("1 1 X # later\n2 2 O\n")


@pytest.mark.parametrize(
    ("before", "added", "steps"),
    [
        (["1 1 X"], "# by hand\n", ["resume", "2 2 O"]),
        (["1 1 X"], "p2 resigns\n", ["resume", "2 2 O"]),
        (["1 1 X"], "", ["1 1 X", "2 2 O"]),
    ],
    ids=["a comment", "a result", "another game"],
)
def test_save_refuses_a_file_that_has_something_of_its_own(before, added, steps, tmp_path):
    path = tmp_path / "mine.txt"
    run("--commands", stdin=lines([*before, f"save {path}"]))
    path.write_text(text := path.read_text() + added)
    said = Talk(saves=True)(*steps, f"save {path}")
    assert "already holds something else" in said
    assert path.read_text() == text


def test_a_promoted_line_stays_in_the_study(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(FINISHED)
    visit(path, "study", "go 1", "1", "promote", "yes", "note better")
    said = visit(path)
    assert notes(said) == ["# old", "# better"]
    assert len(list(state.rglob("*.txt"))) == 1


def test_the_study_follows_a_file_that_is_saved_again(path, state):
    visit(path, "study", "go 1", "note one", f"save {path}", "go 2", "note two")
    assert notes(load(path)) == ["# one"]
    said = visit(path)
    assert notes(said) == ["# one", "# two"]
    assert len(list(state.rglob("*.txt"))) == 1


def test_a_file_that_takes_every_change_needs_no_study(tmp_path, state):
    (path := tmp_path / "g.txt").write_text(UNFINISHED)
    run("--load", path, "--save", path, "--commands", stdin="note mine\nswap\nopponent easy\n")
    assert notes(load(path))[-1] == "# mine"
    said = visit(path)
    assert "easy" in kinds(said)
    assert not list(state.rglob("study*"))


def test_the_same_bytes_as_another_game_have_another_study(tmp_path):
    (path := tmp_path / "g.txt").write_text("1 1 X\n")
    run("review", path, "--game", "tictactoe", "--spoken", stdin="note small\n")
    record = visit(path)
    assert record.game.rules.name == "order-chaos"
    assert notes(record) == []


def test_a_position_under_review_has_one_study_too(state):
    arguments = ["review", "--game", "tictactoe", "--position", "5, 2", "--spoken"]
    run(*arguments, stdin="note mine\n")
    done = run(*arguments)
    assert "Note: mine" in done.stdout
    assert len(list(state.rglob("*.txt"))) == 1


def test_two_terminals_on_one_file_keep_both_notes(path, state):
    talks = [Talk(saves=True), Talk(saves=True)]
    for talk in talks:
        talk(f"load {path}")
    for talk, text in zip(talks, ["Ann's", "Ben's"], strict=True):
        talk(f"note {text}")
    paths = sorted(state.rglob("*.txt"))
    talks[1]("undo", "redo")
    assert sorted(notes(load(each))[-1] for each in paths) == ["# Ann's", "# Ben's"]
    assert [load(each).kind.value for each in paths] == ["notes", "notes"]
    done = run("stats")
    assert done.stdout == ""


def test_a_damaged_study_is_named_and_kept(path, state):
    visit(path, "note mine")
    (study,) = state.rglob("*.txt")
    study.write_text("9 9 X # mine")
    talk = Talk(saves=True)
    said = talk(f"load {path}")
    assert study.name in said
    said = talk("note again")
    assert said
    assert study.read_text() == "9 9 X # mine"


def test_a_game_that_is_opened_again_keeps_its_score():
    talk = Talk("tictactoe", saves=True, seconds=0.001)
    talk(*"14253", "new", "games", "open", "leave", "undo", "redo", "undo", "9", "6")
    assert score(talk) == "Player X 1, Player 0 0"
