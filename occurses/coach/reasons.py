"""This module finds what a move does, as facts about the board.

The facts come from the rules, so they suit any game.
"""

from enum import Enum, auto
from typing import NamedTuple

from ..engine import Analysis, Five
from ..rules import EMPTY, MARKS, SIDES, Move, OrderChaos, Position, Rules
from ..rules.grid import read

TELLING = 3  # So many marks on a line are worth a mention.
Threats = dict[Move, range]  # the moves that win at once, and the run that each makes
Counts = dict[Five, int]  # the number of marks on each line


class Point(Enum):
    """A Point is a kind of thing that a move can do."""

    COMPLETES = auto()
    FILLS = auto()
    BLOCKS = auto()
    ONLY_BLOCK = auto()
    THREAT = auto()
    OPEN_ENDS = auto()  # one line, to be completed at either end
    DOUBLE_THREAT = auto()
    POISONED_BLOCK = auto()  # The first line can be stopped only by helping the second.
    PAIRS = auto()
    UNLIKE_ENDS = auto()
    BUILDS = auto()
    SPOILS = auto()
    NARROWS = auto()  # It spoils a line, but that line's marks are on another too.
    HELPS = auto()  # It adds to a line of the opponent's.
    WAITS = auto()


class Reason(NamedTuple):
    point: Point
    lines: tuple[range, ...] = ()
    number: int = 0  # of the marks on the first line
    mark: str = ""  # the mark that would fill it, if that is not the move's own
    threat: Analysis | None = None  # a win whose plan is broken by spoiling that line


def explain(
    rules: Rules, position: Position, analysis: Analysis, threat: Analysis | None = None
) -> tuple[Reason, ...]:
    """Say what the analysis's move does. `threat` is a win whose plan it is known to break."""
    move = analysis.move
    after = rules.play(position, move)
    if rules.outcome(after, move):
        if runs := tuple(rules.runs(after.cells, move.square)):
            return (Reason(Point.COMPLETES, runs, number=len(runs[0])),)
        return (Reason(Point.FILLS),)
    built, spoilt = lines_changed(rules, position, move)
    defence = _block(rules, position, move) or _break(rules, after, spoilt, threat)
    found = [each for each in (defence, _threat(rules, after, position.side)) if each]
    if not found:
        ends = _unlike_ends(rules, after, move)
        found = [ends] if ends else _quiet_gains(rules, after, built, spoilt)
    if analysis.pairs:
        found.append(Reason(Point.PAIRS))
    elif not _wants(rules, after, move.mark) and max(built.values(), default=0) >= TELLING:
        found.append(fullest(rules, Point.HELPS, built))
    return tuple(found) or (Reason(Point.WAITS),)


def lines_changed(rules: Rules, position: Position, move: Move) -> tuple[Counts, Counts]:
    """Find which possible winning lines a move adds a mark to, and which it makes impossible.

    Each of the two results maps a line to the number of marks on it.
    """
    cells = rules.play(position, move).cells
    built: Counts = {}
    spoilt: Counts = {}
    for line in rules.grid.lines:
        if move.square not in line and move.square not in rules.spoilers(line):
            continue
        for mark in MARKS:
            marks = read(cells, line).count(mark)
            if rules.is_open(cells, line, mark):
                if mark == move.mark and move.square in line:
                    built[Five(line, mark)] = marks
            elif rules.is_open(position.cells, line, mark):
                spoilt[Five(line, mark)] = marks
    return built, spoilt


def fullest(rules: Rules, point: Point, counts: Counts) -> Reason:
    """Make a Reason about the line in `counts` that has the most marks.

    A second line is included if it has as many, in another row, column or diagonal.
    """
    first = max(counts, key=counts.__getitem__)
    alike = [
        five.line for five in counts if (counts[five], five.mark) == (counts[first], first.mark)
    ]
    lines = {rules.grid.track_of(line): line for line in alike}
    most_lines = 2 if counts[first] > 1 else 1
    return Reason(point, tuple(lines.values())[:most_lines], counts[first], first.mark)


def is_forced(rules: Rules, position: Position, move: Move) -> bool:
    """Tell whether this is the only move that stops the opponent's threat to win at once."""
    threats = _threats(rules, position.cells, 1 - position.side)
    blocks = (each for each in rules.moves(position) if _stops(rules, position, each, threats))
    return bool(threats) and list(blocks) == [move]


def _threats(rules: Rules, cells: str, side: int, among: Threats | None = None) -> Threats:
    """Map each move that would win at once for this side to the run that it would make.

    If `among` is given, only its moves are checked, to see which earlier threats remain.
    """
    position, found = Position(cells, side), {}
    for move in among or rules.moves(position):
        after = rules.play(position, move)
        made = cells[move.square] == EMPTY and rules.runs(after.cells, move.square)
        if made and rules.run_result(after, move.mark) == SIDES[side]:
            found[move] = made[0]
    return found


def _stops(rules: Rules, position: Position, move: Move, threats: Threats) -> bool:
    """Tell whether a move meets these threats without carrying one out. It may allow others."""
    cells = rules.play(position, move).cells
    return move not in threats and not _threats(rules, cells, 1 - position.side, threats)


def _aftermath(rules: Rules, position: Position, move: Move) -> list[range]:
    """List the runs that this move makes, or lets the opponent make at once."""
    after = rules.play(position, move)
    return rules.runs(after.cells, move.square) or list(_threats(rules, *after).values())


def _block(rules: Rules, position: Position, move: Move) -> Reason | None:
    """Give a reason if the move safely stops a win in one."""
    threats = _threats(rules, position.cells, 1 - position.side)
    if not threats:
        return None
    blocks = [each for each in rules.moves(position) if _stops(rules, position, each, threats)]
    safe = [each for each in blocks if not _aftermath(rules, position, each)]
    if move not in safe:
        return None
    return Reason(Point.ONLY_BLOCK if len(safe) == 1 else Point.BLOCKS, tuple(threats.values())[:1])


def _break(rules: Rules, after: Position, spoilt: Counts, threat: Analysis | None) -> Reason | None:
    """Give a reason if the move spoils a line of the threat's plan."""
    cut = [five for five in threat.plan if five in spoilt] if threat else []
    if not cut:
        return None
    return _spoiling(rules, after, {cut[0]: spoilt[cut[0]]})._replace(threat=threat)


def _threat(rules: Rules, after: Position, side: int) -> Reason | None:
    """Give a reason if this side, having just moved, threatens to win at once."""
    threats = _threats(rules, after.cells, side)
    if not threats or _threats(rules, *after):
        return None
    runs = tuple(dict.fromkeys(threats.values()))
    blocks = [move for move in rules.moves(after) if _stops(rules, after, move, threats)]
    if not blocks and len(runs) > 1:
        one_line = len({rules.grid.track_of(run) for run in runs}) == 1
        return Reason(Point.OPEN_ENDS if one_line else Point.DOUBLE_THREAT, runs)
    if blocks and rules.either_mark:
        helped = [_aftermath(rules, after, block) for block in blocks]
        if all(helped):
            return Reason(Point.POISONED_BLOCK, (runs[0], helped[0][0]))
    return Reason(Point.THREAT, runs[:1])


def _wants(rules: Rules, after: Position, mark: str) -> bool:
    """Tell whether the side that has just moved would win by a run of this mark."""
    return rules.run_result(after, mark) == SIDES[1 - after.side]


def _unlike_ends(rules: Rules, after: Position, move: Move) -> Reason | None:
    """Give a reason if Order's move leaves X and O at the two ends of a line of six."""
    if not all(_wants(rules, after, mark) for mark in MARKS):
        return None
    for track in rules.grid.tracks:
        text = read(after.cells, track)
        if (
            len(track) == rules.grid.length + 1
            and move.square in (track[0], track[-1])
            and {text[0], text[-1]} == set(MARKS)
            and not set(MARKS) <= set(text[1:-1])
        ):
            return Reason(Point.UNLIKE_ENDS, (track,))
    return None


def _quiet_gains(rules: Rules, after: Position, built: Counts, spoilt: Counts) -> list[Reason]:
    """Give reasons for a move with no threat: the line that it builds, or the one it spoils.

    The line with more marks is named. The other is named too if it has at least TELLING marks.
    """
    built = {five: marks for five, marks in built.items() if _wants(rules, after, five.mark)}
    # Only in Order and Chaos is it worth saying that a line with no marks yet has been spoilt.
    least = 0 if isinstance(rules, OrderChaos) else 1
    spoilt = {
        five: marks
        for five, marks in spoilt.items()
        if marks >= least and not _wants(rules, after, five.mark)
    }
    gains = [fullest(rules, Point.BUILDS, built)] if built else []
    if spoilt:
        gains.append(_spoiling(rules, after, spoilt))
    gains.sort(key=lambda gain: -gain.number)
    return gains[:1] + [gain for gain in gains[1:] if gain.number >= TELLING]


def _spoiling(rules: Rules, after: Position, spoilt: Counts) -> Reason:
    """Give the Reason for a move that blocks one of the opponent's lines.

    If the same marks can still win further along that row, column or diagonal, it only narrows
    them.
    """
    spoils = fullest(rules, Point.SPOILS, spoilt)
    tracks = {rules.grid.track_of(line): line for line in spoils.lines}
    alive = {
        Five(line, spoils.mark): marks
        for line in rules.grid.lines
        if (marks := read(after.cells, line).count(spoils.mark)) >= max(2, spoils.number)
        and rules.grid.track_of(line) in tracks
        and rules.is_open(after.cells, line, spoils.mark)
    }
    for line, _ in alive:
        tracks.pop(rules.grid.track_of(line), None)
    if tracks:
        return spoils._replace(lines=tuple(tracks.values()))
    return fullest(rules, Point.NARROWS, alive)
