import errno
import os

import pytest

from occurses.record import Record
from occurses.rules import Refusal
from occurses.saves import autosave, files
from occurses.saves.autosave import AutoSave
from tests.helpers import ORDER_WINS, played


def record_of(*moves):
    return Record(played(moves))


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path, record = str(tmp_path / "game"), record_of("1 1 X")
    files.save(path, record)
    record.game.play("2 2 X")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        files.save(path, record)
    assert files.load(path).game.moves == ["1 1 X"] and os.listdir(tmp_path) == ["game"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_a_link_and_its_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    files.save(str(link), record_of("1 1 X"))
    assert link.is_symlink() and "1 1 X" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


def test_another_game_moves_the_first_aside(tmp_path):
    path, first = str(tmp_path / "game"), record_of("1 1 X")
    save_file = files.SaveFile(path, first)
    assert save_file.keep(first) is None and save_file.keep(record_of()) is None
    assert "game.1" in save_file.keep(record_of("2 2 O"))
    assert [files.load(path + end).game.moves for end in ("", ".1")] == [["2 2 O"], ["1 1 X"]]


def test_a_file_over_1_mb_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"1 1 X\n" + b"\n" * 1_000_000)
    with pytest.raises(Refusal, match="over 1 MB"):
        files.load(str(tmp_path / "big"))


def test_two_open_games_and_an_empty_start_keep_apart(state):
    for record in (record_of("1 1 X"), record_of("2 2 O"), record_of()):
        AutoSave(writes=True).keep(record)
    assert sorted(files.load(str(path)).game.moves for path in state.iterdir()) == [
        ["1 1 X"],
        ["2 2 O"],
    ]


def test_resuming_a_game_that_is_still_open_forks_it(state):
    first, second, record = AutoSave(writes=True), AutoSave(writes=True), record_of("1 1 X")
    first.keep(record)
    resumed = second.resume()
    for keeper, each, move in ((first, record, "2 2 X"), (second, resumed, "3 3 O")):
        each.game.play(move)
        keeper.keep(each)
    assert sorted(files.load(str(path)).game.moves[1] for path in state.iterdir()) == [
        "2 2 X",
        "3 3 O",
    ]


def test_a_finished_game_is_kept_but_not_resumed_until_undone(state, monkeypatch):
    monkeypatch.setattr(autosave, "FINISHED_GAMES_KEPT", 2)
    keeper = AutoSave(writes=True)
    for _ in range(3):
        keeper.keep(record := record_of(*ORDER_WINS))
    assert len(list((state / "finished").iterdir())) == 2
    with pytest.raises(Refusal, match="no unfinished game"):
        AutoSave(writes=False).resume()
    record.game.undo()
    keeper.keep(record)
    assert AutoSave(writes=False).resume().game.moves == ORDER_WINS[:-1]


def test_a_damaged_save_does_not_hide_a_good_one(state):
    AutoSave(writes=True).keep(record_of("1 1 X"))
    (state / "zz.txt").write_text("rubbish")
    assert AutoSave(writes=False).resume().game.moves == ["1 1 X"]
