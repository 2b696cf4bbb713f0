"""The study board, in words."""

import os
import re

import pytest

from tests.helpers import Talk, lines, load, run, tree

GAME = "5219743"  # the second move loses


def studying(**settings):
    talk = Talk("tictactoe", seconds=99, **settings)
    talk.review = talk(*GAME, "review")
    return talk


def graph(talk):
    return [
        "".join(text for text, *_ in row) for row in zip(*talk.scene.chart.columns, strict=True)
    ]


def test_a_review_names_the_mistake_and_leads_to_it():
    talk = studying()
    assert "2: square 2: ?? Player 0 gives away the draw" in talk.review
    assert "Player 0 gave away the draw at move 2. 1: square 5" in talk.review
    assert "better is" in talk("turning") and talk.game.moves == ["1 1 X"]
    assert "Player X wins in 3. The line: " in talk("next")
    assert talk("back", "back", "back") and talk.game.moves == []


def test_a_tried_move_is_a_side_line_and_the_game_stays(tmp_path):
    talk = studying()
    moves = talk.record.game.moves
    assert "A draw with best play" in talk("turning", "1")
    assert "??" in talk("9", "2") and talk.record.game.moves == moves
    talk(f"save {tmp_path / 'game'}")
    saved = load(tmp_path / "game").game
    assert saved.moves == moves and ("1 1 X", "0 0 0", "2 2 X", "1 0 0") in tree(saved.root)
    assert talk("main", "moves") == "1 1 X." and talk("next", "moves") == "1 1 X, 1 0 0."
    assert talk("branch", "next", "moves") == "1 1 X, 0 0 0, 2 2 X."
    talk("leave")
    assert talk.game.moves == moves


def test_a_side_line_is_deleted_after_a_question():
    talk = studying()
    talk("turning", "1", "9", "back", "3", "7")
    assert "from square 3 on?" in talk("delete") and talk("yes", "moves") == "1 1 X, 0 0 0."
    assert len(tree(talk.game.root)) == len(GAME) + 2
    assert "INVALID" in talk("delete", "moves", "yes")
    talk("delete", "yes")
    assert len(tree(talk.game.root)) == len(GAME) and "INVALID" in talk("delete")


def test_the_panels_tell_a_side_line_from_the_game():
    talk = studying()
    assert talk("turning") and talk.scene.notes[0] == "Move 1 of 7"
    assert "1 other move tried here." in talk("1") and talk.scene.notes[0] == "In a side line"
    assert talk.scene.moves == [("  1. 5", "plain", ":go 1"), ("►   2. 1 +", "accent", ":go 2")]
    assert graph(talk) == ["= = = ", "= = = ", "    ▲ "]


def test_redo_never_replays_a_deleted_side_line():
    talk = Talk("tictactoe")
    talk(*"519", "undo", "undo", "review", "next", "delete", "yes", "leave")
    assert "nothing to redo" in talk("redo") and tree(talk.game.root) == {("1 1 X",)}


def test_a_side_line_becomes_the_game():
    talk = studying()
    old = tuple(talk.game.moves)
    talk("turning", "1", "9", "back", "promote", "leave")
    assert talk.game.moves == ["1 1 X", "0 0 0", "2 2 X"] and old in tree(talk.game.root)


def test_after_promote_the_mistakes_are_those_of_the_new_line():
    talk = studying()
    talk("turning", "1", "promote")
    assert "Turned" not in str(talk.scene.notes) and "no move is proven" in talk("turning")
    talk("9", "2", "promote")
    assert "Turned at move 4" in talk.scene.notes and talk("turning", "moves").endswith("2 2 X.")


def test_promote_asks_before_it_takes_a_resignation_back():
    talk = Talk("tictactoe")
    assert "take the resignation back?" in talk("5", "resign", "review", "1", "promote")
    assert talk("no", "leave") and talk.game.outcome and talk.game.moves == ["1 1 X"]
    talk("review", "next", "promote", "yes", "leave")
    assert not talk.game.outcome and talk.game.moves == ["1 1 X", "0 0 0"]


@pytest.mark.parametrize("moves", ["52", GAME])
def test_the_side_lines_of_a_file_go_to_one_save_which_is_named(moves, tmp_path, state):
    (path := tmp_path / "game").write_text(text := f"# game: tictactoe\n{lines(moves)}")
    start = ["back"] * (len(moves) - 1)
    assert run("review", path, "--commands").stderr == "" and not list(state.rglob("*.txt"))
    for opening, first, square in (
        (["review", path], [], "1"),
        (["review", path], [], "3"),
        (["--load", path], ["review"], "4"),
    ):
        done = run(*opening, "--commands", stdin=lines([*first, *start, square]))
        (saved,) = state.rglob("*.txt")
        assert done.stderr.strip() == f"The game and its side lines are saved in {saved.resolve()}"
        assert (str(saved.resolve()) in done.stdout) == (square != "1")
    replies = [node.text for node in load(saved).game.line[1].children]
    assert sorted(replies) == ["0 0 0", "0 1 0", "1 0 0", "2 0 0"] and path.read_text() == text


def test_a_save_of_another_game_is_no_twin_and_a_twin_keeps_its_comments(tmp_path, state):
    state.mkdir(parents=True)
    head = "# game: tictactoe\n"
    others = [
        f"{head}# p2: easy\n1 1 X\n",
        f"{head}1 1 X\n0 0 0\n",
        f"{head}# rule: misere\n1 1 X\n",
    ]
    for age, text in enumerate([f"# Ours\n{head}1 1 X # bold\n", *others]):
        (state / f"{age}.txt").write_text(text)
        os.utime(state / f"{age}.txt", (age, age))
    (path := tmp_path / "game").write_text(f"{head}5 # safe\n")
    run("review", path, "--commands", stdin="9\n")
    twin, *rest = (each.read_text() for each in sorted(state.glob("*.txt")))
    assert rest == others and twin.startswith("# Ours\n")
    assert twin.endswith("1 1 X # safe\n# bold\n[\n  2 2 0\n]\n")


def test_best_plays_the_line_out():
    talk = studying()
    line = re.search(r"The line: ([^.]*)", talk("turning", "next"))[1].split(", ")
    assert "Player X wins in 2" in talk("best") and "Player X wins in 2" in talk("best")
    talk(*["best"] * (len(line) - 2))
    assert [
        str(node.move.square + 1) for node in talk.game.line[3:]
    ] == line and talk.game.outcome.result == "p1"


def test_playing_on_takes_the_side_to_move_and_abandons_no_match():
    talk = studying(match=True)
    match = talk.record
    assert "You play on against easy" in talk("turning", "continue easy")
    talk("1")
    assert len(talk.game.moves) == 3 and talk.record.players[1].is_here
    talk("leave", "new")
    assert talk.record is match and match.first_round.moves[-1] == "2 0 X"


def test_a_review_of_a_match_covers_both_rounds():
    talk = Talk("tictactoe", match=True, seconds=99)
    said = talk("names Ann,Ben", *GAME, "new", *"14253", "review")
    assert said.count("gives away") == 2
    assert talk("turning", "moves") == "0 0 X." and talk("turning", "moves") == "1 1 X."
    assert "Ben took" in talk("next") and "INVALID" in talk("9", "promote")
    assert talk("main", *["next"] * 6, "moves") == "No moves yet."
    assert talk("back") and len(talk.game.moves) == len(GAME)


def test_more_time_in_a_study_proves_more():
    talk = Talk("mnk", None, (4, 4, 4), seconds=1e-9)
    assert "1: 1 1 X: unproven" in talk("1 1 X", "review")
    talk("time 99")
    assert "A draw with best play" in talk.scene.notes


def test_a_side_line_from_the_end_of_a_game_can_be_found_again():
    talk = Talk("tictactoe", seconds=99)
    talk("5", "review", "1", "leave", "review")
    assert talk("next", "moves") == "1 1 X, 0 0 0." and talk.record.game.moves == ["1 1 X"]
