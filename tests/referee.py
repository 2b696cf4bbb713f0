"""A deliberately naive referee and minimax, which share no code with the product."""

from functools import cache


def naive_runs(rows, length, exact=False):
    """Every run as a set of (x, y), found by walking from every square in every direction."""

    def mark(x, y):
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else None

    runs = set()
    for y in range(len(rows)):
        for x in range(len(rows[0])):
            for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
                if mark(x, y) in ".-" or mark(x - dx, y - dy) == mark(x, y):
                    continue
                run = [(x, y)]
                while mark(run[-1][0] + dx, run[-1][1] + dy) == mark(x, y):
                    run.append((run[-1][0] + dx, run[-1][1] + dy))
                if len(run) == length or (len(run) > length and not exact):
                    runs.add(frozenset(run))
    return runs


def minimax(rules):
    """The result of a position by trying everything, in games where no position repeats."""

    @cache
    def result(position):
        if outcome := rules.outcome(position):
            return outcome.result
        mover, other = ("p1", "p2") if position.side == 0 else ("p2", "p1")
        best = other
        for move in rules.moves(position):
            found = result(rules.play(position, move))
            if found == mover:
                return mover
            best = "draw" if found == "draw" else best
        return best

    return result


def bounded_minimax(rules):
    """Whether `side` can force its win within so many moves of both sides."""

    @cache
    def wins(position, side, plies):
        if outcome := rules.outcome(position):
            return outcome.result == ("p1", "p2")[side]
        if plies == 0:
            return False
        results = (wins(rules.play(position, m), side, plies - 1) for m in rules.moves(position))
        return any(results) if position.side == side else all(results)

    return wins
