"""What is particular to each game."""

import pytest

from occurses import Game, IllegalMove
from occurses.proofs.census import take_census
from occurses.rules import Refusal, find_rules
from tests.helpers import CHAOS_WINS, played

LINES = [
    [(x + step * dx, y + step * dy) for step in range(5)]
    for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
    for x in range(6)
    for y in range(6)
    if 0 <= x + 4 * dx < 6 and y + 4 * dy < 6
]
SIX = [f"{x} 0 X" for x in (0, 1, 2, 4, 5, 3)]
PLACED = ["1", "2", "3", "6", "8", "7"]


@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
@pytest.mark.parametrize("mark", "XO")
def test_all_32_lines_win(rule, mark):
    assert len(LINES) == len(find_rules().grid.lines) == 32
    for line in LINES:
        outcome = played([f"{x} {y} {mark}" for x, y in line], "order-chaos", rule).outcome
        assert (outcome.result, outcome.runs) == ("p1", (tuple(line),))


@pytest.mark.exhaustive
def test_the_move_tree_starts_as_published():
    rules = find_rules()
    level, counts = [rules.start], []
    for _ in range(3):
        level = [rules.play(position, move) for position in level for move in rules.moves(position)]
        counts.append(len(level))
    assert counts == [72, 5040, 342_720]


def test_six_win_whole_or_not_at_all():
    game = played(SIX)
    assert game.outcome.runs == (tuple((x, 0) for x in range(6)),)
    game = played(SIX, "order-chaos", "exactly-five")
    assert game.outcome is None


def test_a_six_does_not_cancel_a_five_across_it():
    moves = [f"3 {y} X" for y in range(1, 5)] + SIX
    game = played(moves)
    assert len(game.outcome.runs) == 2
    exact = played(moves, "order-chaos", "exactly-five")
    assert exact.outcome.runs == (tuple((3, y) for y in range(5)),)


def test_a_dead_board_is_announced_but_played_out():
    game = played(CHAOS_WINS[:-1])
    assert game.outcome is None
    assert game.rules.is_dead(game.position.cells)
    other_game = played(CHAOS_WINS[:12])
    assert not game.rules.is_dead(other_game.position.cells)
    game.play(CHAOS_WINS[-1])
    assert game.outcome.result == "p2"


@pytest.mark.parametrize(("rule", "count"), [("five-or-more", 32), ("exactly-five", 30)])
def test_a_line_that_could_only_be_a_six_is_closed(rule, count):
    game = played(["0 0 X", "5 0 X"], "order-chaos", rule)
    assert len(list(game.rules.open_lines(game.position.cells))) == count


def test_morris_games_cannot_be_counted():
    assert take_census(find_rules("morris")).games is None


@pytest.mark.parametrize("size", [(20, 5, 5), (5, 0, 3), (3, 3, 4), (3, 3, 0)])
def test_impossible_sizes_are_refused(size):
    with pytest.raises(Refusal):
        Game("mnk", size=size)


def test_adjacent_pieces_step_along_lines_only():
    game = played(PLACED, "morris", "adjacent")
    for move in ["8 4", "1 9"]:
        with pytest.raises(IllegalMove, match="one step"):
            game.play(move)
    game.play("1 5")
    assert game.board == [".OX", ".XO", "OX."]
    game = played([*PLACED, "8 4"], "morris")
    assert game.board == ["XOX", "X.O", "O.."]


def test_the_third_occurrence_draws_and_undo_forgets_it():
    shuffle = ["8 9", "7 4", "9 8", "4 7"]
    game = played(PLACED + shuffle * 2, "morris")
    assert game.outcome.result == "draw"
    game.go_to(game.line[len(PLACED)])
    for move in shuffle:
        game.play(move)
    assert game.outcome is None


def test_undo_alone_forgets_a_repetition():
    game = played([*PLACED, "8 9", "7 4", "9 8", "4 7"], "morris")
    assert game.node.repeats == {game.position}
    for _ in range(3):
        game.undo()
        game.play("4 7")
    assert game.outcome is None


def test_a_square_is_idle_when_no_open_line_passes_through_it():
    game = Game(position=".XO.../XX..../O.O.../....../....../......")
    assert game.rules.idle_squares(game.position.cells) == {0}
    assert find_rules("morris").idle_squares("XOXXOO...") == set()


@pytest.mark.parametrize("board", ["XXXXX./OOOOO./....../....../....../......", "XX/XX", ""])
def test_a_game_cannot_start_from_an_impossible_board(board):
    with pytest.raises(ValueError, match=r"went on after|6 rows"):
        Game(position=board)


def test_a_square_that_could_turn_the_last_five_into_a_six_is_not_idle():
    """Only the five O from 1 0 to 5 0 can still be made, and an O on 0 0 would spoil it."""
    game = Game(rule="exactly-five", position=".OOO.O/XOOXOO/XXXXXX/OOOOXX/OXXOOX/OXXXOO")
    idle = game.rules.idle_squares(game.position.cells)
    assert idle == set(range(6, 36))


def test_a_line_whose_end_has_its_mark_is_dead_under_exactly_five():
    game = Game(rule="exactly-five", position="OOOO.O/XOOXOO/XXXXXX/OOOOXX/OXXOOX/OXXXOO")
    assert game.rules.is_dead(game.position.cells)
