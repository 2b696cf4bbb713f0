"""The state folder on a network disk, whose locks behave as flock(2) describes."""

import builtins
import errno
import os

import pytest

from occurses.record import Record
from occurses.saves import disk
from occurses.saves.autosave import AutoSave
from occurses.saves.copies import saved_games
from occurses.saves.files import Files
from tests.helpers import ORDER_WINS, played

fcntl = pytest.importorskip("fcntl")


def smb(monkeypatch, barring):
    """A lock of a kind in `barring` makes reading by another descriptor fail. So does a clash."""
    flock, real_open, locks = fcntl.flock, open, {}

    def lock(file, operation):
        try:
            flock(file, operation)
        except BlockingIOError:
            raise PermissionError(errno.EACCES, "Permission denied") from None
        kind = operation & ~fcntl.LOCK_NB
        if kind == fcntl.LOCK_UN or locks.get(file) != fcntl.LOCK_EX:  # a second one only adds
            locks[file] = kind

    def guarded_open(path, mode="r", *rest, **more):
        for file, kind in locks.items():
            if not file.closed and file.name == path and mode == "rb" and kind in barring:
                raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, mode, *rest, **more)

    monkeypatch.setattr(fcntl, "flock", lock)
    monkeypatch.setattr(builtins, "open", guarded_open)


def nfs(monkeypatch):
    flock = fcntl.flock

    def lock(file, operation):
        if operation & fcntl.LOCK_EX and not file.writable():
            raise OSError(errno.EBADF, "Bad file descriptor")
        flock(file, operation)

    monkeypatch.setattr(fcntl, "flock", lock)


@pytest.fixture
def keeper():
    yield (keeper := AutoSave(Files()))
    keeper.release()


def test_on_smb_a_game_keeps_to_one_file(monkeypatch, keeper, state):
    smb(monkeypatch, barring=(fcntl.LOCK_EX, fcntl.LOCK_SH))
    record = Record(played([]))
    for move in ORDER_WINS[:3]:
        record.game.play(move)
        keeper.save(record)
    assert os.listdir(state) == [os.path.basename(keeper.path_of(record))]


def test_on_smb_an_open_game_can_be_listed(monkeypatch, keeper):
    smb(monkeypatch, barring=(fcntl.LOCK_EX,))
    keeper.save(Record(played(["1 1 X"])))
    assert saved_games()[0].read().game.moves == ["1 1 X"]


@pytest.mark.parametrize("mount", [nfs, lambda patch: smb(patch, ())], ids=["nfs", "smb"])
def test_an_open_game_cannot_be_claimed_twice(mount, monkeypatch, keeper):
    mount(monkeypatch)
    keeper.save(record := Record(played(["1 1 X"])))
    assert disk.lock_file(keeper.path_of(record)) is None
    keeper.release()
    disk.lock_file(keeper.path_of(record)).close()
