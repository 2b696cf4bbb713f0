"""What a move does, as facts about the board. They come from the rules, so they suit any game."""

from enum import Enum, auto
from typing import NamedTuple

from ..engine import Analysis
from ..rules import DRAW, EMPTY, MARKS, SIDES, Move, Position, Rules
from ..rules.grid import read
from .readout import track_of

Threats = dict[Move, range]  # the moves that win at once, and the run that each makes


class Point(Enum):
    COMPLETES = auto()
    FILLS = auto()
    BLOCKS = auto()
    ONLY_BLOCK = auto()
    THREAT = auto()
    OPEN_ENDS = auto()  # one line, to be completed at either end
    DOUBLE_THREAT = auto()
    POISONED_BLOCK = auto()  # the first line can be stopped only by helping the second
    PAIRS = auto()
    UNLIKE_ENDS = auto()
    BUILDS = auto()
    SPOILS = auto()
    WAITS = auto()


class Reason(NamedTuple):
    point: Point
    lines: tuple[range, ...] = ()
    number: int = 0  # of the marks on the line, of the lines spoilt, or of the pairs


def explain(rules: Rules, position: Position, analysis: Analysis) -> tuple[Reason, ...]:
    """Why the analysis chose its move. Each reason is true of the board after it."""
    move = analysis.move
    after = rules.play(position, move)
    if rules.outcome(after, move):
        runs = tuple(rules.runs(after.cells, move.square))
        return (
            Reason(Point.COMPLETES, runs, number=len(runs[0])) if runs else Reason(Point.FILLS),
        )
    pairs = Reason(Point.PAIRS, number=len(analysis.pairs)) if analysis.pairs else None
    sharp = (_block(rules, position, move), _threat(rules, after, position.side), pairs)
    return tuple(filter(None, sharp)) or (
        _unlike_ends(rules, after, move) or _quiet_gain(rules, position, move),
    )


def _threats(rules: Rules, cells: str, side: int, among: Threats | None = None) -> Threats:
    position, found = Position(cells, side), {}
    for move in among or rules.moves(position):
        after = rules.play(position, move)
        made = cells[move.square] == EMPTY and rules.runs(after.cells, move.square)
        if made and rules.run_result(after, move.mark) == SIDES[side]:
            found[move] = made[0]
    return found


def _stops(rules: Rules, position: Position, move: Move, threats: Threats) -> bool:
    """Whether the move meets these threats without carrying one out. It may allow others."""
    cells = rules.play(position, move).cells
    return move not in threats and not _threats(rules, cells, 1 - position.side, threats)


def _aftermath(rules: Rules, position: Position, move: Move) -> list[range]:
    """The runs that this move makes, or lets the opponent make."""
    after = rules.play(position, move)
    return rules.runs(after.cells, move.square) or list(_threats(rules, *after).values())


def _block(rules: Rules, position: Position, move: Move) -> Reason | None:
    threats = _threats(rules, position.cells, 1 - position.side)
    if not threats:
        return None
    blocks = [each for each in rules.moves(position) if _stops(rules, position, each, threats)]
    safe = [each for each in blocks if not _aftermath(rules, position, each)]
    if move not in safe:
        return None
    return Reason(Point.ONLY_BLOCK if len(safe) == 1 else Point.BLOCKS, (*threats.values(),)[:1])


def _threat(rules: Rules, after: Position, side: int) -> Reason | None:
    threats = _threats(rules, after.cells, side)
    if not threats or _threats(rules, *after):
        return None
    runs = tuple(dict.fromkeys(threats.values()))
    blocks = [move for move in rules.moves(after) if _stops(rules, after, move, threats)]
    if not blocks and len(runs) > 1:
        one_line = len({track_of(rules.grid, run) for run in runs}) == 1
        return Reason(Point.OPEN_ENDS if one_line else Point.DOUBLE_THREAT, runs)
    if blocks and len(rules.marks(side)) > 1:
        helped = [_aftermath(rules, after, block) for block in blocks]
        if all(helped):
            return Reason(Point.POISONED_BLOCK, (runs[0], helped[0][0]))
    return Reason(Point.THREAT, runs[:1])


def _wants(rules: Rules, after: Position, mark: str) -> bool:
    """Whether the side that has just moved would win by a run of this mark."""
    return rules.run_result(after, mark) == SIDES[1 - after.side]


def _unlike_ends(rules: Rules, after: Position, move: Move) -> Reason | None:
    for track in rules.grid.tracks if all(_wants(rules, after, mark) for mark in MARKS) else ():
        text = read(after.cells, track)
        if (
            len(track) == rules.grid.length + 1
            and move.square in (track[0], track[-1])
            and {text[0], text[-1]} == set(MARKS)
            and not set(MARKS) <= set(text[1:-1])
        ):
            return Reason(Point.UNLIKE_ENDS, (track,))
    return None


def _quiet_gain(rules: Rules, position: Position, move: Move) -> Reason:
    after = rules.play(position, move)
    built: dict[range, int] = {}  # each with the number of marks on it
    spoilt: dict[range, int] = {}
    for line in rules.grid.lines:
        for mark in MARKS if move.square in (*line, *rules.spoilers(line)) else ():
            marks = read(after.cells, line).count(mark)
            if rules.is_open(after.cells, line, mark):
                if _wants(rules, after, mark) and mark == move.mark and move.square in line:
                    built[line] = marks
            elif not _wants(rules, after, mark) and rules.is_open(position.cells, line, mark):
                spoilt[line] = marks
    if built and max(built.values()) >= max(spoilt.values(), default=0):
        best = max(built, key=built.__getitem__)
        return Reason(Point.BUILDS, (best,), number=built[best])
    if spoilt and (rules.full_board_result() != DRAW or any(spoilt.values())):
        return Reason(Point.SPOILS, (max(spoilt, key=spoilt.__getitem__),), number=len(spoilt))
    return Reason(Point.WAITS)
