"""Moves, results and boards as sentences."""

from ..game import Game
from ..rules import DRAW, EMPTY, SIDES, Rules, worth
from ..rules.notation import format_move


def result_line(rules: Rules, result: str) -> str:
    """As the line protocol has it."""
    return "DRAW" if result == DRAW else f"{rules.winner_labels[SIDES.index(result)]} WINS"


def winner(rules: Rules, result: str) -> str:
    return rules.side_names[SIDES.index(result)]


def ending(rules: Rules, result: str) -> str:
    return "it is a draw" if result == DRAW else f"{winner(rules, result)} wins"


def prospect(rules: Rules, result: str | None) -> str:
    if result is None:
        return "unproven"
    return "a draw with best play" if result == DRAW else f"{winner(rules, result)} is winning"


def place(rules: Rules, square: int) -> str:
    return "column {}, row {}".format(*rules.grid.point(square))


def last_move(game: Game, spoken: bool) -> str:
    rules, move = game.rules, game.last_move
    if move is None:
        return "The board is empty."
    mover, mark = rules.side_names[1 - game.position.side], rules.show(move.mark)
    if not spoken:
        return f"{mover} played {format_move(rules, move)}."
    if move.origin is None:
        return f"{mover} placed {mark} at {place(rules, move.square)}."
    return f"{mover} moved from {place(rules, move.origin)} to {place(rules, move.square)}."


def standing(game: Game, spoken: bool) -> str:
    """Whose turn it is, or how the game ended."""
    rules, outcome = game.rules, game.outcome
    if outcome is None:
        return f"{rules.side_names[game.position.side]} to move."
    ends = [[place(rules, rules.grid.square(*run[end])) for end in (0, -1)] for run in outcome.runs]
    where = "".join(f", from {first} to {last}" for first, last in ends) if spoken else ""
    return sentence(f"{ending(rules, outcome.result)}: {outcome.reason}{where}")


def board_rows(game: Game) -> list[str]:
    rules = game.rules
    lines = []
    for y, row in enumerate(rules.grid.split(game.position.cells)):
        marks = [f"{rules.show(cell)} in column {x}" for x, cell in enumerate(row) if cell != EMPTY]
        lines.append(f"Row {y}: {', '.join(marks) or 'empty'}.")
    return lines


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def value_sign(result: str | None, side: int) -> str:
    """What a move with this result does for the side that makes it."""
    return "?" if result is None else {1: "+", 0: "=", -1: "-"}[worth(result, side)]
