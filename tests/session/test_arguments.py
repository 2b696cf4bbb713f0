"""What follows a command's name is its argument, however much it looks like a game."""

import pytest

from occurses.session.commands import Call, Syntax, parse_line
from tests.crossing import COMMANDS
from tests.helpers import Talk, load

NAMES = sorted({name for command in COMMANDS if " " in command.usage for name in command.names})
FILES = ["6x6.txt", "3x3-1.txt", "2 2 x", "1 1 X, 2 2 O", "22x33o", "xox", "x..", "[1 1 x]", "5"]
TEXTS = [*FILES, "X../.O./...", "run:python3 oc2.py", "1. 2 2 X 2. 3 3 O", "p1 resigns"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("colon", "syntax"), [(":", Syntax.TYPED), ("", Syntax.WORDS)])
def test_a_name_is_found_before_a_position(name, colon, syntax):
    calls = [parse_line(f"{colon}{name.upper()} {text}", syntax) for text in TEXTS]
    assert calls == [Call(name, text) for text in TEXTS]


@pytest.mark.parametrize("syntax", [Syntax.TYPED, Syntax.WORDS])
@pytest.mark.parametrize("text", ["xox/.../...", "OX./.../... p1", "x 1 1, o 2 2"])
def test_a_position_may_start_with_its_marks(syntax, text):
    call = parse_line(f":{text}", syntax)
    assert call == Call("position", text)


@pytest.mark.parametrize("command", ["save", "overwrite"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_may_be_named_like_a_game(command, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    talk = Talk()
    talk("4 4 O", f"{command} {name}", "new", f"load {name}")
    assert load(tmp_path / name).game.moves == ["4 4 O"]
    assert talk.game.moves == ["4 4 O"]


@pytest.mark.parametrize("text", TEXTS)
def test_a_note_may_read_like_a_game(text):
    talk = Talk()
    talk("4 4 O", f"note {text}")
    assert talk.game.node.comments == [("beside", f"# {text}")]


def test_people_may_be_named_like_moves():
    talk = Talk()
    talk("names 1 1 X,2 2 O")
    assert [player.name for player in talk.record.players] == ["1 1 X", "2 2 O"]


@pytest.mark.parametrize("command", ["opponent", "players"])
def test_a_program_is_refused_as_a_player(command):
    said = Talk()(f"{command} run:python3 oc2.py")
    assert "only an argument such as --p2 starts a program" in said
