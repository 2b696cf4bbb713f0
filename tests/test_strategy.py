"""Every claim beside a board in docs/strategy.md is checked against the engine."""

import re

import pytest

from occurses import Game
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.rules.notation import parse_move
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "strategy.md").read_text(encoding="utf-8")
DIAGRAMS = re.findall(r"(?m)^      0 1 2 3 4 5\n((?:    \d .*\n){6})", PAGE)


def result_after(game, move):
    position = game.rules.play(game.position, move)
    return Engine(game.rules).analyse(position, Clock(), AnalysisScope.RESULT).result


def wins_within(game, move, moves):
    """Whether Order wins after this move, in so many more of its own."""
    position = game.rules.play(game.position, parse_move(game.rules, game.position, move))
    return Engine(game.rules).settle(position, "p1", moves, Clock(), frozenset()).result == "p1"


def is_true(claim, game, letters):
    rules = game.rules
    match claim.removesuffix(".").replace(",", "").split():
        case [x, y, mark, "wins" | "loses" as verb, "in", count, "moves"]:
            move, more = f"{x} {y} {mark}", int(count) - (1 if verb == "wins" else 0)
            is_right_side = (verb == "wins") == (game.turn == "p1")
            return (
                is_right_side
                and wins_within(game, move, more)
                and not wins_within(game, move, more - 1)
            )
        case ["After", x, y, mark, "Order", "needs", "at", "least", count, "moves", "more"]:
            return not wins_within(game, f"{x} {y} {mark}", int(count) - 1)
        case [x, y, mark, "keeps", "the", "win"]:
            return (
                result_after(game, parse_move(rules, game.position, f"{x} {y} {mark}")) == game.turn
            )
        case [x, y, mark, "gives", "the", "win", "away"]:
            return (
                result_after(game, parse_move(rules, game.position, f"{x} {y} {mark}")) != game.turn
            )
        case ["Every", "winning", "move", "is", "in", "the", "centre"]:
            moves = rules.moves(game.position)
            on_border = [move for move in moves if {0, 5} & set(rules.grid.point(move.square))]
            return all(result_after(game, move) != game.turn for move in on_border)
        case ["Every", "open", "line", "holds", "a", "pair", *_]:
            pairs = [
                {at for at, each in enumerate(letters) if each == name}
                for name in set(letters) - set(".XO")
            ]
            lines = rules.open_lines(game.position.cells)
            return all(
                any(len(pair & set(line)) == len(pair) == 2 for pair in pairs) for line in lines
            )
    pytest.fail(f"no check is known for: {claim}")


def test_every_board_with_coordinates_is_found():
    assert len(DIAGRAMS) == PAGE.count(" to move") > 5


@pytest.mark.parametrize("diagram", DIAGRAMS, ids=range(1, len(DIAGRAMS) + 1))
def test_the_claims_beside_a_board_are_true(diagram):
    rows = diagram.splitlines()
    letters = "".join(row[6:17].replace(" ", "") for row in rows)
    turn, *claims = filter(None, (row[17:].strip() for row in rows))
    board = "/".join(re.findall(".{6}", re.sub("[a-z]", ".", letters)))
    game = Game(rule="exactly-five" if "exactly-five" in turn else None, position=board)
    assert claims
    assert turn.startswith(game.rules.side_names[game.position.side])
    assert [claim for claim in claims if not is_true(claim, game, letters)] == []
