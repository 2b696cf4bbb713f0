import string

import pytest

from occurses.rules.notation import format_move
from occurses.saves.writer import dump
from occurses.session.commands import Command
from occurses.session.events import Said
from occurses.session.home import Home
from occurses.tui.frame import columns
from tests.helpers import (
    CHAOS_WINS,
    DATA,
    ORDER_WINS,
    SPECS,
    random_game,
    spec_id,
    without_new_lines,
)
from tests.tui.screen import Screen


def walk_to(screen, square):
    grid = screen.session.mode.game.rules.grid
    (x, y), (to_x, to_y) = grid.point(screen.view.cursor), grid.point(square)
    screen.press(*["right"] * (to_x - x), *["left"] * (x - to_x))
    return screen.press(*["down"] * (to_y - y), *["up"] * (y - to_y))


@pytest.mark.sampled(4)
@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_keys_and_typed_lines_give_the_same_game(spec):
    game, keyed = random_game(spec, 5, 60), Screen(*spec)
    moves = game.moves
    for move in (node.move for node in game.line[1:]):
        if move.origin is not None:
            walk_to(keyed, move.origin).press(" ")
        only_mark = len(game.rules.marks(0)) == 1
        walk_to(keyed, move.square).press("enter" if only_mark else move.mark.lower())
        assert f"sent {format_move(game.rules, move)}" in keyed.text
    screen = Screen(*spec).type(*moves)
    assert keyed.moves == screen.moves == moves


def test_the_main_view_shows_everything_at_80x24():
    text = Screen().type(*CHAOS_WINS[:-1]).text
    assert all(f"{ply}. {move}" in text for ply, move in enumerate(CHAOS_WINS[:-1], 1))
    for part in (
        "► P2 Chaos",
        "make five X",
        "fill the board",
        "No five",
        "e end game",
        "x o place",
        "q quit",
    ):
        assert part in text


def test_a_refusal_says_why_and_costs_no_turn():
    screen = Screen().press("x", "o")
    assert "INVALID: 2 2 already holds X" in screen.text
    assert "► P2 Chaos" in screen.text


@pytest.mark.parametrize("key", sorted(set(string.printable) - set("qQxXoOuU")))
def test_no_stray_key_costs_the_game(key):
    screen = Screen().type("1 1 X", "2 2 O").press(key, key, "escape", "escape", "escape")
    assert screen.moves == ["1 1 X", "2 2 O"]
    assert screen.session.running


def test_a_new_game_needs_a_yes():
    screen = Screen().press("x", "n")
    assert "Leave this game unfinished?" in screen.text
    screen.press("y")
    assert screen.moves == []


def test_the_command_line_edits_and_recalls():
    screen = Screen().press("12 X", "home", "right", " ", "enter")
    screen.press("3", "up", "home", "delete", "4", "end", "backspace", "o", "enter")
    assert screen.moves == ["1 2 X", "4 2 O"]
    screen.press("5 5", "escape")
    assert screen.view.editor.text == ""
    screen.press(":", "up", "up", "down")
    assert screen.view.editor.text == "4 2 o"
    screen.press("erase-word")
    assert screen.view.editor.text == "4 2 "


def test_tictactoe_shows_its_boards():
    text = Screen("tictactoe").type("5", "7", "8").text
    assert "- - -   0 - -   0 X -" in text


def test_a_large_board_scrolls_to_the_last_move():
    screen = Screen("mnk", None, (19, 19, 5))
    screen.app.size = (12, 30)
    screen.type("18 18 X")
    assert "[X]" in screen.text
    assert "▲" in screen.text
    assert "◄" in screen.text


def test_the_menu_changes_game_and_the_help_follows():
    screen = Screen().press("m", "down", "enter", "down", "down", "down", "enter", "?")
    assert "three in a row loses" in screen.text
    assert "avoid three in a row" in screen.text
    screen.press(*["page-down"] * 9)
    assert ":save FILE" in screen.text


def test_the_menu_explains_what_is_left_to_type():
    screen = Screen().press("m", "down", "enter", "up", "enter")
    assert "like 7,6,4" in screen.message
    screen.type("7,6,4")
    assert "four in a row on 7x6" in screen.text


def test_undo_and_redo_go_to_the_persons_turn():
    screen = Screen(seats=("medium", "human")).settle().type("0 0 O").settle()
    moves = screen.moves
    shown = screen.press("u").moves
    later = screen.press("u").settle().moves
    assert shown == moves[:1] == later
    screen.press("r")
    assert screen.moves == moves


def test_undo_pauses_two_computers():
    screen = Screen("tictactoe").type("5", "1", ":players easy easy").press("u").settle()
    assert screen.moves == ["1 1 X"]
    assert "Paused" in screen.text
    screen.press("c")
    assert screen.session.request


def test_the_cursor_stops_at_the_edges():
    screen = Screen().press(*["left", "up"] * 9, "x")
    assert screen.moves == ["0 0 X"]


def test_the_score_follows_undo_redo_and_new_games():
    screen = Screen().type(*ORDER_WINS)
    screen.press("u")
    assert "Order: 1 win" in screen.text
    screen.press("r", "n")
    assert "Order: 1 win" in screen.text
    screen.type(*CHAOS_WINS)
    assert "Order: 1 win" in screen.text
    assert "Chaos: 1 win" in screen.text


@pytest.mark.parametrize("key", "uhavpmnr")
def test_caps_lock_changes_nothing(key):
    def after(key):
        return Screen("tictactoe").type("5", "1", "2").press("u", key).settle().text

    assert after(key.upper()) == after(key) != after("z")


@pytest.mark.parametrize("line", ["22x", "2,2,x", "2, 2 X", ":x 2 2"])
def test_the_echo_shows_the_raw_move(line):
    screen = Screen().type(line)
    assert "sent 2 2 X" in screen.text


@pytest.mark.parametrize("size", [(24, 80), (50, 160), (14, 30)])
def test_a_whole_game_by_mouse_with_either_mark(size):
    screen = Screen()
    screen.app.size = size
    for x, y, mark in map(str.split, ORDER_WINS):
        before, square = screen.moves, 6 * int(y) + int(x)
        screen.click(square)
        assert screen.moves == before
        assert "x│o" in screen.text
        screen.click(square, right=mark == "O")
    assert screen.moves == ORDER_WINS
    assert size[1] < 80 or screen.click("new game").moves == []


def test_one_stray_click_never_places_a_mark():
    screen = Screen("tictactoe")
    screen.click(4).click(0).press("right", "left").click(0).click("Enter place")
    assert screen.moves == []
    screen.click(0).click(0)
    assert screen.moves == ["0 0 X"]


def test_morris_and_the_menu_by_mouse():
    screen = Screen().click("m menu").click("Choose a game").click("one step along")
    screen.type(*"123687").click(0).click(4)
    assert screen.moves[-1] == "0 0 1 1"


def test_wide_and_combining_names_line_up():
    screen = Screen().type(":names 李雷李雷李雷李雷李雷李雷,Zoe\u0301 x\u0323", *ORDER_WINS)
    assert len({columns(row[: row.index("│")]) for row in screen.rows if "│" in row}) == 1
    assert set(map(columns, screen.rows)) == {80}
    assert "Zoé" in screen.text


def test_a_match_fits_and_names_one_winner():
    screen = Screen(match=True).type(":names Ann,Ben", *ORDER_WINS)
    assert "n next round" in screen.text
    assert "Ann wins as Order" in screen.text
    text = screen.press("n").text
    assert all(part in text for part in ("before move 9", "► Ben", "Round 1: Ann", "Round 2"))
    text = screen.type("0 2 O", "5 1 O", *ORDER_WINS).text
    assert "Ann wins the match" in text
    assert text.lower().count("wins") == 1


def test_leaving_a_match_needs_a_yes_and_a_review_does_not_leave_it():
    screen = Screen("tictactoe", match=True).type(*"14253")
    match = screen.session.play.record
    screen.press("m").click("Match of two")
    assert "unfinished?" in screen.text
    screen.press("n", "v", "enter", "escape")
    assert screen.session.play.record is match
    assert len(screen.moves) == 5


def test_help_and_keys_show_only_what_applies():
    def help_of(screen):
        screen.app.size = (24, 80)
        screen.press("?")
        return "".join(screen.press("down").text for _ in range(40))

    plain, morris = help_of(Screen()), help_of(Screen("morris").type("1").press("v"))
    assert "x o " in plain
    assert "pick a piece" not in plain
    assert "turning" not in plain
    assert "pick a piece" in morris
    assert "turning" in morris
    assert ":resign" not in morris


@pytest.mark.parametrize(
    ("lines", "keys", "bar"),
    [
        ([], "", "arrows move  x o place  u undo  h hint  m menu  ? help  q quit"),
        (["1 1 X"], "n", "y yes   n no   q quit"),
        (ORDER_WINS, "", "n new game   v study   # numbers   u undo   m menu   ? help   q quit"),
        (["1 1 X"], "v", "u r step  x o place  t turning  w why  c play on  Esc back  ? help"),
        (
            ["1 1 X"],
            "vx",
            "u r step  w why  b best  g game  Esc back  k keep  d delete",
        ),
        ([":learn"], "", "arrows move  x o place  h hint  n skip  Esc back  ? help"),
    ],
)
def test_the_key_bar_fits_80_columns_with_the_way_back(lines, keys, bar):
    screen = Screen().type(*lines).press(*keys)
    assert bar.split() == screen.rows[-1].split()[: len(bar.split())]


def test_a_command_with_a_key_is_one_declaration(monkeypatch):
    class Waving(Home):
        @Command("wave [WHO]", "greet somebody", keys="+", label="wave", menu="Wave")
        def _wave(self, who="all"):
            return [Said(f"Hello, {who}.", tip="{wave} does it again.")]

    monkeypatch.setattr("occurses.session.core.Home", Waving)
    screen = Screen()
    screen.press("+")
    assert "Hello, all. [+] does it again." in screen.message
    screen.type(":wave Ann")
    assert "Hello, ann." in screen.message
    screen.type(":wave a b")
    assert "the form is :wave [WHO]" in screen.message
    screen.press("m").click("Wave")
    assert "Hello, all." in screen.message
    screen.press("?", "page-down")
    assert ":wave, greet somebody" in screen.text


WIN_IN_TWO = ".XXO../XOOO.X/..XX.X/.O.XOO/OOOX../.XXOXX"


def test_every_square_is_rated_with_its_distance():
    screen = Screen(seconds=99).type(f":position {WIN_IN_TWO}").press("a").settle()
    board, empty = screen.board, screen.session.mode.game.position.cells.count(".")
    assert board.count("2.-") + board.count("-.2") == 1
    assert board.count("-.-") == empty - 1
    assert "draws" not in screen.message
    screen.press("a")
    assert "-.-" not in screen.text
    screen = Screen("tictactoe").press("a").settle()
    assert "= draws" in screen.text


def test_study_by_keys():
    screen = Screen("tictactoe").type(*"5219743").press("v").settle()
    assert "2. 2 ??" in screen.text
    assert "·" not in "".join(screen.rows[1:])
    screen.press("u", ",")
    assert len(screen.moves) == 5
    screen.press("t")
    assert "gives away the draw" in screen.message
    screen.type("1").settle()
    assert "2. 1 +" in screen.text
    assert "g game" in screen.text
    screen.press("b", "b").settle()
    assert len(screen.moves) == 4
    screen.press("g")
    assert screen.moves == ["1 1 X"]
    screen.press("r", "s", "d", "y")
    assert screen.moves == ["1 1 X"]
    assert " +" not in screen.text
    screen.press("escape")
    assert len(screen.moves) == 7


def test_a_puzzle_is_refuted_and_retried_without_touching_the_game():
    screen = Screen(seconds=99).press("x", "p").settle()
    screen.press("h").settle()
    assert "━" * 17 in screen.text
    screen.type(screen.session.mode.game.legal_moves[0]).settle()
    assert "Not that one:" in screen.message
    assert len(screen.moves) == 2
    screen.press("u")
    assert screen.moves == []
    screen.press("n").settle()
    assert "Puzzle 2" in screen.text
    screen.press("escape")
    assert screen.moves == ["2 2 X"]


def test_the_position_and_the_game_can_be_copied_and_pasted_back():
    screen = Screen().type(*CHAOS_WINS[:-1], ":position")
    board, *game = screen.rows[-7:-2] if "/" in screen.rows[-7] else screen.rows[-6:-2]
    other_screen = Screen().paste("\r".join([*game, ""]))
    assert other_screen.moves == CHAOS_WINS[:-1]
    shown = screen.session.mode.game.board
    screen = Screen().paste(f"{board}\r")
    assert screen.session.mode.game.board == shown
    screen = Screen().paste("\r".join([*shown, ""]))
    assert screen.session.mode.game.board == shown


@pytest.mark.parametrize("quote", ["", "> "])
def test_a_pasted_save_opens_whole(quote):
    data = (DATA / "releases" / "1.1.0" / "study.txt").read_bytes()
    screen = Screen("morris").paste(
        "".join(f"{quote}{line}\r" for line in data.decode().splitlines())
    )
    assert without_new_lines(dump(screen.session.mode.record)) == data


def test_pasted_moves_go_on_with_the_game_unless_they_are_one_of_their_own():
    screen = Screen().type("5 5 X").paste("1 1 X\r2 2 O\r")
    assert screen.moves == ["5 5 X", "1 1 X", "2 2 O"]
    screen = Screen().type("5 5 X").paste("1 1 X\r# hm\r2 2 O\r")
    assert screen.moves == ["1 1 X", "2 2 O"]
    screen = Screen().paste("1 1 X\r[\r2 2 O\r]\r3 3 O")
    assert screen.moves == ["1 1 X", "3 3 O"]
    wrapped = Screen().type(":names Ann").paste("1 1 X,\r").paste("2 2 O\r")
    assert wrapped.moves == ["1 1 X", "2 2 O"]
    assert "Ann" in wrapped.text


def test_a_paste_that_arrives_in_pieces_waits_for_its_end():
    screen = Screen()
    for piece in ("\x1b[200~# game: mnk\r1 1 X\r1", "0 2 O # rule: wild\x1b[201~"):
        assert screen.moves == []
        screen.app.feed(piece)
    assert screen.moves == ["1 1 X", "10 2 O"]
    assert "Notice: line 3 " in screen.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "moves"), [(1_000_000, ["1 1 X"]), (1_000_001, ["5 5 O"])])
def test_a_paste_has_the_limit_of_a_file(size, moves):
    screen = Screen().type("5 5 O").paste("1 1 X\n#".ljust(size - 2, "z") + "é")
    assert screen.moves == moves
    assert ("over 1 MB" in screen.message) == (size > 1_000_000)


def test_an_overlong_line_is_refused_and_not_cut_short():
    screen = Screen().paste("1 1 X, 2 2 O" + " " * 5000 + ", 3 3 X\r")
    assert screen.moves == []
    assert "too long" in screen.message
