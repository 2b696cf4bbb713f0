"""What a move does, and what it does that another move does not.

The facts come from the rules and need no search, so they suit any game.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ..engine import Five
from ..rules import MARKS, SIDES, Move, OrderChaos, Position, Rules
from ..rules.grid import read
from .endings import pattern_faced
from .tactics import Tactic
from .threats import has_open_three, threats_against, threats_in

TELLING = 3  # So many marks on a line are a danger, and fewer are common.


class Point(Enum):
    """A kind of thing that a move can do.

    Of two reasons with as many marks, the one whose point comes first here is told.
    """

    COMPLETES = auto()
    OPEN_FOUR = auto()  # One line can be completed at either end.
    DOUBLE_THREAT = auto()
    POISONED_BLOCK = auto()  # The first line can be blocked only by helping the second.
    BLOCKS = auto()
    THREAT = auto()
    UNLIKE_ENDS = auto()  # X and O stand at the two ends of a line of six.
    BUILDS = auto()
    NARROWS = auto()  # It blocks a line, but the same marks can still win further along.
    HELPS = auto()  # It adds a mark to a line that the opponent wants.


DECISIVE = (Point.COMPLETES, Point.OPEN_FOUR, Point.DOUBLE_THREAT, Point.POISONED_BLOCK)
DEFENCES = (Point.BLOCKS, Point.NARROWS)


class Reason(NamedTuple):
    """One fact about a move."""

    point: Point
    lines: tuple[Five, ...]
    marks: int  # the number of marks on the first line
    is_open_three: bool = False  # whether the move makes or stops one, as `has_open_three` says

    @property
    def strength(self) -> tuple[bool, int, bool, int]:
        """A key that sorts the reasons from the weakest to the strongest."""
        return self.point in DECISIVE, self.marks, self.is_open_three, -self.point.value


@lru_cache(maxsize=1000)
def reasons_for(rules: Rules, position: Position, move: Move) -> list[Reason]:
    """List all that a move does, the strongest fact first."""
    after = rules.play(position, move)
    if runs := rules.runs(after.cells, move.square):
        return [Reason(Point.COMPLETES, (Five(runs[0], move.mark),), len(runs[0]))]
    found = [_threat(rules, after, move), _unlike_ends(rules, after, move)]
    for track in rules.grid.tracks:
        if move.square in track and move.origin not in track:
            found.append(_building(rules, position, move, track))
            found += [_blocking(rules, position, move, track, mark) for mark in MARKS]
    return sorted(filter(None, found), key=lambda reason: reason.strength, reverse=True)


def main_reason(rules: Rules, position: Position, move: Move) -> Reason | None:
    """Return the strongest thing that a move does for its own side, if it does anything.

    If it does just the same on a second line, the reason has both lines.
    """
    gains = _gains(rules, position, move)
    if len(gains) > 1 and gains[0].strength == gains[1].strength:
        first, second = gains[:2]
        if first.lines[0].mark == second.lines[0].mark:
            return Reason(first.point, first.lines + second.lines, first.marks)
    return gains[0] if gains else None


def forcing_reason(rules: Rules, position: Position, move: Move) -> Reason | None:
    """Return the reason why a move must be answered: it makes a four or an open three."""
    for reason in reasons_for(rules, position, move):
        makes_open_three = reason.point is Point.BUILDS and reason.is_open_three
        if reason.point in (*DECISIVE, Point.THREAT) or makes_open_three:
            return reason
    return None


def harm_done(rules: Rules, position: Position, move: Move) -> Reason | None:
    """Return the fullest of the opponent's lines that a move adds to, if that is worth telling."""
    for reason in reasons_for(rules, position, move):
        is_own_goal = reason.point is Point.COMPLETES and _is_opponents(rules, position, move.mark)
        if is_own_goal or (reason.point is Point.HELPS and _is_telling(rules, reason)):
            return reason._replace(point=Point.HELPS)
    return None


def difference(rules: Rules, position: Position, better: Move, worse: Move) -> Reason | None:
    """Return the strongest fact that holds for only one of two moves, if there is one.

    It is either a gain of the better move's, or, with the point HELPS, the worse move's harm.
    """
    gains = [main_reason(rules, position, better), *_gains(rules, position, better)]
    others = _gains(rules, position, worse)
    found = [gain for gain in gains if gain and not _is_matched(rules, gain, others)]
    harm, lesser_harm = harm_done(rules, position, worse), harm_done(rules, position, better)
    if harm and not (lesser_harm and lesser_harm.marks >= harm.marks):
        found.append(harm)
    return max(found, key=lambda reason: reason.strength, default=None)


def _gains(rules: Rules, position: Position, move: Move) -> list[Reason]:
    return [each for each in reasons_for(rules, position, move) if each.point is not Point.HELPS]


def _is_telling(rules: Rules, reason: Reason) -> bool:
    return reason.marks >= min(TELLING, rules.grid.length - 1)


def _is_matched(rules: Rules, gain: Reason, others: list[Reason]) -> bool:
    """Tell whether another move's gains are as good, so that this gain sets nothing apart.

    A block of a dangerous line is matched only by a block of that line. Any other gain is also
    matched by as much on other lines.
    """
    if gain.point in DECISIVE:
        return any(other.point in DECISIVE and other.marks >= gain.marks for other in others)
    is_defence = gain.point in DEFENCES
    alike = [other for other in others if (other.point in DEFENCES) == is_defence]
    as_strong = [other for other in alike if other.marks >= gain.marks]
    tracks = {rules.grid.track_of(line) for line, _ in gain.lines}
    for other in alike if is_defence else as_strong:
        if rules.grid.track_of(other.lines[0].line) in tracks:
            return True
    return len(as_strong) >= len(tracks) and not (is_defence and _is_telling(rules, gain))


def _is_opponents(rules: Rules, position: Position, mark: str) -> bool:
    """Tell whether a run of this mark is one that the opponent of the side to move wants.

    The winner may depend on who completes it, which is the opponent if it may place that mark.
    """
    opponent = 1 - position.side
    completer = opponent if mark in rules.marks(opponent) else position.side
    return rules.run_result(Position(position.cells, 1 - completer), mark) == SIDES[opponent]


def _threat(rules: Rules, after: Position, move: Move) -> Reason | None:
    """Describe the threat that a move makes, such as a four or an open four, as a Reason.

    Return None if the move threatens no win in one, or if the opponent can win first.
    """
    runs = threats_against(rules, after).values()
    own_run = next((run for run in runs if move.square in run.line), None)
    if own_run is None or threats_in(rules, after):
        return None
    faced, marks = pattern_faced(rules, after), rules.grid.length - 1
    is_own_work = faced and any(move.square in line for line, _ in faced.lines)
    if faced and is_own_work and faced.tactic is not Tactic.BLOCK_A_FOUR:
        return Reason(Point[faced.tactic.name], faced.lines, marks)
    return Reason(Point.THREAT, (own_run,), marks)


def _unlike_ends(rules: Rules, after: Position, move: Move) -> Reason | None:
    """Describe Order's trick of X and O at the two ends of a line of six, as a Reason.

    Any four between those ends then wins. Return None if the move does not do that.
    """
    if not isinstance(rules, OrderChaos) or after.side == 0:
        return None
    for track in rules.grid.tracks:
        if len(track) == rules.grid.length + 1 and move.square in (track[0], track[-1]):
            first, *middle, last = list(read(after.cells, track))
            if {first, last} == set(MARKS) and not set(MARKS) <= set(middle):
                # This is worth more than two marks on a line, and less than three.
                return Reason(Point.UNLIKE_ENDS, (Five(track, max(MARKS, key=middle.count)),), 2)
    return None


def _open_lines(rules: Rules, cells: str, track: range, mark: str) -> dict[range, int]:
    """Count the marks on each line of a row, column or diagonal that this mark can still fill."""
    length = rules.grid.length
    lines = (track[start : start + length] for start in range(len(track) - length + 1))
    return {
        line: read(cells, line).count(mark) for line in lines if rules.is_open(cells, line, mark)
    }


def _building(rules: Rules, position: Position, move: Move, track: range) -> Reason | None:
    """Describe how a move adds to a line on one row, column or diagonal, as a Reason.

    Return None unless the line then has two marks or more.
    """
    cells = rules.play(position, move).cells
    counts = _open_lines(rules, cells, track, move.mark)
    line = max(
        (each for each in counts if move.square in each), key=counts.__getitem__, default=None
    )
    if line is None or counts[line] < 2:
        return None
    point = Point.HELPS if _is_opponents(rules, position, move.mark) else Point.BUILDS
    is_three = counts[line] == rules.grid.length - 2
    is_open_three = is_three and has_open_three(rules, cells, track, move.mark)
    return Reason(point, (Five(line, move.mark),), counts[line], is_open_three)


def _blocking(
    rules: Rules, position: Position, move: Move, track: range, mark: str
) -> Reason | None:
    """Describe how a move spoils the opponent's line on one row, column or diagonal, as a Reason.

    Return None if it spoils none. A line with a single mark counts only if that mark has no
    other line left there.
    """
    if not _is_opponents(rules, position, mark):
        return None
    before, after = position.cells, rules.play(position, move).cells
    counts, left = _open_lines(rules, before, track, mark), _open_lines(rules, after, track, mark)
    line = max((each for each in counts if each not in left), key=counts.__getitem__, default=None)
    if line is None:
        return None
    marks = counts[line]
    if marks == 0 or (marks == 1 and left):
        return None
    point = Point.NARROWS if marks <= max(left.values(), default=0) else Point.BLOCKS
    was_open = marks == rules.grid.length - 2 > 1 and has_open_three(rules, before, track, mark)
    stops_open_three = was_open and not has_open_three(rules, after, track, mark)
    return Reason(point, (Five(line, mark),), marks, stops_open_three)
