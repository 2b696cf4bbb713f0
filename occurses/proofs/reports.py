"""The output of `occurses solve`, `prove` and `count`."""

import json
from collections.abc import Iterable, Iterator, Sequence

from ..engine import Clock, Engine, plan_as_text, strategy_moves, verdict_of
from ..rules import DRAW, SIDES, Refusal, Rules
from ..rules.notation import is_row, parse_board
from ..session.phrases import result_line
from ..streams import MAX_LINE, complain, say
from ..text.lines import check_line, input_lines
from .census import take_census
from .proof import Disproof, Proof


def _boards_in(rules: Rules, lines: Iterable[str]) -> Iterator[str]:
    """Yield each board in the input: one line, or a line for each row as plain mode prints them.

    The result that plain mode prints under a last board is skipped.
    """
    results = [result_line(rules, result) for result in (*SIDES, DRAW)]
    rows: list[str] = []
    follows_whole_board = False
    for line in lines:
        text = line.strip() if len(line) <= MAX_LINE else ""
        if row := _row_in(rules, text):
            rows.append(row)
            follows_whole_board = len(rows) == rules.grid.rows
            if follows_whole_board:
                yield "/".join(rows)
                rows = []
            continue
        if rows:  # These are too few for a board, and will be refused.
            yield "/".join(rows)
        if not (follows_whole_board and text in results):
            yield line
        rows, follows_whole_board = [], False
    if rows:
        yield "/".join(rows)


def _row_in(rules: Rules, text: str) -> str:
    """Return the row of a board that a line holds, or an empty string."""
    if "/" in text:
        return ""
    if rules.is_classic and not is_row(rules, text):
        _, _, text = text.rpartition("   ")  # Of boards side by side, the last is the present one.
    return text if is_row(rules, text) else ""


def print_solutions(rules: Rules, words: Sequence[str], seconds: float, as_json: bool) -> bool:
    """Solve the boards in these arguments, or else those on standard input.

    Return whether every board could be read.
    """
    boards = _boards_in_arguments(words) if words else _boards_in(rules, input_lines())
    were_all_valid, engine = True, Engine(rules)
    for number, board in enumerate(boards, 1):
        given = {"board": board.strip()}
        try:
            position = parse_board(rules, check_line(board))
        except Refusal as refusal:
            say(json.dumps(given | {"error": str(refusal)}) if as_json else "INVALID")
            complain(f"board {number}: {refusal}")
            were_all_valid = False
            continue
        analysis = engine.analyse(position, Clock(seconds))
        verdict = verdict_of(rules, analysis)
        if as_json:
            say(json.dumps(given | verdict._asdict() | {"plan": plan_as_text(rules, analysis)}))
        else:
            say(f"{verdict.result}\t{verdict.move or '-'}")
    return were_all_valid


def _boards_in_arguments(words: Sequence[str]) -> list[str]:
    """Join each p1 or p2 to the Morris board before it, from which the shell has split it."""
    boards: list[str] = []
    for word in words:
        if boards and word in SIDES:
            boards[-1] += f" {word}"
        else:
            boards.append(word)
    return boards


def print_proof(rules: Rules) -> bool:
    """Check Order's strategy step by step, and tell whether it holds."""
    say(f"Checking the strategy for Order under the rule {rules.rule}.")
    try:
        for step in Proof(rules, strategy_moves).steps():
            say(step)
    except Disproof as disproof:
        complain(f"occurses: NOT PROVEN: {disproof}")
        return False
    say("Proven: the strategy wins for Order against every defence, given that one step.")
    return True


def print_census(rules: Rules) -> None:
    census = take_census(rules)
    say(f"positions: {census.positions}")
    say(f"positions up to symmetry: {census.distinct_positions}")
    say(f"final positions up to symmetry: {census.distinct_final_positions}")
    if census.games is None:
        complain("The games are too many to count, since positions can repeat.")
    else:
        say(f"games: {census.games}")
