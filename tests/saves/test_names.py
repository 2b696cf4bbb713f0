"""A file's name as people type it, and as terminals do when the file is dragged in."""

import os
import sys

import pytest

from occurses.saves.files import Files
from tests.tui.screen import Screen

NAME = "Ann's game (2).txt"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such escapes")


@posix_only
@pytest.mark.parametrize("marks", ["\x1b[200~{}\x1b[201~", "{}"])
@pytest.mark.parametrize(
    "dragged",
    [
        r"Ann\'s\ game\ \(2\).txt ",
        r"'Ann'\''s game (2).txt' ",
        "'Ann'\"'\"'s game (2).txt'",
        f'"{NAME}"',
        f"'{NAME}'",
        NAME,
    ],
)
def test_a_dragged_file_opens(dragged, marks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / NAME).write_text("1 1 X\n")
    screen = Screen().press(":load ")
    screen.app.feed(marks.format(dragged))
    screen.press("enter")
    assert screen.moves == ["1 1 X"]
    assert f"Loaded {NAME}." in screen.message


@pytest.mark.parametrize("name", ["Ann's and Ben's.txt", 'the "big" one', r"C:\games\a.txt"])
def test_a_name_that_no_terminal_has_escaped_stays_as_typed(name):
    assert Files.typed(name) == name


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("path", [r"\\server\games\a.txt", r"C:\Users\Ann\.local\(2).txt"])
def test_on_windows_a_path_keeps_its_backslashes(path, quote, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        found = Files.typed(f"{quote}{path}{quote}")
    assert found == path
