"""The engine at one second a position: python -m tests.benchmarks.solver [PART ...]"""

import resource
import sys
import time
from collections import Counter
from random import Random
from statistics import mean

from occurses import Game
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.rules import find_rules
from occurses.rules.notation import format_move, parse_board
from occurses.study.review import PATIENCE, Review
from tests.book import FIRST_MOVES, RULES
from tests.helpers import DATA, played, sample_games, table
from tests.opponents import greedy

HELD_OUT = range(5000, 5200)  # the engine's weights were fitted on seeds below 4,000


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def answer(rules, position, seconds=1, scope=AnalysisScope.LINE):
    return Engine(rules).analyse(position, Clock(seconds), scope)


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
    proven = sum(bool(answer(g.rules, g.position, 1, AnalysisScope.RESULT).result) for g in games)
    print("proven after moves 1 to 9:", share(proven, len(games)))
    for rule in RULES:
        rules = find_rules("order-chaos", rule)
        for move in FIRST_MOVES:
            found, seconds = timed(
                answer, rules, rules.play(rules.start, move), 1, AnalysisScope.RESULT
            )
            print(f"{rule}, {format_move(rules, move)}: {found.result} in {seconds:.2f} s")


def generated_opening(seed):
    """The rules and the position after each of nine moves by greedy players with noise."""
    random, game = Random(seed), Game("order-chaos", RULES[seed % 2])
    players = greedy(random.choice([4, 8, 12])), greedy(random.choice([1, 2, 4, 8]))
    while game.ply < 9 and not game.outcome:
        game.play(format_move(game.rules, players[game.ply % 2](game, random)))
        yield game.rules, game.position


def generated():
    seen, proven = Counter(), Counter()
    for seed in HELD_OUT:
        for rules, position in generated_opening(seed):
            if not rules.outcome(position):
                seen[rules.rule] += 1
                proven[rules.rule] += bool(answer(rules, position, 1, AnalysisScope.RESULT).result)
    for rule in RULES:
        print(f"{rule}, proven after moves 1 to 9:", share(proven[rule], seen[rule]))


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
        signs = {str(mistake.node.ply): mistake.sign for mistake in review.mistakes_in(game.line)}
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
            lines = {
                (rules.grid.track_of(line), mark) for line, mark in answer(rules, position).plan
            }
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
        found, seconds = timed(answer, game.rules, game.position, 60, AnalysisScope.RESULT)
        print(f"m,n,k {size}: {found.result} in {seconds:.2f} s")
    rules = find_rules("mnk", None, (15, 15, 5))
    for board in (DATA / "fours.txt").read_text().split():
        found, seconds = timed(answer, rules, parse_board(rules, board), 1, AnalysisScope.RESULT)
        print(f"a run of fours: {found.result} in {found.at_most} moves, {seconds:.2f} s")


if __name__ == "__main__":
    parts = positions, distances, openings, generated, reviews, costs, plans, others
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
