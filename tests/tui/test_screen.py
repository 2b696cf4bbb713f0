import string

import pytest

from occurses.rules.notation import format_move
from occurses.tui.keys import Click
from tests.helpers import CHAOS_WINS, ORDER_WINS, SPECS, random_game, spec_id
from tests.tui.screen import Screen


def walk_to(screen, square):
    grid = screen.session.game.rules.grid
    (x, y), (to_x, to_y) = grid.point(screen.view.cursor), grid.point(square)
    screen.press(*["right"] * (to_x - x), *["left"] * (x - to_x))
    return screen.press(*["down"] * (to_y - y), *["up"] * (y - to_y))


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_keys_and_typed_lines_give_the_same_game(spec):
    game, keyed = random_game(spec, 5, 60), Screen(*spec)
    moves = game.moves
    for ply in range(1, len(moves) + 1):
        game.go_to(ply)
        move = game.last_move
        if move.origin is not None:
            walk_to(keyed, move.origin).press(" ")
        only_mark = len(game.rules.marks(0)) == 1
        walk_to(keyed, move.square).press("enter" if only_mark else move.mark.lower())
        assert f"sent {format_move(game.rules, move)}" in keyed.text
    assert keyed.moves == Screen(*spec).type(*moves).moves == moves


def test_the_main_view_shows_everything_at_80x24():
    text = Screen().type(*CHAOS_WINS[:-1]).text
    assert all(f"{ply}. {move}" in text for ply, move in enumerate(CHAOS_WINS[:-1], 1))
    for part in ("▶ P2 Chaos", "make five X", "fill the board", "No five", "x o place", "q quit"):
        assert part in text


def test_a_refusal_says_why_and_costs_no_turn():
    screen = Screen().press("x", "o")
    assert "INVALID: 2 2 already holds X" in screen.text and "▶ P2 Chaos" in screen.text


def test_the_cursor_stops_at_the_edges_and_follows_a_click():
    screen = Screen().press(*["left", "up"] * 9, "x")
    y, x = next(place for place, square in screen.app.frame().targets.items() if square == 35)
    screen.app.handle([Click(y, x), "O", Click(0, 0)])
    assert screen.moves == ["0 0 X", "5 5 O"] and screen.view.cursor == 35


def test_every_square_of_crossing_runs_is_marked():
    screen = Screen().type(*[f"3 {y} X" for y in range(1, 5)], *[f"{x} 0 X" for x in "012453"])
    assert screen.text.count("*X*") == 10 and screen.text.count("(*X*)") == 1
    assert "[.]" in screen.text and "P1 WINS" in screen.text


def test_the_score_follows_undo_redo_and_new_games():
    screen = Screen().type(*ORDER_WINS)
    assert "Order 0  Chaos 0" in screen.press("u").text
    assert "Order 1  Chaos 0" in screen.press("r", "n").text
    assert "Order 1  Chaos 1" in screen.type(*CHAOS_WINS).text


@pytest.mark.parametrize("key", sorted(set(string.printable) - set("qQxXoOu")))
def test_no_stray_key_costs_the_game(key):
    screen = Screen().type("1 1 X", "2 2 O").press(key, key, "escape", "escape", "escape")
    assert screen.moves == ["1 1 X", "2 2 O"] and screen.session.running


def test_a_new_game_needs_a_yes():
    screen = Screen().press("x", "n")
    assert "Leave this game unfinished?" in screen.text
    assert screen.press("y").moves == []


def test_the_command_line_edits_and_recalls():
    screen = Screen().press("12 X", "home", "right", " ", "enter")
    screen.press("3", "up", "home", "delete", "4", "end", "backspace", "o", "enter")
    assert screen.moves == ["1 2 X", "4 2 O"]
    assert screen.press("5 5", "escape").view.editor.text == ""
    assert screen.press(":", "up", "up", "down").view.editor.text == "4 2 o"
    assert screen.press("erase-word").view.editor.text == "4 2 "


def test_a_morris_piece_shows_its_squares_and_can_be_put_back():
    screen = Screen("morris", "adjacent").type("1", "2", "3", "6", "8", "7")
    board = "".join(walk_to(screen, 0).press("enter").rows[:-3])
    assert "<X>" in board and board.count("+") == 2
    assert "<X>" not in screen.press("escape").text and len(screen.moves) == 6


def test_tictactoe_shows_its_key_and_its_boards():
    text = Screen("tictactoe").type("5", "7", "8").text
    assert "7 8 9" in text and "- - -   0 - -   0 X -" in text


def test_a_large_board_scrolls_to_the_last_move():
    screen = Screen("mnk", None, (19, 19, 5))
    screen.app.size = (12, 30)
    assert "{X}" in screen.type("18 18 X").text and "▲" in screen.text and "◀" in screen.text


def test_the_menu_changes_game_and_the_help_follows():
    screen = Screen().press("m", "down", "enter", "down", "down", "down", "enter", "?")
    assert "three in a row loses" in screen.text and "avoid three in a row" in screen.text
    assert ":save FILE" in screen.press(*["page-down"] * 9).text


def test_the_menu_explains_what_is_left_to_type():
    screen = Screen().press("m", "down", "enter", "up", "enter")
    assert "like 7,6,4" in screen.message
    assert "four in a row on 7x6" in screen.type("7,6,4").text


def test_a_reply_that_was_undone_is_dropped():
    screen = Screen(seats=("human", "easy")).press("x")
    stale = screen.app._follow_job()
    stale._thread.join()
    assert stale.effects
    screen.press("u", "o").settle()
    assert screen.moves[0] == "2 2 O" and len(screen.moves) == 2 and stale.effects


def test_undo_and_redo_go_to_the_persons_turn():
    screen = Screen(seats=("medium", "human")).settle().type("0 0 O").settle()
    moves = screen.moves
    assert screen.press("u").moves == moves[:1] == screen.press("u").settle().moves
    assert screen.press("r").moves == moves


def test_undo_pauses_two_computers():
    screen = Screen("tictactoe").type("5", "1", ":players easy easy").press("u").settle()
    assert screen.moves == ["1 1 X"] and "Paused" in screen.text
    assert screen.press("c").session.job


def test_proven_and_estimated_hints_look_different():
    screen = Screen(seconds=1e-9).type("2 2 X", "3 2 O", "3 3 X").press("h").settle()
    assert "Estimate only" in screen.message and "[?" in screen.text
    screen.type("1 1 X").press("h").settle()
    assert "Proven: Order wins in 2" in screen.message and "[!x!]" in screen.text


def test_every_square_can_be_rated():
    screen = Screen(seconds=99).press("p").settle().press("a").settle()
    board, empty = "".join(screen.rows[:-4]), screen.session.game.position.cells.count(".")
    assert board.count("+.-") + board.count("-.+") == 1 and board.count("-.-") == empty - 1
    assert "-.-" not in screen.press("a").text


def test_a_review_leads_to_the_turning_point_and_on():
    screen = Screen("tictactoe").type("5", "2", "1", "9", "7", "4", "3").press("v").settle()
    assert "2. 1 0 0 ??" in screen.text and "·" not in "".join(screen.rows[1:])
    assert len(screen.press("left", "left").moves) == 5
    assert "gives away the draw; better is" in screen.press("t").message
    screen.press("enter").type("1").settle()
    assert screen.moves[:2] == ["1 1 X", "0 0 0"] and len(screen.moves) == 3
    assert screen.session.record.seats == ("expert", "human")


@pytest.mark.parametrize("seed", [2, 3])
def test_a_puzzle_is_refuted_retried_and_solved_without_touching_the_game(seed):
    screen = Screen(seed=seed, seconds=99).press("x", "p").settle()
    attempt, start = screen.session.activity, screen.moves
    rules = attempt.game.rules
    wrong = next(m for m in rules.moves(attempt.game.position) if m != attempt.puzzle.solution)
    screen.type(format_move(rules, wrong)).settle()
    assert "No: the answer" in screen.message and len(screen.moves) == len(start) + 2
    screen.press("u")
    for _ in range(attempt.puzzle.length if attempt.puzzle.side == 0 else 1):
        screen.press("h").settle().press(screen.session.hint[0].mark).settle()
    assert "Solved!" in screen.message
    assert "Puzzle 2" in screen.press("n").settle().text
    assert screen.press("escape").moves == ["2 2 X"]


def test_a_match_shows_the_roles_and_the_moves_to_beat():
    screen = Screen(match=True).type(*ORDER_WINS).press("n")
    assert "To beat: 9 moves" in screen.text
    assert screen.text.index("Player B") < screen.text.index("Player A")
