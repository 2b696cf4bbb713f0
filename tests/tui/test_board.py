"""The signs on the board. Each is checked by its characters, since none may rest on colour."""

import re

import pytest

from occurses.coach.inquiry import EngineQuestion, answer
from occurses.engine import AnalysisScope
from occurses.tui.board import SHAPES
from occurses.tui.frame import Frame
from tests.helpers import CHAOS_WINS, ORDER_WINS
from tests.tui.screen import Screen

USUAL, LARGE, SMALL = (24, 80), (50, 160), (20, 30)
POISONED = ":position ....../OXXX../....O./....O./....O./....X."
PAIRED = ":position O...../XX..O./O.O.../XO..../X...../......"
THREE = ["1 1 O", "0 0 X", "2 2 O", "5 0 X", "3 3 O", "0 5 X"]
RUNS = {
    "row": [(x, 2) for x in range(5)],
    "column": [(3, y) for y in range(1, 6)],
    "falling": [(x, x + 1) for x in range(5)],
    "rising": [(5 - y, y) for y in range(5)],
}


def won(way, **settings):
    return Screen(**settings).type(*(f"{x} {y} X" for x, y in RUNS[way]))


def hinted(*lines, seconds=99):
    return Screen(seconds=seconds).type(*lines).press("h").settle()


def between(screen, first, second):
    """The characters around the point half way between two squares."""
    (y, x), (to_y, to_x) = (screen.area(6 * y + x).centre for x, y in (first, second))
    return screen.rows[(y + to_y) // 2][(x + to_x) // 2 - 1 :][:3]


@pytest.mark.parametrize("size", [USUAL, LARGE])
@pytest.mark.parametrize(
    ("way", "drawn", "in_ascii"),
    [
        ("row", "━━━", "==="),
        ("column", "─┃─", "-#-"),
        ("falling", "▀■▄|▀▄─", r"\\\\\\"),
        ("rising", "▄■▀|▄▀─", "///"),
    ],
)
def test_the_winning_run_is_struck_through(size, way, drawn, in_ascii):
    screen, run = won(way), RUNS[way]
    for ascii_only, expected in enumerate([drawn, in_ascii]):
        screen.sized(*size, ascii_only)
        assert all(re.fullmatch(expected, between(screen, *run[at : at + 2])) for at in range(4))
        assert screen.text.isascii() == ascii_only
        assert "*" not in screen.board


@pytest.mark.parametrize(
    ("way", "shown"), [("row", "━X━"), ("column", "┃X┃"), ("falling", "╲X╲"), ("rising", "╱X╱")]
)
def test_small_squares_show_the_way_of_the_run(way, shown):
    screen = won(way).sized(*SMALL)
    assert [screen.square(*point) for point in RUNS[way]] == [shown] * 5


def test_every_square_of_crossing_runs_is_lit_and_other_marks_fade():
    column, row = [(3, y) for y in range(1, 5)], [(int(x), 0) for x in "012453"]
    screen = Screen().type("5 5 O", *(f"{x} {y} X" for x, y in column + row))
    assert {screen.style(*point) for point in column + row} == {"lit good"}
    assert screen.style(5, 5) == "faded nought"
    assert "┃" in screen.board
    assert "━" in screen.board


def test_the_cursor_is_a_frame_and_the_last_move_a_quieter_one():
    screen = Screen().type("4 4 O")
    assert screen.square(2, 2, border=1) == "╔═════╗/║  .  ║/╚═════╝"
    assert screen.square(4, 4, border=1) == "╭─────╮/│  O  │/╰─────╯"
    screen.sized(*USUAL, True)
    assert screen.square(2, 2, border=1) == "#=====#/#  .  #/#=====#"
    assert screen.square(4, 4, border=1) == ".-----./|  O  |/'-----'"
    screen.sized(*SMALL)
    assert (screen.square(2, 2), screen.square(4, 4)) == ("[.]", "(O)")


def test_at_the_end_the_cursor_waits_for_an_arrow():
    screen = won("column")
    assert not re.search("[╔╭]", screen.text)
    screen.press("left")
    assert screen.square(1, 2, border=1).startswith("╔")
    screen.press("u", "r")
    assert "╔" not in screen.text
    screen.press("u")
    assert "╔" in screen.text


def test_a_larger_terminal_has_larger_marks_and_ghosts():
    screen = hinted(POISONED).sized(*LARGE)
    assert screen.square(0, 1).split("/")[1] == "  ▄▀   ▀▄  "
    assert screen.square(4, 0).split("/")[1:3] == ["  ░░ │ ░░  ", "  ░  o  ░  "]
    screen.sized(*LARGE, True)
    assert screen.square(4, 5).split("/")[1] == "   XX XX   "


def test_a_reason_is_a_stroke_in_its_marks_colour():
    screen = hinted(POISONED)
    assert screen.board.splitlines()[2].endswith("──X─────X─────X─────.─────.──")
    assert [between(screen, (4, y), (4, y + 1))[1] for y in range(5)] == [*"││││─"]
    assert screen.styles("─" * 29) - {"dim"} == {"thin cross"}
    assert "thin nought" in screen.styles("│")
    assert screen.square(4, 0) == "  o  "
    screen.sized(*SMALL)
    assert screen.square(2, 1) == "─X─"
    assert screen.square(4, 2) == "│O│"


@pytest.mark.exhaustive
def test_a_block_is_drawn_in_the_colour_of_what_it_stops():
    screen = hinted(*THREE, "4 4 O", seconds=0.3)
    assert screen.square(5, 5) == "  x  "
    assert screen.styles("╲") == {"thin nought"}
    assert screen.board.count("╲") == 4


def test_a_puzzles_area_is_framed():
    screen = hinted(":learn 3")
    assert screen.square(3, 0, border=1).startswith("┏━")
    assert "━┛" in screen.square(5, 2, border=1)
    screen.sized(*SMALL)
    assert [screen.square(x, 0) for x in (3, 4, 5)] == ["<. ", " . ", " .>"]


def test_a_guess_has_a_question_mark_and_a_proven_move_none():
    screen = hinted("2 2 X", "3 2 O", "0 0 X", seconds=1e-9)
    assert "only an estimate" in screen.message
    assert re.search(r"[xo]\?", screen.board)
    screen = hinted("2 2 X", "3 2 O", "3 3 X", "1 1 X", seconds=1e-9)
    assert "proven win in 2 moves" in screen.message
    assert screen.square(4, 4) == "  x  "


def test_a_refutation_that_has_been_played_gets_no_ghosts():
    screen = Screen(seconds=99).type(":learn 3", "5 5 X").settle()
    assert "Not that one:" in screen.message
    assert not re.search("[xo]", screen.board)


def test_pairs_are_joined_or_point_at_each_other_and_the_cursors_is_lit():
    screen = hinted(PAIRED).press("w")
    game, arrows = screen.session.mode.game, dict(zip("↖↑↗←→↙↓↘", "↘↓↙→←↗↑↖", strict=True))
    engine = screen.session.context.engine(game.rules)
    pairs = answer(engine, EngineQuestion(game.node, AnalysisScope.LINE, 99)).analysis.pairs
    points = [[game.rules.grid.point(square) for square in pair] for pair in pairs]
    near = [(a, b) for a, b in points if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1]
    assert 11 == len(pairs) > len(near) > 5
    assert not re.search("[a-np-wyz]", screen.board)
    for first, second in points:
        signs = [screen.square(*point)[2] for point in (first, second)]
        if (first, second) in near:
            way = {(1, 0): "─", (0, 1): "│", (1, 1): "╲", (-1, 1): "╱"}
            step = second[0] - first[0], second[1] - first[1]
            assert signs == ["•", "•"]
            assert between(screen, first, second)[1] == way[step]
        else:
            assert arrows[signs[0]] == signs[1]
            assert signs[0] in "→↙↓↘"
    assert not re.search("[━┃■]", screen.board)
    assert "─•─" not in screen.board
    for pair in pairs:
        screen.view.cursor = pair[1]
        assert re.search("[━┃■]", screen.board)


def test_idle_squares_are_shaded_and_the_last_move_is_never_dimmed():
    screen = Screen().type("1 0 X", "2 0 O")
    assert "░" not in screen.text
    screen = Screen().type("1 0 X", "2 0 O", "0 1 X", "0 2 O", "1 1 X", "2 2 O")
    assert screen.square(0, 0) == " ░.░ "
    assert screen.text.count("░") == 2
    screen.press("up", "up", "left", "left").sized(*SMALL)
    assert screen.square(0, 0) == "[.]"
    screen.type("0 0 X")
    assert screen.style(0, 0) == "cross"
    screen.type("5 5 X")
    assert screen.style(0, 0) == "faded cross"


def test_a_finished_game_can_show_its_move_numbers():
    screen = Screen().type(*ORDER_WINS).press("#")
    assert "X7" in screen.square(3, 0)
    assert screen.square(0, 5) == "  O2 "
    screen.sized(*LARGE)
    assert screen.square(0, 5).startswith("2 ")
    screen.press("u")
    assert "2" not in screen.board
    screen = Screen().type(*CHAOS_WINS).press("#").sized(*SMALL)
    assert screen.square(5, 5) == "X36"


def test_a_number_too_long_for_its_square_takes_the_marks_place():
    moves = [f"{at % 15} {at // 15 * 2}" for at in range(101)]
    screen = Screen("mnk").type(*moves, ":resign").press("#")
    assert (screen.square(8, 12), screen.square(9, 12)) == ("X99", "100")


def test_a_morris_piece_shows_its_squares_and_can_be_put_back():
    screen = Screen("morris", "adjacent").type("1", "2", "3", "6", "8", "7")
    screen.press("up", "left", "enter", "down", "down", "right", "right")
    assert screen.square(0, 0, border=1).startswith("┏━")
    assert screen.board.count("+") == 2
    screen.press("escape")
    assert "┏" not in screen.text
    assert len(screen.moves) == 6


def test_a_hints_ghost_stays_while_its_piece_is_in_hand():
    screen = Screen("morris", seconds=99).type("1", "2", "3", "6", "8", "7").press("h").settle()
    assert screen.board.count("x") == 1
    screen.press("enter")
    assert screen.board.count("x") == 1


def test_values_stand_by_the_pieces_and_then_where_the_one_in_hand_may_go():
    screen = Screen("morris", seconds=99).type(*"123687").press("a").settle()
    assert screen.square(0, 0).startswith("=")
    assert "4" in screen.square(0, 1)
    screen.press("up", "left", "enter")
    assert "=" not in screen.square(0, 0)
    assert "=" in screen.square(0, 1)


def test_control_codes_never_reach_a_frame():
    (frame := Frame(1, 80)).put(0, 0, "a\x1b[2J")
    assert frame.spans[0].text == "a?[2J"


def test_the_cursor_shows_on_a_sign_that_fills_a_small_square():
    screen = Screen(seconds=1e-9).press("a").sized(*SMALL)
    assert screen.square(2, 2) == "?.?"
    assert screen.style(2, 2) == "lit accent" != screen.style(3, 2)


@pytest.mark.parametrize("game", ["tictactoe", "morris"])
def test_the_empty_squares_of_a_small_game_show_their_numbers(game):
    screen = Screen(game).type("5", "1")
    assert re.findall(r"\d", screen.board) == [*"2346789"]
    assert "0" not in screen.rows[2][20:56]


def test_the_help_lists_every_sign_that_the_board_shows():
    boards = [
        hinted(POISONED),
        hinted(PAIRED).press("w"),
        won("row"),
        hinted(":learn"),
        Screen().click(0),
    ]
    boards += [Screen().type("1 0 X", "2 0 O", "0 1 X", "0 2 O", "1 1 X", "2 2 O")]
    boards += [Screen(seconds=0.01).type(*THREE).press("a").settle()]
    shown = {c for screen in boards for size in (USUAL, SMALL) for c in screen.sized(*size).board}
    text = Screen().sized(99, 80).press("?").text
    signs = text[text.index("Signs") : text.index("Commands")]
    turned = "┼┬┴├┤║╚╝╰╯┃┗┛╲╱↑↓↖↗↙↘"  # other parts and ways of what it lists
    assert {c for c in shown if not c.isalnum()} - set(signs) <= set(turned)
    assert len(shown) > 30


def test_every_shape_is_near_to_square():
    """A character is about twice as high as it is wide."""
    for down, across in (shape.pitch for shape in SHAPES):
        assert 1 <= across / (2 * down) <= 1.5


def test_gomoku_fills_a_screen_of_120_by_40_with_true_squares():
    screen = Screen("gomoku").sized(40, 120)
    first, diagonal = screen.area(0), screen.area(16)
    assert (diagonal.top - first.top, diagonal.left - first.left) == (2, 4)


@pytest.mark.parametrize("size", [(24, 80), (26, 80), (30, 100), (40, 120), (60, 200)])
@pytest.mark.parametrize("game", ["order-chaos", "gomoku"])
def test_study_shows_its_graph_once_wherever_there_is_room(game, size):
    screen = Screen(game).sized(*size).type("1 1 X", "2 2 O").press("v")
    assert screen.text.count("▲") == 1
    assert screen.text.count("· · ·") == 2
