"""The engine at one second a position: python -m tests.benchmarks.solver [PART ...]"""

import resource
import sys
import time
from collections import Counter
from statistics import mean

from occurses import Game
from occurses.coach.plans import as_lines
from occurses.engine import Aim, Clock, Engine
from occurses.puzzles.making import make_puzzle
from occurses.rules import find_rules
from occurses.rules.notation import format_move, parse_board
from occurses.study.review import PATIENCE, Review
from tests.helpers import played, sample_games, table


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def answer(rules, position, seconds=1, aim=Aim.LINE):
    return Engine(rules).analyse(position, Clock(seconds), aim)


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})"


def positions():
    tally, times = Counter(), []
    for row in table("positions.tsv"):
        rules = find_rules("order-chaos", row["rule"])
        found, seconds = timed(answer, rules, parse_board(rules, row["board"]))
        times.append(seconds)
        keep = row["moves_that_keep_the_win"]
        tally["proven"] += found.result is not None
        tally["wrong"] += found.result not in (None, row["winner"])
        tally["won"] += keep != "-"
        tally["kept"] += format_move(rules, found.move) in keep.split(",")
    print(f"wrong claims: {tally['wrong']}; proven: {share(tally['proven'], len(times))}")
    print(f"win kept: {share(tally['kept'], tally['won'])}")
    print(f"time: mean {mean(times):.3f} s, longest {max(times):.3f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def distances():
    seen, exact, wrong = Counter(), Counter(), 0
    for row in table("distances.tsv"):
        rules, label = find_rules("order-chaos", row["rule"]), row["win_in"]
        found = answer(rules, parse_board(rules, row["board"]))
        seen[label] += 1
        exact[label] += found.is_exact
        if found.at_most is not None and label.startswith(">"):
            wrong += found.at_most <= int(label[1:])
        elif found.at_most is not None:
            wrong += not found.at_least <= int(label) <= found.at_most
        if found.is_exact and row["best_moves"] != "-":
            wrong += format_move(rules, found.move) not in row["best_moves"].split(",")
    short = [label for label in seen if label in "12345"]
    print(f"wrong bounds, or slow moves with exact ones: {wrong}")
    print("exact, up to five:", share(sum(map(exact.get, short)), sum(map(seen.get, short))))
    print("exact, by length:", *(f"{n}: {exact[n]}/{seen[n]}" for n in sorted(seen)), sep="  ")


def openings():
    games = [played(moves[:ply]) for moves in sample_games() for ply in range(1, 10)]
    proven = sum(bool(answer(g.rules, g.position, 1, Aim.RESULT).result) for g in games)
    print("proven after moves 1 to 9:", share(proven, len(games)))
    for rule in ("five-or-more", "exactly-five"):
        for move in ("0 0 X", "1 0 X", "2 0 X", "1 1 X", "2 1 X", "2 2 X"):
            game = played([move], "order-chaos", rule)
            found, seconds = timed(answer, game.rules, game.position, 5, Aim.RESULT)
            print(f"{rule}, {move}: {found.result} in {seconds:.2f} s")


def reviews():
    whole, times = 0, []
    for moves in sample_games():
        game = played(moves)
        review = Review([game], lambda: 1, PATIENCE)
        times.append(timed(review.run, Engine(game.rules))[1])
        whole += all(map(review.result, game.line))
    print("games with every position proven:", share(whole, len(times)))
    print(f"time: mean {mean(times):.1f} s, longest {max(times):.1f} s")


def costs():
    tally, times = Counter(), []
    for row in table("costs.tsv"):
        game = played(row["moves"].split(","))
        review = Review([game], lambda: 0.3, PATIENCE)
        times.append(timed(review.run, Engine(game.rules))[1])
        signs = {str(mistake.node.ply): mistake.sign for mistake in review.mistakes}
        for kind in ("costly", "harmless"):
            tally.update((kind, signs.get(ply)) for ply in row[kind].split(",") if ply != "-")
    totals = Counter(kind for kind, _ in tally.elements())
    print("costly moves marked ?:", share(tally["costly", "?"], totals["costly"]))
    print("harmless ones left alone:", share(tally["harmless", None], totals["harmless"]))
    print(f"time: mean {mean(times):.1f} s, longest {max(times):.1f} s")


def plans():
    small, seen = Counter(), Counter()
    for row in table("distances.tsv"):
        if row["win_in"] in ("3", "4", "5"):
            rules = find_rules("order-chaos", row["rule"])
            position = parse_board(rules, row["board"])
            lines = as_lines(rules, answer(rules, position).plan)
            seen[position.side] += 1
            small[position.side] += 0 < len(lines) <= int(row["win_in"]) + 1
    print(
        "wins in N = 3 to 5 with a plan of N + 1 lines at most:", share(small.total(), seen.total())
    )
    for side, name in enumerate(("Order", "Chaos")):
        print(f"with {name} to move:", share(small[side], seen[side]))


def others():
    for size in [(4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4), (6, 5, 4), (6, 6, 4)]:
        game = Game("mnk", size=size)
        found, seconds = timed(answer, game.rules, game.position, 60, Aim.RESULT)
        print(f"m,n,k {size}: {found.result} in {seconds:.2f} s")


def puzzles():
    for rung in range(5):
        times = [timed(make_puzzle, seed, rung)[1] for seed in range(20)]
        print(f"puzzle {rung + 1}: mean {mean(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    for part in (positions, distances, openings, reviews, costs, plans, others, puzzles):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
