"""`occurses solve`, `prove` and `count`."""

import json
from collections.abc import Iterable, Iterator

from ..arguments import Parsed, Parser, shielded
from ..engine import Clock, Engine, plan_as_text, strategy_moves, verdict_of
from ..options import UsageError, as_usage_error
from ..rules import DRAW, SIDES, OrderChaos, Refusal, Rules
from ..rules.notation import is_row, parse_board
from ..session.phrases import is_classic, result_line
from ..streams import MAX_LINE, complain, say
from ..text.lines import checked, input_lines
from .census import take_census
from .proof import Disproof, Proof


def _boards_in(rules: Rules, lines: Iterable[str]) -> Iterator[str]:
    """A board is one line, or its rows on a line each as plain mode prints them."""
    results = [result_line(rules, result) for result in (*SIDES, DRAW)]
    rows: list[str] = []
    after_rows = False
    for line in lines:
        text = line.strip() if len(line) <= MAX_LINE else ""
        # Of boards side by side, the last is the present one.
        row = text.rpartition("   ")[2] if is_classic(rules) and not is_row(rules, text) else text
        if is_row(rules, row) and "/" not in text:
            rows.append(row)
            if after_rows := len(rows) == rules.grid.rows:
                yield "/".join(rows)
                rows = []
            continue
        if rows:
            yield "/".join(rows)
        if not (after_rows and text in results):
            yield line
        rows, after_rows = [], False
    if rows:
        yield "/".join(rows)


def solve(parser: Parser) -> int:
    parser.add_argument(
        "boards", nargs="*", metavar="BOARD", help="rows joined by /; default: standard input"
    )
    parser.add_argument(
        "--json", action="store_true", help="with the distance and the line, as JSON"
    )
    parser.add_game()
    parser.add_time()
    options = parser.parse_intermixed_args(list(map(shielded, parser.words)), Parsed())
    rules = options.rules()
    given: list[str] = []
    for word in options.boards:
        given.append(f"{given.pop()} {word}" if given and word in SIDES else word)
    return _solve(rules, given or _boards_in(rules, input_lines()), options.time, options.json)


def _solve(rules: Rules, boards: Iterable[str], seconds: float, as_json: bool) -> int:
    status, engine = 0, Engine(rules)
    for number, board in enumerate(boards, 1):
        given = {"board": board.strip()}
        try:
            position = parse_board(rules, checked(board))
        except Refusal as refusal:
            say(json.dumps(given | {"error": str(refusal)}) if as_json else "INVALID")
            complain(f"board {number}: {refusal}")
            status = 1
            continue
        analysis = engine.analyse(position, Clock(seconds))
        found, plan = verdict_of(rules, analysis), {"plan": plan_as_text(rules, analysis)}
        columns = f"{found.result}\t{found.move or '-'}"
        say(json.dumps(given | found._asdict() | plan) if as_json else columns)
    return status


def prove(parser: Parser) -> int:
    parser.add_game()
    rules = parser.parse().rules()
    if not isinstance(rules, OrderChaos):
        raise UsageError(
            "prove checks the strategy for Order and Chaos; solve gives other games' values"
        )
    say(f"Checking the strategy for Order under the rule {rules.rule}.")
    try:
        for step in Proof(rules, strategy_moves).steps():
            say(step)
    except Disproof as disproof:
        complain(f"occurses: NOT PROVEN: {disproof}")
        return 1
    say("Proven: the strategy wins for Order against every defence, given that one step.")
    return 0


def count(parser: Parser) -> int:
    parser.add_game()
    with as_usage_error():
        census = take_census(parser.parse().rules())
    say(f"positions: {census.positions}")
    say(f"positions up to symmetry: {census.distinct_positions}")
    say(f"final positions up to symmetry: {census.distinct_final_positions}")
    if census.games is None:
        complain("The games are too many to count, since positions can repeat.")
    else:
        say(f"games: {census.games}")
    return 0
