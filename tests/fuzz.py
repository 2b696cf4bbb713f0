"""Mutation fuzzing of every parser: python -m tests.fuzz SECONDS [SEED]"""

import io
import sys
import time
from contextlib import suppress
from itertools import count, takewhile
from random import Random

from occurses.record import Record
from occurses.rules import Refusal
from occurses.rules.notation import parse_board
from occurses.saves import read_game
from occurses.saves.writer import dump
from occurses.text.lines import check_line, read_lines
from occurses.tui.keys import Decoder
from tests.helpers import DATA, SPECS, from_position, played, random_game, random_tree

SAVES = [path.read_bytes() for path in sorted(DATA.glob("format-*/*"))]
PIECES = [
    *(bytes([byte]) for byte in b"0123456789XOxo .-/,:#q)\t\r\n\x00\x1a\x1b\xff[]=;"),
    *(text.encode() for text in ["\ufeff", "²", "\u0663", "İ", "\u2028", " p2", "1. ", "9" * 5000]),
    *(
        b"\xff\xfe",
        b"# size: ",
        b"# rule: ",
        b"# start: ",
        b"# name: ",
        b"p1 resigns",
        b"P1 WINS",
        b"# round one: ",
        b"\x1b[<0;",
        b"\x1b[M",
        b"\x1b[200~",
    ),
]


def mutated(data, random):
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(data))
        piece = random.choice([*PIECES, b"", b"", data[random.randint(0, len(data)) :]])
        data = data[:start] + piece + data[start + random.choice([0, 0, 1, 1, 5]) :]
    return data


def try_once(seed):
    """Input is refused, or means something that survives being written out again."""
    random = Random(seed)
    spec = random.choice(SPECS)
    game = random_game(spec, seed, random.randint(1, 12))
    saved = random.choice(
        [*SAVES, dump(Record(game)), *[dump(Record(random_tree(spec, seed)))] * 4]
    )
    record = None
    with suppress(Refusal):
        record = read_game(mutated(saved, random))
    if record:
        again = read_game(dump(record))
        assert (again.game.moves, again.game.outcome) == (record.game.moves, record.game.outcome)
        record = read_game(dump(again))
        assert dump(record) == dump(again)
    with suppress(Refusal):
        pasted = from_position(
            mutated(game.as_one_line.encode(), random).decode(errors="replace"), *spec
        )
        assert pasted.outcome or pasted.legal_moves
    with suppress(Refusal):
        position = parse_board(
            game.rules, mutated("/".join(game.board).encode(), random).decode(errors="replace")
        )
        assert game.rules.outcome(position) or game.rules.moves(position)
    move = mutated(game.moves[-1].encode(), random)
    game.undo()
    for line in read_lines(io.BufferedReader(io.BytesIO(move))):
        before = game.moves
        try:
            game.play(check_line(line))
        except Refusal:
            assert game.moves == before
    other_game = played(game.moves, *spec)
    assert other_game.position == game.position
    events = Decoder().feed(mutated(b"\x1b[A", random).decode(errors="ignore"))
    assert all(event.isprintable() for event in events if isinstance(event, str))


if __name__ == "__main__":
    end = time.monotonic() + float(sys.argv[1])
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    for seed in takewhile(lambda _: time.monotonic() < end, count(first)):
        try:
            try_once(seed)
        except Exception:
            print(f"seed {seed} fails")
            raise
    print(f"{seed - first + 1} rounds, no fault")
