import pytest

from occurses import Game, IllegalMove, UnreadableMove
from occurses.rules import Refusal, find_rules
from occurses.rules.notation import format_board, is_row, parse_board
from occurses.rules.tokens import typed_move
from tests.helpers import SPECS, played, random_game, spec_id


@pytest.mark.parametrize(
    ("spec", "line", "move"),
    [
        ((), " \t1  2\tx \r\n", "1 2 X"),
        ((), "0" * 5000 + "1 2 o", "1 2 O"),
        (("tictactoe",), "7", "0 2 X"),
        (("tictactoe", "wild"), "5 o", "1 1 0"),
        (("tictactoe", "wild"), "5 0", "1 1 0"),
        (("tictactoe", "wild"), "1 1 0", "1 1 0"),
        (("mnk", None, (19, 12, 5)), "18 11 x", "18 11 X"),
    ],
)
def test_ways_to_write_a_move(spec, line, move):
    game = played([line], *spec)
    assert game.moves == [move]


def test_a_last_zero_is_a_row_when_a_piece_moves():
    game = played(["4", "2 0", "6", "5", "8", "9", "0 1 0 0"], "morris")
    assert game.board == ["XO.", ".OX", ".XO"]


@pytest.mark.parametrize(
    ("spec", "line", "reason"),
    [
        ((), "6 0 X", "columns run from 0 to 5"),
        ((), "0 6 X", "rows run from 0 to 5"),
        ((), "9" * 5000 + " 0 X", "columns run"),
        ((), "1 2 0", "the mark is X or O"),
        *[((), line, "a move is") for line in ["", "5", "+1 2 X", "\u0661 2 X", "1\xa02 X", "X"]],
        (("tictactoe",), "0", "a move is"),
        (("tictactoe",), "10", "squares run from 1 to 9"),
        (("tictactoe",), "1 1", "a move is"),
        (("tictactoe", "wild"), "5", "5 X"),
        (("mnk",), "5", "a move is"),
    ],
)
def test_unreadable_moves(spec, line, reason):
    game = Game(*spec)
    with pytest.raises(UnreadableMove, match=reason):
        game.play(line)
    assert game.moves == []


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("order-chaos", ["2 3 X", "2 3 O"], "2 3 already holds X"),
        ("tictactoe", ["1 1 0"], "X's turn"),
        ("morris", ["1", "2", "1 5"], "place all three"),
        ("morris", ["1", "2", "3", "6", "8", "7", "5"], "must move"),
        ("morris", ["1", "2", "3", "6", "8", "7", "2 5"], "no piece of X's"),
    ],
)
def test_illegal_moves(name, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(moves, name)


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("tictactoe", ""),
        ("tictactoe", "---/---"),
        ("tictactoe", "--Z/---/---"),
        ("tictactoe", "XX-/---/---"),
        ("tictactoe", "XXX/000/---"),
        ("tictactoe", "X--/---/--- p1"),
        ("morris", "XXX/XOO/O.."),
        ("morris", "XXX/OOO/..."),
        ("morris", "XOX/..O/OX. p3"),
        ("order-chaos", "0....." + "/......" * 5),
    ],
)
def test_boards_that_cannot_be(name, board):
    with pytest.raises(Refusal):
        parse_board(find_rules(name), board)


@pytest.mark.parametrize(
    ("spec", "line", "move"),
    [
        *[((), line, "2 3 X") for line in ["23x", "2,3,x", "2, 3 X", "x 2 3", "X23", "(2,3) x"]],
        (("tictactoe",), "5x", "1 1 X"),
        (("tictactoe",), "01x", "0 1 X"),
        (("tictactoe", "wild"), "120", "1 2 0"),
        (("morris",), "1,5", "0 0 1 1"),
        (("mnk",), "1012x", "10 12 X"),
        (("mnk",), "100x", "10 0 X"),
    ],
)
def test_moves_as_people_type_them(spec, line, move):
    rules = find_rules(*spec)
    assert typed_move(rules, rules.start, line) == move
    with pytest.raises(UnreadableMove):
        Game(*spec).play(line)


@pytest.mark.parametrize(
    ("spec", "line", "reason"),
    [
        (("mnk",), "111x", "could be 1 11 X or 11 1 X"),
        (("tictactoe", "wild"), "10", "a move is"),
        ((), "27x", "rows run from 0 to 5"),
        *[((), line, "a move is") for line in ["-1,2,x", "1.2 x", "x 2 2 o", "2x2", "22"]],
    ],
)
def test_a_loose_move_is_never_guessed(spec, line, reason):
    rules = find_rules(*spec)
    with pytest.raises(UnreadableMove, match=reason):
        typed_move(rules, rules.start, line)


@pytest.mark.parametrize("text", ["X - - / - 0 - / - - -", "X-- -0- ---", "x . . . o . . . . p1"])
def test_a_board_may_have_spaces(text):
    assert parse_board(find_rules("tictactoe"), text) == ("X...O....", 0)


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_a_dash_is_an_empty_square_in_every_game(spec):
    game = random_game(spec, 1, 3)
    board = format_board(game.rules, game.position).replace(".", "-")
    assert parse_board(game.rules, board) == game.position


@pytest.mark.parametrize(
    ("line", "expected"),
    [(".XO..x", True), (". X O . . .", True), (".XO..", False), ("resign", False)],
)
def test_what_passes_for_a_row(line, expected):
    assert is_row(find_rules("order-chaos"), line) == expected
