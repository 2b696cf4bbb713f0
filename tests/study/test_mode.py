"""The study board, in words."""

import re
from pathlib import Path

from occurses.saves import autosave
from occurses.saves.writer import dump
from tests.helpers import Talk, load, tree
from tests.tui.screen import Screen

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
    assert talk.review.startswith("Player 0 gave away the draw at move 2. Move 2: square 2")
    assert "square 9" not in talk.review and "4: square 9: Player X is winning" in talk("report")
    assert "better is" in talk("turning") and talk.game.moves == ["1 1 X"]
    assert "Player X wins in 3 moves." in talk("next")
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
    assert talk("turning") and talk.scene.notes[0] == "Before move 2"
    assert "1 other move tried here." in talk("1") and talk.scene.notes[0] == "In a side line"
    rows = ["".join(text for text, *_ in row) for row in talk.scene.moves]
    assert rows == ["  1. 5", "►   2. 1 +"]
    assert graph(talk) == ["= = = ", "= = = ", "    ▲ "]


def test_redo_never_replays_a_deleted_side_line():
    talk = Talk("tictactoe")
    talk(*"519", "undo", "undo", "review", "next", "delete", "yes", "leave")
    assert "nothing to redo" in talk("redo") and tree(talk.game.root) == {("1 1 X",)}


def test_a_side_line_becomes_the_game():
    talk = studying()
    old = tuple(talk.game.moves)
    talk("turning", "1", "9", "back", "promote", "yes", "leave")
    assert talk.game.moves == ["1 1 X", "0 0 0", "2 2 X"] and old in tree(talk.game.root)


def test_after_promote_the_mistakes_are_those_of_the_new_line():
    talk = studying()
    talk("turning", "1", "promote", "yes")
    assert "Turned" not in str(talk.scene.notes) and "no move is proven" in talk("turning")
    talk("9", "2", "promote")
    assert "Turned at move 4" in talk.scene.notes and talk("turning", "moves").endswith("2 2 X.")


def test_promote_asks_before_it_takes_a_resignation_back():
    talk = Talk("tictactoe")
    assert "The game will be unfinished" in talk("5", "resign", "review", "1", "promote")
    assert talk("no", "leave") and talk.game.outcome and talk.game.moves == ["1 1 X"]
    talk("review", "next", "promote", "yes", "leave")
    assert not talk.game.outcome and talk.game.moves == ["1 1 X", "0 0 0"]


def test_best_plays_the_line_out():
    talk = studying()
    line = re.findall(r"square (\d)", talk("turning", "next", "hint", "why"))
    assert "Player X wins in 2" in talk("best") and "Player X wins in 2" in talk("best")
    talk("best", "best", "best")
    assert [str(node.move.square + 1) for node in talk.game.line[3:6]] == line
    assert talk.game.outcome.result == "p1"


def test_playing_on_takes_the_side_to_move_and_abandons_no_match():
    talk = studying(match=True)
    match = talk.record
    assert "You play on against easy" in talk("turning", "continue easy")
    talk("1")
    assert len(talk.game.moves) == 3 and talk.record.players[1].is_here
    talk("leave", "new")
    assert talk.record is match and match.played[0].moves[-1] == "2 0 X"


def test_a_review_of_a_match_covers_both_rounds():
    talk = Talk("tictactoe", match=True, seconds=99)
    said = talk("names Ann,Ben", *GAME, "new", *"14253", "review")
    assert "Round 2. Player X is Ben, and Player 0 is Ann. Player 0 gave away" in said
    assert talk("turning", "moves") == "0 0 X." and talk("turning", "moves") == "1 1 X."
    assert "Square 2 (??)" in talk("next") and "INVALID" in talk("9", "promote")
    assert talk("main", *["next"] * 6, "moves") == "No moves yet."
    assert talk("back") and len(talk.game.moves) == len(GAME)


def test_more_time_in_a_study_proves_more():
    talk = Talk("mnk", None, (4, 4, 4), seconds=1e-9)
    assert "1: 1 1 X: unproven" in talk("1 1 X", "review", "report")
    talk("time 99")
    assert "A draw with best play" in talk.scene.notes


def test_a_side_line_from_the_end_of_a_game_can_be_found_again():
    talk = Talk("tictactoe", seconds=99)
    talk("5", "review", "1", "leave", "review")
    assert talk("next", "moves") == "1 1 X, 0 0 0." and talk.record.game.moves == ["1 1 X"]


def test_the_list_of_moves_has_the_colours_of_the_games_list():
    def colours(screen):
        spans = screen.app.frame().spans
        return [(span.text, span.style) for span in spans if span.x > 60 and 1 <= span.y <= 4]

    screen = Screen(seconds=0.001).type("1 1 X", "2 2 O")
    in_game = {each for each in colours(screen) if each[0].strip()}
    assert {("X", "cross"), ("O", "nought")} < in_game <= set(colours(screen.press("v")))


def test_a_step_does_not_write_the_game_out_and_a_change_does(state, monkeypatch):
    talk, dumps = studying(saves=True), []
    monkeypatch.setattr(autosave, "dump", lambda *given: dumps.append(given) or dump(*given))
    talk("back", "first", "next", "last", "turning")
    assert not dumps
    for lines in (["1"], ["best"], ["promote", "yes"], ["go 1", "9", "delete", "yes"]):
        talk(*lines)
        path = Path(talk.session.context.saver.path_of(talk.record))
        assert path.read_bytes() == dump(talk.record)


def test_the_story_of_a_faultless_round_points_to_the_other():
    talk = Talk("tictactoe", match=True, seconds=99)
    talk(*GAME, "new", "5", "review")
    assert talk.scene.caption.aloud().endswith("a mistake. 'turning' goes to the other round.")
