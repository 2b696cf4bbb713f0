"""The commands that print an answer and end."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..engine import Clock, Engine, strategy_moves, verdict_of
from ..library.words import saved_game
from ..proofs.census import take_census
from ..proofs.proof import Disproof, Proof
from ..record import Record
from ..rules import DRAW, SIDES, OrderChaos, Refusal, Rules
from ..rules.notation import is_row, parse_board
from ..saves.folder import saved_games
from ..session.phrases import is_classic, result_line
from ..streams import complain, decode, printable, say
from ..study.review import PATIENCE, Review
from ..study.words import comment


def boards_in(rules: Rules, lines: Iterable[bytes]) -> Iterator[bytes]:
    """A board is one line, or its rows on a line each as plain mode prints them."""
    results = [result_line(rules, result) for result in (*SIDES, DRAW)]
    rows: list[str] = []
    after_rows = False
    for line in lines:
        text = ""
        with suppress(Refusal):
            text = decode(line).strip()
        # Of boards side by side, the last is the present one.
        row = text.rpartition("   ")[2] if is_classic(rules) and not is_row(rules, text) else text
        if is_row(rules, row) and "/" not in text:
            rows.append(row)
            if after_rows := len(rows) == rules.grid.rows:
                yield "/".join(rows).encode()
                rows = []
            continue
        if rows:
            yield "/".join(rows).encode()
        if not (after_rows and text in results):
            yield line
        rows, after_rows = [], False
    if rows:
        yield "/".join(rows).encode()


def solve(rules: Rules, boards: Iterable[bytes], seconds: float, as_json: bool) -> int:
    status, engine = 0, Engine(rules)
    for number, board in enumerate(boards, 1):
        given = {"board": board.decode(errors="replace").strip()}
        try:
            position = parse_board(rules, decode(board))
        except Refusal as refusal:
            say(json.dumps(given | {"error": str(refusal)}) if as_json else "INVALID")
            complain(f"board {number}: {refusal}")
            status = 1
            continue
        found = verdict_of(rules, engine.analyse(position, Clock(seconds)))
        columns = f"{found.result}\t{found.move or '-'}"
        say(json.dumps(given | found._asdict()) if as_json else columns)
    return status


def prove(rules: Rules) -> int:
    if not isinstance(rules, OrderChaos):
        raise Refusal(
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


def count(rules: Rules) -> int:
    census = take_census(rules)
    say(f"positions: {census.positions}")
    say(f"positions up to symmetry: {census.distinct_positions}")
    say(f"final positions up to symmetry: {census.distinct_final_positions}")
    if census.games is None:
        complain("The games are too many to count, since positions can repeat.")
    else:
        say(f"games: {census.games}")
    return 0


def review(record: Record, seconds: float) -> int:
    rules = record.game.rules
    found = Review(record.rounds, lambda: seconds, PATIENCE)
    for node in found.run(Engine(rules)):
        round_two = "round 2: " if record.first_round and node.parent is record.game.root else ""
        say(f"{node.ply}\t{node.text}\t{round_two}{comment(rules, found, node)}")
    return 0


def games() -> int:
    for saved in saved_games():
        say("\t".join(map(printable, [*saved_game(saved), saved.path])))
    return 0
