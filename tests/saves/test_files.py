import errno
import os

import pytest

from occurses.game import Game
from occurses.record import Record
from occurses.rules import Refusal
from occurses.saves import disk
from occurses.saves.copies import delete_game, saved_games
from occurses.saves.files import Files, SaveFile
from occurses.saves.limits import MAX_BYTES
from occurses.saves.saver import Saver
from occurses.saves.writer import dump
from tests.helpers import ORDER_WINS, load, only_save, played


def record_of(*moves):
    return Record(played(moves))


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path, record = str(tmp_path / "game"), record_of("1 1 X")
    Files().save(path, record)
    record.game.play("2 2 X")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        Files().save(path, record)
    assert load(path).game.moves == ["1 1 X"]
    assert os.listdir(tmp_path) == ["game"]


def test_the_whole_game_is_on_the_disk_before_it_takes_the_name(tmp_path, monkeypatch):
    path, record, synced = tmp_path / "game", record_of("1 1 X"), []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, path.exists()))
    )
    Files().save(str(path), record)
    assert synced == [(len(dump(record)), False)]


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_a_link_and_its_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    Files().save(str(link), record_of("1 1 X"))
    assert link.is_symlink()
    assert "1 1 X" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


def test_another_game_moves_the_first_aside(tmp_path):
    path, first = str(tmp_path / "game"), record_of("1 1 X")
    save_file = SaveFile(Files(), path, first)
    news = save_file.save(first)
    assert news is None
    news = save_file.save(record_of())
    assert news is None
    news = save_file.save(record_of("2 2 O"))
    assert "game.1" in news
    assert [load(path + end).game.moves for end in ("", ".1")] == [["2 2 O"], ["1 1 X"]]


def test_a_file_over_1_mb_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"1 1 X\n" + b"\n" * 1_000_000)
    with pytest.raises(Refusal, match="over 1 MB"):
        load(str(tmp_path / "big"))


def test_a_file_that_is_held_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    Files().save(path := str(tmp_path / "game"), record_of("1 1 X"))
    assert load(path).game.moves == ["1 1 X"]
    assert os.listdir(tmp_path) == ["game"]


def test_a_dead_writers_draft_is_swept_and_a_live_ones_is_not(tmp_path):
    names = [".occurses-0123abcd.tmp", ".occurses-4567abcd.tmp", ".occurses-notes.tmp"]
    for name in names:
        (tmp_path / name).touch()
    with disk.lock_file(str(tmp_path / names[1])):
        Files().save(str(tmp_path / "game"), record_of("1 1 X"))
    assert sorted(os.listdir(tmp_path)) == [*names[1:], "game"]


@pytest.mark.parametrize("name", ["newdir/", "newdir/.", "a\0b"])
def test_a_name_that_no_file_can_have_makes_none(name, tmp_path):
    with pytest.raises(Refusal, match=r"folder|NUL"):
        SaveFile(Files(), f"{tmp_path}/{name}", record_of("1 1 X"))
    assert not os.listdir(tmp_path)


def test_a_file_of_comments_alone_is_not_free(tmp_path):
    (tmp_path / "notes").write_bytes(dump(record_of()) + b"# my plan\n")
    assert not Files().is_free(str(tmp_path / "notes"), record_of("1 1 X"))


@pytest.fixture
def copy():
    """Makes the automatic saving of one more copy of the program."""
    made = []
    yield lambda: made.append(Saver(automatic=True)) or made[-1]
    for each in made:
        each.close()


def saved():
    return sorted(each.read().game.moves for each in saved_games())


def test_two_open_games_and_an_empty_start_keep_apart(copy):
    for record in (record_of("1 1 X"), record_of("2 2 O"), record_of()):
        copy().save(record)
    assert saved() == [["1 1 X"], ["2 2 O"]]


@pytest.mark.skipif(os.name == "nt", reason="needs permissions")
def test_the_state_folder_is_private(copy, state):
    copy().save(record_of(*ORDER_WINS))
    assert {each.stat().st_mode & 0o777 for each in (state.parent, state, state / "finished")} == {
        0o700
    }


@pytest.mark.parametrize("undoing", [0, 1])
def test_two_copies_of_one_game_cannot_lose_each_others_moves(copy, undoing):
    keepers, records = [copy(), copy()], [record_of("1 1 X", "2 2 O")]
    keepers[0].save(records[0])
    records.append(keepers[1].resume())
    keepers[1].save(records[1])
    records[undoing].game.undo()
    records[undoing].game.advance("3 3 O")
    keepers[undoing].save(records[undoing])
    records[1 - undoing].game.advance("4 4 X")
    keepers[1 - undoing].save(records[1 - undoing])
    assert saved() == [["1 1 X", "2 2 O", "4 4 X"], ["1 1 X", "3 3 O"]]
    with pytest.raises(Refusal, match="that game is open"):
        delete_game(saved_games()[0].path)


def test_a_resumed_game_goes_on_in_one_file(copy, state):
    (first := copy()).save(earlier := record_of("1 1 X"))
    first.close()
    (second := copy()).save(record := second.resume())
    record.game.play("2 2 O")
    second.save(record)
    assert saved() == [["1 1 X", "2 2 O"]]
    assert load(only_save(state)).id == earlier.id


def test_a_save_that_somebody_edited_meanwhile_is_left_alone(copy):
    (keeper := copy()).save(record := record_of("1 1 X"))
    with open(keeper.path_of(record), "a") as file:
        file.write("5 5 X\n")
    record.game.play("2 2 O")
    keeper.save(record)
    assert saved() == [["1 1 X", "2 2 O"], ["1 1 X", "5 5 X"]]


def test_a_finished_game_is_kept_but_not_resumed_until_a_different_move(copy):
    (keeper := copy()).save(record := record_of(*ORDER_WINS))
    with pytest.raises(Refusal, match="no unfinished game"):
        keeper.resume()
    assert saved() == [ORDER_WINS]
    record.game.undo()
    record.game.advance("3 3 O")
    keeper.save(record)
    record = copy().resume()
    assert saved() == [record.game.moves] == [[*ORDER_WINS[:-1], "3 3 O"]]


def test_a_damaged_save_is_named_and_does_not_hide_a_good_one(copy, state):
    (keeper := copy()).save(record := record_of("1 1 X"))
    os.utime(keeper.path_of(record), (1, 1))
    (state / "newer.txt").write_text("# format: 9")
    record = copy().resume()
    (warning,) = record.notices
    assert record.game.moves == ["1 1 X"]
    assert "newer.txt" in warning
    assert "newer occ" in warning


def test_a_game_that_outgrows_the_file_of_save_leaves_that_file_in_place(tmp_path):
    path, record = tmp_path / "g.txt", Record(Game())
    file = SaveFile(Files(), str(path), record)
    record.play("1 2 X")
    file.save(record)
    record.game.node.set_note("x" * MAX_BYTES)
    with pytest.raises(Refusal):
        file.save(record)
    assert list(tmp_path.glob("g.txt*")) == [path]
