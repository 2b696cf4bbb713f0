"""Comments on moves: shown in study, set by `note`, and saved beside the move."""

import pytest

from tests.helpers import ORDER_WINS, Talk, lines, load, run
from tests.tui.screen import Screen


def test_a_note_is_saved_beside_its_move_and_taken_away(tmp_path):
    talk, path = Talk(seconds=0.001), tmp_path / "game"
    said = talk("note too soon")
    assert "none is on show" in said
    talk("1 1 X", "note The  Centre, 2 2 X # next", "2 2 O", f"save {path}")
    assert path.read_text().endswith("1 1 X # The Centre, 2 2 X # next\n2 2 O\n")
    said = talk("note")
    assert "has no note" in said
    said = talk("study", "back")
    assert said.endswith("Note: The Centre, 2 2 X # next")
    talk("note rule: exactly-five", f"save {path}")
    assert load(path).game.line[1].comments == [("beside", "# rule: exactly-five")]
    talk("note", f"save {path}")
    assert path.read_text().endswith("1 1 X\n2 2 O\n")
    said = talk("next", "back")
    assert "Note" not in said


def test_a_note_is_in_the_automatic_save_at_once(state):
    Talk(saves=True)("1 1 X", "note bold")
    (saved,) = state.rglob("*.txt")
    assert saved.read_text().endswith("1 1 X # bold\n")


def test_a_comment_on_its_own_line_goes_only_when_it_is_all_there_is():
    talk = Talk(seconds=0.001)
    talk("position 1 1 X # old\n# below", "study", "note new")
    assert talk.scene.comment == "new below"
    talk("note")
    assert talk.scene.comment == "below"
    talk("note")
    assert not talk.scene.comment


def test_a_note_on_a_file_that_was_only_opened_is_there_next_time(tmp_path):
    (path := tmp_path / "game").write_text(text := "# game: tictactoe\n5\n2\n")
    done = run("review", path, "--spoken", stdin="note too far\n")
    assert "in an automatic save, not in game" in done.stdout
    assert path.read_text() == text
    done = run("review", path, "--spoken")
    assert "Note: too far" in done.stdout


@pytest.mark.sampled(1)
@pytest.mark.parametrize("steps", [["go 3"], ["go 1", "1 0 X"], ["go 2", "5 5 O"]])
def test_a_note_in_round_one_comes_back_to_its_move(steps, tmp_path):
    """The first two are on the same square, with the same mark."""
    talk, path = Talk(match=True, seconds=0.001), tmp_path / "game"
    talk(*ORDER_WINS, "new", "2 2 X", "study", "first", "back", "go 1", "1 0 X", "main", *steps)
    talk("note here: yes", f"save {path}")
    node = (record := load(path)).played[0].root
    for move in talk.game.moves:
        node = next(child for child in node.children if child.text == move)
    assert node.comments == [("beside", "# here: yes")]
    assert not record.game.root.comments


def test_the_screen_shows_a_comment_as_text_and_marks_its_move():
    screen = Screen(seconds=0.001).paste(lines(["1 1 X # so \x07{undo} " + "long " * 99, "2 2 O"]))
    screen.press("v").settle()
    assert '1. 1 1 X "' in screen.text
    assert "Note" not in screen.text
    screen.press("u").settle()
    assert "{undo} long long" in screen.text
    assert "\x07" not in screen.text
    assert "Order played 1 1 X" in screen.text
    assert "…" in screen.message


@pytest.mark.parametrize(
    "comments",
    [
        ["# in round 1, at 0 0 X: old", "# in round 1, after 0 0 X: mine"],
        ["# In round\xa01,  after 0 0 x: mine"],
        ["# in round 1, at 0 0 X: old", "# in round 1, at 0 0 X: mine"],  # as 1.2.0 wrote them
    ],
)
def test_a_note_in_round_one_leaves_the_comments_on_lines_of_their_own(comments, tmp_path):
    header = ["# match: yes", f"# round one: {', '.join(ORDER_WINS)}"]
    (path := tmp_path / "game").write_text(lines([*header, *comments, "2 2 X"]), "utf-8")
    talk = Talk(seconds=0.001)
    talk(f"load {path}", "study", "first", "back", "go 1", "note new")
    assert talk.scene.comment == "new mine"


def test_a_comment_keeps_its_place_when_round_two_begins(tmp_path):
    talk, path = Talk(seconds=0.001), tmp_path / "game"
    talk("position # match: yes\n0 0 X\n# mine\np2 resigns", "new", f"save {path}")
    assert load(path).played[0].node.comments == [("below", "# mine")]


def test_a_note_that_looks_like_a_setting_opens_quietly_and_reads_as_typed(tmp_path):
    path = tmp_path / "game"
    run("--commands", "--save", path, stdin="1 1 X\nnote game: hard to say\n")
    done = run("review", path, "--spoken", "--time", 0.001)
    assert done.stderr == ""
    assert done.stdout.endswith("Note: game: hard to say\n")


@pytest.mark.parametrize(
    "way_there",
    [
        ["learn 3", "4 0 X"],
        ["learn 3", "4 0 X", "study", "back", "5 5 O"],
        ["game tictactoe", *"5219743", "study", "retry", "2"],
        ["game tictactoe", *"5219743", "study", "retry", "2", "study", "back", "back", "1"],
    ],
)
def test_what_is_not_saved_takes_no_note_and_no_promote(way_there):
    talk = Talk(seconds=0.05)
    talk(*way_there)
    moves = talk.record.game.moves
    said = talk("note hm")
    assert "takes no notes" in said
    assert not talk.game.node.comments
    said = talk("promote")
    assert ("stays as it was played" in said) == talk.session.mode.is_replay
    assert talk.record.game.moves == moves


@pytest.mark.parametrize("text", ["好棋" * 300, "good move " * 300, "x" * 900])
def test_a_long_note_shows_its_start_and_leaves_the_graph_in_sight(text):
    screen = Screen(seconds=0.001).paste(f"1 1 X\n2 2 O # {text}\n").press("v").settle()
    assert "▲" in screen.rows[17]
    assert screen.rows[-3].rstrip().endswith("…")
    assert screen.message.count(text[:4]) > 3
