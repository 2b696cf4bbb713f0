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


def plan_holds(board, plan, moves, exact=False, own_marks=False):
    """Whether the attacker wins within so many moves if only the plan's fives count.

    All is text, as `solve --json` has it. The attacker is Order, or with `own_marks` the owner of
    the plan's mark. A five that Chaos completes counts as Order's next move.
    """
    rows = board.split("/")
    start = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    fives = []
    for text in plan:
        *ends, mark = text.split()
        x, y, to_x, to_y = map(int, ends)
        steps = max(abs(to_x - x), abs(to_y - y))
        dx, dy = (to_x - x) // steps, (to_y - y) // steps
        *line, after, before = [(x + n * dx, y + n * dy) for n in (*range(steps + 2), -1)]
        fives.append((line, mark, [each for each in (before, after) if exact and each in start]))
    near = {square for line, _, ends in fives for square in line + ends}
    near = sorted(square for square in near if start[square] == ".")
    empty = board.count(".")
    attack = fives[0][1] if own_marks else "XO"
    defence = "XO".replace(attack, "") or "XO"

    @cache
    def wins(marks, passes, attacker_moves, left):
        cells = start | dict(zip(near, marks, strict=True))
        needs = [
            sum(cells[square] == "." for square in line)
            for line, mark, ends in fives
            if all(cells[square] in (mark, ".") for square in line)
            and all(cells[square] != mark for square in ends)
        ]
        if 0 in needs or not needs or min(needs) > 2 * left:
            return 0 in needs
        options = [
            (marks[:at] + mark + marks[at + 1 :], passes)
            for at in range(len(near))
            for mark in (attack if attacker_moves else defence)
            if marks[at] == "."
        ] + [(marks, passes - 1)] * (passes > 0)
        results = (wins(*each, not attacker_moves, left - attacker_moves) for each in options)
        return any(results) if attacker_moves else all(results)

    first_to_move = (len(start) - empty) % 2 == 0
    return wins("." * len(near), empty - len(near), first_to_move == (attack != "O"), moves)
