"""Writes the opening book, on every core.

    python -m tests.book results RULE NODES [CORES]
    python -m tests.book quickest AT_LEAST AT_MOST

These commands made the book:

    python -m tests.book results five-or-more 3000000
    python -m tests.book results exactly-five 50000
    python -m tests.book quickest 8 12

`results` gives each opening so many positions of search. It adds to the file as it goes, so it can
be stopped and started again, and it goes back to the open ones if NODES has grown.
"""

import csv
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from itertools import product

from occurses.engine import Clock
from occurses.engine.order import book, prover, search
from occurses.engine.order.ends import ends_of
from occurses.engine.order.orientations import standard_orientations
from occurses.engine.order.solver import OrderSolver
from occurses.engine.targets import targets_of
from occurses.rules import Move, find_rules

RULES = ("five-or-more", "exactly-five")
COLUMNS = ("rule", "board", "result", "square", "mark", "at_least", "at_most", "by_ends", "nodes")
EMPTY_BOARD = "." * 36
FIRST_MOVES = [Move(square, "X") for square in (0, 1, 2, 7, 8, 14)]
AT_ONCE = 1000  # nodes: what is proven in fewer needs no entry
WIDTH = 5


def read_rows():
    lines = [line for line in book.FILE.read_text().splitlines() if line != book.LAST_LINE]
    return {(row["rule"], row["board"]): row for row in csv.DictReader(lines, delimiter="\t")}


def write_rows(rows):
    draft = book.FILE.with_suffix(".draft")
    with draft.open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[key] for key in sorted(rows))
        print(book.LAST_LINE, file=file)
    draft.replace(book.FILE)


def openings(most_marks):
    boards = {EMPTY_BOARD}
    for _ in range(most_marks):
        boards = {
            standard_orientations(cells[:square] + mark + cells[square + 1 :])[0].cells
            for cells, square, mark in product(boards, range(36), "XO")
            if cells[square] == "."
        }
        yield from sorted(boards)


def prove(rule, cells, nodes):
    """The board's row, by a search that knows nothing of the book."""
    rules, clock = find_rules("order-chaos", rule), Clock(nodes=nodes)
    solver = OrderSolver(rules)
    solver.prepare(clock, frozenset())
    found = solver.solve_without_book(rules.position_from(cells))
    bounds = found.at_least or 0, found.at_most or 0
    spent = min(clock._nodes, nodes)
    values = rule, cells, found.result or "unknown", *found.move[:2], *bounds, +found.by_ends, spent
    return dict(zip(COLUMNS, map(str, values), strict=True))


def large_tables():
    search.MAX_ENTRIES = search.MAX_CHAINS = 5_000_000
    prover.MAX_NODES = 30_000


def results(rule, nodes, workers=None):
    rows = read_rows()

    def is_done(cells):
        row = rows.get((rule, cells))
        return row and (row["result"] != "unknown" or int(row["nodes"]) >= nodes)

    wanted = [cells for cells in openings(book.MOST_MARKS) if not is_done(cells)]
    with ProcessPoolExecutor(workers, initializer=large_tables) as pool:
        for future in as_completed([pool.submit(prove, rule, cells, nodes) for cells in wanted]):
            row = future.result()
            if int(row["nodes"]) >= AT_ONCE:
                rows[rule, row["board"]] = row
                write_rows(rows)


def wins_within(rule, first_move, moves, width=None):
    """With a width, Order also keeps to the lines through the centre, so False proves nothing."""
    rules = find_rules("order-chaos", rule)
    solver = OrderSolver(rules)
    central = sum(ends.between for ends in ends_of(targets_of(rules)))
    with solver.counting(central if width else 0):
        return not solver.escape(rules.play(rules.start, first_move), moves - 1, width)


def quickest(at_least, at_most):
    """Proves both bounds for the empty board, and then writes them.

    Whatever wins under exactly-five wins as soon under five-or-more, so each takes one rule only.
    """
    rows = [prove(rule, EMPTY_BOARD, 0) for rule in RULES]
    first_move = Move(int(rows[0]["square"]), rows[0]["mark"])
    with ProcessPoolExecutor(initializer=large_tables) as pool:
        win = pool.submit(wins_within, "exactly-five", first_move, at_most, WIDTH)
        sooner = [pool.submit(wins_within, "five-or-more", m, at_least - 1) for m in FIRST_MOVES]
        if not win.result():
            sys.exit(f"No win in {at_most} was found.")
        if any(each.result() for each in sooner):
            sys.exit(f"There is a win in fewer than {at_least}.")
    bounds = {"at_least": at_least, "at_most": at_most}
    write_rows(read_rows() | {(row["rule"], EMPTY_BOARD): row | bounds for row in rows})


if __name__ == "__main__":
    command, *words = sys.argv[1:]
    arguments = [word if word in RULES else int(word) for word in words]
    {"results": results, "quickest": quickest}[command](*arguments)
