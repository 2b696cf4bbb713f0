import pytest

from tests.helpers import CHAOS_WINS, Talk


def test_one_row_or_column_is_read_out():
    talk = Talk("mnk", None, (5, 3, 3))
    talk("1 2 X", "4 2 O", "1 0 X")
    said = talk("row 2")
    assert said == "Row 2: X in column 1, O in column 4."
    said = talk("column 1")
    assert said == "Column 1: X in row 0, X in row 2."
    said = talk("column 0")
    assert said == "Column 0: empty."
    said = Talk("tictactoe")("4", "6", "row 1")
    assert said == "Row 1: X on 4, 0 on 6."


@pytest.mark.parametrize("line", ["row 3", "row -1", "row x", "row \u0661", "column 5"])
def test_a_row_off_the_board_is_refused(line):
    last = 2 if "row" in line else 4
    said = Talk("mnk", None, (5, 3, 3))(line)
    assert said.endswith(f"s run from 0 to {last}")


def test_the_fullest_lines_come_first_with_their_empty_squares():
    said = Talk()("position O...../O...../OXXX../O...../....../.....X", "lines")
    assert said == "Four O in column 0, with 0 4 empty. Three X in row 2, with 4 2 and 5 2 empty."


def test_lines_that_overlap_count_once_and_the_rest_are_counted():
    said = Talk()("1 2 X", "2 2 X", "3 2 X", "lines")
    assert said == "Three X in row 2, with 0 2, 4 2 and 5 2 empty."
    said = Talk()("2 2 X", "0 5 O", "lines")
    assert said.endswith("empty. And 3 more with one.")


def test_a_line_that_would_make_six_is_not_near_five():
    board = "position XXXX.X/....../....../....../....../.....O"
    said = Talk()(board, "lines")
    assert "Four X in row 0" in said
    said = Talk("order-chaos", "exactly-five")(board, "lines")
    assert "Four X" not in said


@pytest.mark.parametrize("moves", [[], CHAOS_WINS])
def test_no_line_is_said_to_be_none(moves):
    said = Talk()(*moves, "lines")
    assert said == "No mark is on a line that can still make five in a row."


def test_a_listener_gets_the_marks_of_a_lesson_and_is_told_how_to_get_others():
    said = Talk()("learn")
    assert "Row 4: X in column 2." in said
    said = Talk()("position 1 1 X, 2 2 O")
    assert "'board' says" in said
    talk = Talk()
    assert "'board'" not in talk.opening


def test_coming_back_to_a_puzzle_is_said():
    said = Talk(seconds=99)("learn", "5 2 O", "study", "leave")
    assert said == "Back at lesson 1 of 8."


def test_one_square_is_read_out():
    talk = Talk()
    said = talk("1 2 X", "square 1 2")
    assert said == "Column 1, row 2: X."
    said = talk("square 2,1")
    assert said == "Column 2, row 1: empty."
    said = talk("square 6 0")
    assert said == "INVALID: columns run from 0 to 5"
    said = talk("square 5")
    assert said == "INVALID: a square is its column and row, like 1 2"
    said = Talk("tictactoe")("4", "6", "square 6")
    assert said == "Square 6: 0."


def test_the_diagonals_through_a_square_are_read_out_if_a_five_fits():
    talk = Talk()
    said = talk("1 1 X", "4 4 O", "2 3 X", "diagonal 2 2")
    assert said == (
        "The diagonal from 0 0 to 5 5: X on 1 1, O on 4 4. The diagonal from 4 0 to 0 4: empty."
    )
    said = talk("diagonal 2 0")
    assert said == "No diagonal through 2 0 has room for five in a row."
