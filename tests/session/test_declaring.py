"""How commands are declared and inherited, and which keys they may have."""

import pytest

from occurses.cli.features import FullSession
from occurses.session.commands import COMMON_KEYS, SCREEN_KEYS, Command, CommandOwner
from occurses.session.events import Said
from occurses.session.home import Home
from tests.helpers import Talk
from tests.tui.screen import Screen


def subclass(base, command):
    """Declare one command in a new subclass."""
    return type("Added", (base,), {"_added": command(lambda owner: [])})


def test_a_subclass_has_its_own_commands_and_then_those_of_its_base():
    added = subclass(Home, Command("wave", "greet"))
    assert (added.commands[0].name, added.commands[1:]) == ("wave", Home.commands)


def test_an_inherited_command_runs_the_method_of_the_subclass(monkeypatch):
    class Forgetful(Home):
        def _undo(self):
            return [Said("What move?")]

    monkeypatch.setattr("occurses.session.core.Home", Forgetful)
    said = Talk()("undo")
    assert said == "What move?"


@pytest.mark.parametrize("key", ["x", "o", "m", "5", ":", "j", "up", "enter"])
def test_a_key_of_the_screen_is_refused(key):
    with pytest.raises(ValueError, match="the screen uses it"):
        subclass(Home, Command("wave", "greet", keys=f"+ {key}", when=lambda home: True))


@pytest.mark.parametrize(("key", "owner"), [("u", "undo"), ("q", "quit"), ("h", "hint")])
def test_a_key_of_another_command_is_refused(key, owner):
    with pytest.raises(ValueError, match=f"{owner}.* both have the key {key}"):
        subclass(Home, Command("wave", "greet", keys=key))


def test_a_command_that_applies_only_at_times_may_borrow_a_key():
    added = subclass(Home, Command("wave", "greet", keys="u", when=lambda home: False))
    assert added.commands[0].key == "u"


def test_a_mode_without_a_board_may_have_the_arrows():
    boardless = type("Boardless", (CommandOwner,), {"has_board": False})
    added = subclass(boardless, Command("wave", "greet", keys="up"))
    assert added.commands[0].key == "up"


def test_the_common_keys_are_those_of_the_session():
    keys = {key for command in FullSession.commands for key in command.keys.split()}
    assert keys - {"escape", "y"} == COMMON_KEYS.keys()  # The first board alone has y.


def test_the_screen_uses_no_letter_that_a_command_could_still_take():
    screen = Screen(has_vi_keys=True)
    bound = {key for key in screen.session.keymap() if len(key) == 1} | {*"hkl"}
    for letter in set("abcdefghijklmnopqrstuvwxyz") - bound - SCREEN_KEYS:
        screen.press(letter)
        assert "is no key here" in screen.text, letter
