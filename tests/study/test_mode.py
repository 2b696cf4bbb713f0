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
    assert "square 9" not in talk.review
    said = talk("report")
    assert "4: square 9: Player X is winning" in said
    said = talk("turning")
    assert "better is" in said
    assert talk.game.moves == ["1 1 X"]
    said = talk("next")
    assert "Player X wins in 3 moves." in said
    talk("back", "back", "back")
    assert talk.game.moves == []


def test_a_tried_move_is_a_side_line_and_the_game_stays(tmp_path):
    talk = studying()
    moves = talk.record.game.moves
    said = talk("turning", "1")
    assert "A draw with best play" in said
    said = talk("9", "2")
    assert "??" in said
    assert talk.record.game.moves == moves
    talk(f"save {tmp_path / 'game'}")
    saved = load(tmp_path / "game").game
    assert saved.moves == moves
    assert ("1 1 X", "0 0 0", "2 2 X", "1 0 0") in tree(saved.root)
    said = talk("main", "moves")
    assert said == "1 1 X."
    said = talk("next", "moves")
    assert said == "1 1 X, 1 0 0."
    said = talk("branch", "next", "moves")
    assert said == "1 1 X, 0 0 0, 2 2 X."
    talk("leave")
    assert talk.game.moves == moves


def test_a_side_line_is_deleted_after_a_question():
    talk = studying()
    talk("turning", "1", "9", "back", "3", "7")
    said = talk("delete")
    assert "from square 3 on?" in said
    said = talk("yes", "moves")
    assert said == "1 1 X, 0 0 0."
    assert len(tree(talk.game.root)) == len(GAME) + 2
    said = talk("delete", "moves", "yes")
    assert "INVALID" in said
    talk("delete", "yes")
    assert len(tree(talk.game.root)) == len(GAME)
    said = talk("delete")
    assert "INVALID" in said


def test_the_panels_tell_a_side_line_from_the_game():
    talk = studying()
    talk("turning")
    assert talk.scene.notes[0] == "Before move 2"
    said = talk("1")
    assert "1 other move tried here." in said
    assert talk.scene.notes[0] == "In a side line"
    rows = ["".join(text for text, *_ in row) for row in talk.scene.moves]
    assert rows == ["  1. 5", "►   2. 1 +"]
    assert graph(talk) == ["= = = ", "= = = ", "    ▲ "]


def test_redo_never_replays_a_deleted_side_line():
    talk = Talk("tictactoe")
    talk(*"519", "undo", "undo", "review", "next", "delete", "yes", "leave")
    said = talk("redo")
    assert "nothing to redo" in said
    assert tree(talk.game.root) == {("1 1 X",)}


def test_a_side_line_becomes_the_game():
    talk = studying()
    old = tuple(talk.game.moves)
    talk("turning", "1", "9", "back", "promote", "yes", "leave")
    assert talk.game.moves == ["1 1 X", "0 0 0", "2 2 X"]
    assert old in tree(talk.game.root)


def test_after_promote_the_mistakes_are_those_of_the_new_line():
    talk = studying()
    talk("turning", "1", "promote", "yes")
    assert "Turned" not in str(talk.scene.notes)
    said = talk("turning")
    assert "no move is proven" in said
    talk("9", "2", "promote")
    assert "Turned at move 4" in talk.scene.notes
    said = talk("turning", "moves")
    assert said.endswith("2 2 X.")


def test_promote_asks_before_it_takes_a_resignation_back():
    talk = Talk("tictactoe")
    said = talk("5", "resign", "review", "1", "promote")
    assert "The game will be unfinished" in said
    talk("no", "leave")
    assert talk.game.outcome
    assert talk.game.moves == ["1 1 X"]
    talk("review", "next", "promote", "yes", "leave")
    assert not talk.game.outcome
    assert talk.game.moves == ["1 1 X", "0 0 0"]


def test_best_plays_the_line_out():
    talk = studying()
    line = re.findall(r"square (\d)", talk("turning", "next", "hint", "why"))
    said = talk("best")
    assert "Player X wins in 2" in said
    said = talk("best")
    assert "Player X wins in 2" in said
    talk("best", "best", "best")
    assert [str(node.move.square + 1) for node in talk.game.line[3:6]] == line
    assert talk.game.outcome.result == "p1"


def test_playing_on_takes_the_side_to_move_and_abandons_no_match():
    talk = studying(match=True)
    match = talk.record
    said = talk("turning", "continue easy")
    assert "You play on against easy" in said
    talk("1")
    assert len(talk.game.moves) == 3
    assert talk.record.players[1].is_here
    talk("leave", "new")
    assert talk.record is match
    assert match.played[0].moves[-1] == "2 0 X"


def test_a_review_of_a_match_covers_both_rounds():
    talk = Talk("tictactoe", match=True, seconds=99)
    said = talk("names Ann,Ben", *GAME, "new", *"14253", "review")
    assert "Round 2. Player X is Ben, and Player 0 is Ann. Player 0 gave away" in said
    said = talk("turning", "moves")
    assert said == "0 0 X."
    said = talk("turning", "moves")
    assert said == "1 1 X."
    said = talk("next")
    assert "Square 2 (??)" in said
    said = talk("9", "promote")
    assert "INVALID" in said
    said = talk("main", *["next"] * 6, "moves")
    assert said == "No moves yet."
    talk("back")
    assert len(talk.game.moves) == len(GAME)


def test_more_time_in_a_study_proves_more():
    talk = Talk("mnk", None, (4, 4, 4), seconds=1e-9)
    said = talk("1 1 X", "review", "report")
    assert "1: 1 1 X: unproven" in said
    talk("time 99")
    assert "A draw with best play" in talk.scene.notes


def test_a_side_line_from_the_end_of_a_game_can_be_found_again():
    talk = Talk("tictactoe", seconds=99)
    talk("5", "review", "1", "leave", "review")
    said = talk("next", "moves")
    assert said == "1 1 X, 0 0 0."
    assert talk.record.game.moves == ["1 1 X"]


def test_the_list_of_moves_has_the_colours_of_the_games_list():
    def colours(screen):
        spans = screen.app.frame().spans
        return [(span.text, span.style) for span in spans if span.x > 60 and 1 <= span.y <= 4]

    screen = Screen(seconds=0.001).type("1 1 X", "2 2 O")
    in_game = {each for each in colours(screen) if each[0].strip()}
    screen.press("v")
    assert {("X", "cross"), ("O", "nought")} < in_game <= set(colours(screen))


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
