"""What every game and rule must do."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from occurses import Game, IllegalMove
from occurses.rules import Move
from occurses.rules.notation import format_board, format_move, parse_board, parse_move
from tests.added_games import ADDED_SPECS, line_loses
from tests.helpers import SPECS, play_randomly, played, positions, random_game, spec_id
from tests.referee import naive_runs

pytestmark = [
    pytest.mark.parametrize("spec", SPECS + ADDED_SPECS, ids=spec_id),
    pytest.mark.usefixtures("added_games"),
]
seeds = st.integers(0, 10**6)


@pytest.mark.sampled(3)
@given(seed=seeds)
def test_games_end_as_the_naive_referee_says(spec, seed):
    name, rule, _ = spec
    game, random, seen = Game(*spec), Random(seed), []
    while not game.outcome:
        mover, other = ("p1", "p2") if game.ply % 2 == 0 else ("p2", "p1")
        play_randomly(game, random)
        seen.append((game.board, other))
        runs = naive_runs(game.board, game.rules.size[2], exact=rule == "exactly-five")
        expected = None
        if runs:
            expected = "p1" if "order-chaos" in name else other if line_loses(spec) else mover
        elif not set("".join(game.board)) & set(".-"):
            expected = "p2" if "order-chaos" in name else "draw"
        elif seen.count(seen[-1]) == 3:
            expected = "draw"
        assert (game.outcome and game.outcome.result) == expected
    assert set(map(frozenset, game.outcome.runs)) == runs


@pytest.mark.parametrize("seed", range(3))
def test_check_accepts_exactly_the_listed_moves(spec, seed):
    game = random_game(spec, seed, 12)
    rules, squares = game.rules, range(game.rules.grid.area)
    origins = [None, *squares] if rules.moves_pieces else [None]
    for position in positions(game)[:-1]:
        accepted = set()
        for move in (Move(s, mark, origin) for s in squares for mark in "XO" for origin in origins):
            try:
                rules.check(position, move)
                accepted.add(move)
            except IllegalMove as refusal:
                assert str(refusal)
        assert accepted == set(rules.moves(position)) != set()


@pytest.mark.sampled(4)
@given(seed=seeds)
def test_moves_and_boards_survive_being_written(spec, seed):
    game = random_game(spec, seed)
    other_game = played(game.moves, *spec)
    assert positions(other_game) == positions(game)
    assert parse_board(game.rules, f"{'/'.join(game.board)} {game.turn}") == game.position
    game.undo()
    for move in game.rules.moves(game.position):
        assert parse_move(game.rules, game.position, format_move(game.rules, move)) == move


@pytest.mark.sampled(4)
@given(seed=seeds)
def test_undo_and_redo_retrace_the_game(spec, seed):
    game = random_game(spec, seed)
    line, outcome = positions(game), game.outcome
    with pytest.raises(IllegalMove, match="over"):
        game.play("0 0 X")
    for position in line[-2::-1]:
        was_undone = game.undo()
        assert was_undone
        assert game.position == position
        assert game.outcome is None
    was_undone = game.undo()
    assert not was_undone
    for position in line[1:]:
        was_redone = game.redo()
        assert was_redone
        assert game.position == position
    was_redone = game.redo()
    assert not was_redone
    assert game.outcome == outcome


def test_mirror_images_end_alike(spec):
    game = random_game(spec, 1)
    rules, position = game.rules, game.position
    outcomes = [
        rules.outcome(position._replace(cells=c)) for c in rules.grid.images(position.cells)
    ]
    assert len({outcome and outcome.result for outcome in outcomes}) == 1


def test_every_symmetry_maps_the_legal_moves_onto_each_other(spec):
    game = random_game(spec, 1, 2)
    rules, position = game.rules, game.position
    squares = {move.square for move in rules.moves(position)}
    for sources in rules.grid.symmetries:
        image = position._replace(cells="".join(position.cells[source] for source in sources))
        assert {sources[move.square] for move in rules.moves(image)} == squares


def test_no_mark_on_an_idle_square_opens_or_closes_a_line(spec):
    for position in positions(random_game(spec, 3))[-12:]:
        rules, cells = Game(*spec).rules, position.cells
        open_lines = list(rules.open_lines(cells))
        for square, mark in product(rules.idle_squares(cells), "XO"):
            if cells[square] == ".":
                after = cells[:square] + mark + cells[square + 1 :]
                assert list(rules.open_lines(after)) == open_lines


@pytest.mark.sampled(6)
@given(seed=seeds)
def test_a_game_goes_on_alike_from_its_board(spec, seed):
    game = random_game(spec, seed, seed % 6)
    other = Game(*spec, position=format_board(game.rules, game.position))
    assert (other.board, other.turn, other.outcome) == (game.board, game.turn, game.outcome)
    assert other.legal_moves == game.legal_moves
    assert not (other.moves)
    assert not (other.undo())
    for move in game.legal_moves[:1]:
        game.play(move)
        other.play(move)
        assert (other.position, other.moves) == (game.position, [move])
