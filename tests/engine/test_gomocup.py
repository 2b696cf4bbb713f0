"""The benchmark against other gomoku engines."""

import sys

import pytest

from tests.benchmarks import gomoku

# It takes the first empty square, and leaves at once if the marks are not the right way round.
ENGINE = """\
import sys
for line in map(str.strip, sys.stdin):
    if line.startswith("START"):
        print("MESSAGE hello", "OK", sep="\\n", flush=True)
    elif line == "BOARD":
        owners = {}
    elif line == "DONE":
        assert list(owners.values())[-2:] == ["1", "2"]
        free = (f"{x},{y}" for y in range(15) for x in range(15) if f"{x},{y}" not in owners)
        print("MESSAGE 3,000 nodes", next(free), sep="\\n", flush=True)
    elif line[0].isdigit():
        square, _, owners[square] = line.rpartition(",")
"""


@pytest.mark.parametrize(("number", "other_mark"), [(6, "O"), (7, "X")])
def test_expert_plays_an_opening_from_each_side(number, other_mark):
    game = gomoku.play([sys.executable, "-c", ENGINE], 0.02, None, number)
    assert game.moves[:3] == gomoku.opening(3).moves
    assert f"1 0 {other_mark}" in game.moves
    assert game.verdict == "won"


def test_an_engine_that_ends_is_an_error_and_no_win():
    with pytest.raises(EOFError):
        gomoku.play([sys.executable, "-c", "input()"], 0.02, None, 0)
