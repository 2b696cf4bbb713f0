"""Why a move is worth making, in words. Reasons come from the rules, so they suit any game."""

from ..rules import DRAW, EMPTY, MARKS, SIDES, Move, Position, Rules
from ..rules.base import in_words
from ..rules.grid import read

Target = tuple[range, str]


def explain(rules: Rules, position: Position, move: Move) -> str:
    """A phrase that follows the move, such as "makes an open four in row 2"."""
    after = rules.play(position, move)
    if outcome := rules.outcome(after, move):
        runs = rules.runs(after.cells, move.square)
        marks = outcome.reason.removesuffix(" in a row")
        return f"completes {marks} in {_name(rules, runs[0])}" if runs else "fills the board"
    reasons = [_block(rules, position, move), _threat(rules, after, position.side)]
    return ", and ".join(filter(None, reasons)) or _quiet_gain(rules, position, move)


def _name(rules: Rules, line: range) -> str:
    grid = rules.grid
    track = next(track for track in grid.tracks if line[0] in track and line[-1] in track)
    (left, top), (right, bottom) = grid.point(track[0]), grid.point(track[-1])
    if top == bottom:
        return f"row {top}"
    if left == right:
        return f"column {left}"
    return f"the diagonal from {left} {top} to {right} {bottom}"


def _winning_runs(
    rules: Rules, cells: str, side: int, moves: list[Move] | None = None
) -> dict[Move, range]:
    """The moves, of these or of all, by which this side would win at once."""
    position, runs = Position(cells, side), {}
    for move in rules.moves(position) if moves is None else moves:
        after = rules.play(position, move)
        made = cells[move.square] == EMPTY and rules.runs(after.cells, move.square)
        if made and rules.run_result(after, move.mark) == SIDES[side]:
            runs[move] = made[0]
    return runs


def _block(rules: Rules, position: Position, move: Move) -> str | None:
    opponent = 1 - position.side
    threats = _winning_runs(rules, position.cells, opponent)

    def stops(candidate: Move) -> bool:
        cells = rules.play(position, candidate).cells
        return not (
            rules.runs(cells, candidate.square)
            or _winning_runs(rules, cells, opponent, list(threats))
            or _winning_runs(rules, cells, opponent)
        )

    if not threats or not stops(move):
        return None
    only = sum(map(stops, rules.moves(position))) == 1
    return f"{'is the only move that ' * only}stops {_name(rules, next(iter(threats.values())))}"


def _threat(rules: Rules, after: Position, side: int) -> str | None:
    threats = _winning_runs(rules, after.cells, side)
    if not threats or _winning_runs(rules, after.cells, after.side):
        return None
    names = list(dict.fromkeys(_name(rules, run) for run in threats.values()))
    if len(names) > 1:
        return f"makes two threats at once, in {names[0]} and {names[1]}"
    if len({move.square for move in threats}) > 1:
        return f"makes an open {in_words(rules.grid.length - 1)} in {names[0]}"
    return f"threatens {rules.run_name} in {names[0]}"


def _quiet_gain(rules: Rules, position: Position, move: Move) -> str:
    after = rules.play(position, move)
    mover = SIDES[position.side]
    near = [line for line in rules.grid.lines if move.square in (*line, *rules.spoilers(line))]
    built: list[Target] = []
    closed: list[Target] = []
    for line, mark in ((line, mark) for line in near for mark in MARKS):
        wanted = rules.run_result(after, mark) == mover
        if rules.is_open(after.cells, line, mark):
            if wanted and mark == move.mark and move.square in line:
                built.append((line, mark))
        elif not wanted and rules.is_open(position.cells, line, mark):
            closed.append((line, mark))

    def marks_on(target: Target) -> int:
        return read(after.cells, target[0]).count(target[1])

    if built and max(map(marks_on, built)) >= max(map(marks_on, closed), default=0):
        best = max(built, key=marks_on)
        if marks_on(best) == 1:
            return f"starts {_lines(built)}, such as {_name(rules, best[0])}"
        marks = f"{in_words(marks_on(best))} {rules.show(move.mark)}"
        return f"builds {marks} on an open line in {_name(rules, best[0])}"
    if closed and (rules.full_board_result() != DRAW or any(map(marks_on, closed))):
        fullest = _name(rules, max(closed, key=marks_on)[0])
        return f"spoils {_lines(closed)}, the fullest in {fullest}"
    return "is a waiting move"


def _lines(targets: list[Target]) -> str:
    count = len({line for line, _ in targets})
    return f"{in_words(count)} line{'s' * (count > 1)}"
