"""This module puts verdicts and reasons into words. A count is exact, or says "at most"."""

import math
from collections.abc import Callable

from ..engine import Analysis, Five
from ..rules import DRAW, SIDES, Move, Rules
from ..rules.base import in_words
from ..session.phrases import counted, listed, move_name, place, side_name
from .inquiry import Answer, Rating, Ratings
from .plans import as_lines
from .readout import line_name
from .reasons import Point, Reason

Naming = Callable[[Rules, Move], str]

MOVES_READ_OUT = 5
LONGEST_USEFUL_BOUND = 9  # A longer bound says little more than that the board fills up.
VERBS: dict[int | None, tuple[str, str]] = {  # by what a move is worth: for one, and for several
    1: ("wins", "win"),
    0: ("draws", "draw"),
    -1: ("loses", "lose"),
    None: ("is unproven", "are unproven"),
}
VAGUE = {Point.BUILDS, Point.SPOILS, Point.NARROWS, Point.HELPS}
VAGUE |= {Point.WAITS, Point.THREAT, Point.UNLIKE_ENDS}
POINTS = {
    Point.COMPLETES: "completes {count} {mark} in {0}",
    Point.FILLS: "fills the board",
    Point.BLOCKS: "stops the {short} in {0}",
    Point.ONLY_BLOCK: "is the only move that stops the {short} in {0}",
    Point.THREAT: "makes a {short} in {0}",
    Point.OPEN_ENDS: "makes an open {short} in {0}, and both ends cannot be stopped",
    Point.DOUBLE_THREAT: "makes two threats that cannot both be met, in {0} and {1}",
    Point.POISONED_BLOCK: "makes a {short} in {0}, and the block is poisoned: it helps {1}",
    Point.PAIRS: "leaves a pair of squares on every open line",
    Point.UNLIKE_ENDS: "gives {0} unlike ends, so any {short} between them makes {full}",
    Point.BUILDS: "makes {count} {mark} in {all}",
    Point.SPOILS: "stops the {count} {mark} in {all}",
    Point.NARROWS: "shuts one end of the {count} {mark} in {all}",
    Point.HELPS: "makes {count} {mark} in {all}",
    Point.WAITS: "is a waiting move",
}
SLIGHT = POINTS | {  # of a line with one mark or none
    Point.BUILDS: "starts a line of {mark} in {0}",
    Point.SPOILS: "leaves {mark} less room in {0}",
}
BRIEF = {  # where much else is being said
    Point.OPEN_ENDS: "makes an open {short} in {0}",
    Point.DOUBLE_THREAT: "makes a {short} in both {0} and {1}",
}


class LineNames:
    """LineNames names lines within one passage, and spells each diagonal out only once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._diagonals: set[range] = set()

    def __call__(self, line: range) -> str:
        grid, track = self._rules.grid, self._rules.grid.track_of(line)
        across, down = grid.heading(track[0], track[-1])
        is_new = track not in self._diagonals
        if across and down:
            self._diagonals.add(track)
        parallel = [each for each in self._diagonals if each.step == track.step]
        if is_new or len(parallel) > 1:
            return line_name(self._rules, line)
        if len(self._diagonals) == 1:
            return "that diagonal"
        return "the falling diagonal" if across > 0 else "the rising diagonal"

    def with_marks(self, lines: list[Five]) -> str:
        """Name lines by their marks, as in "X in row 2 and column 4, and O in row 0"."""
        names: dict[str, list[str]] = {}
        for line, mark in lines:
            names.setdefault(self._rules.show(mark), []).append(self(line))
        groups = [f"{mark} in {listed(each)}" for mark, each in names.items()]
        return (", and " if len(lines) > 2 else " and ").join(groups)


def in_prose(rules: Rules, move: Move) -> str:
    """Name a move inside a sentence, where a square's bare number would pass for a count."""
    if not rules.numbered:
        return move_name(rules, move)
    if move.origin is not None:
        return f"{rules.square_name(move.origin)} to {rules.square_name(move.square)}"
    where = place(rules, move.square)
    return f"{rules.show(move.mark)} at {where}" if rules.either_mark else where


def reason(rules: Rules, move: Move, why: Reason, names: LineNames, is_brief: bool = False) -> str:
    """Put one reason into a phrase that follows the move, such as "makes a four in row 2"."""
    lines = list(map(names, {rules.grid.track_of(line): line for line in why.lines}.values()))
    phrases = (SLIGHT if why.number < 2 else POINTS) | (BRIEF if is_brief else {})
    phrase = phrases[why.point].format(
        *lines,
        *lines,  # A block can be poisoned by its own line, which is then named twice.
        all=" and in ".join(lines),
        count=in_words(why.number),
        mark=rules.show(why.mark or move.mark),
        short=in_words(rules.grid.length - 1),
        full=in_words(rules.grid.length),
    )
    if is_brief or not why.threat:
        return phrase
    spoilt = rules.grid.track_of(why.lines[0])
    others = [
        five
        for five in as_lines(rules, why.threat.plan)
        if rules.grid.track_of(five.line) != spoilt
    ]
    also = f"{in_words(len(others))} more lines" if len(others) > 2 else names.with_marks(others)
    broken = f"{phrase}, and so breaks a plan to win within {why.threat.at_most}"
    return f"{broken} that also uses {also}" if others else broken


def reasons(rules: Rules, found: Answer, names: LineNames | None = None) -> str:
    """Give a phrase that follows the move, such as "makes an open four in row 2"."""
    (first, *rest), names = found.reasons, names or LineNames(rules)
    phrase = reason(rules, found.analysis.move, first, names)
    for each in rest:
        link = "but" if each.point is Point.HELPS else "and"
        phrase += f", {link} {reason(rules, found.analysis.move, each, names)}"
    return phrase


def own_goal(rules: Rules, purpose: Answer, names: LineNames) -> str:
    """Say what a move does for the opponent, if anything."""
    harms = (each for each in purpose.reasons if each.point in (Point.HELPS, Point.COMPLETES))
    return next((reason(rules, purpose.analysis.move, each, names) for each in harms), "")


def best_line(rules: Rules, analysis: Analysis) -> str:
    return ", ".join(move_name(rules, move) for move in analysis.line)


def distance(at_least: int | None, at_most: int | None) -> str:
    if not at_most or (at_least != at_most and at_most > LONGEST_USEFUL_BOUND):
        return ""
    return f" in {at_most}" if at_least == at_most else f" in at most {at_most}"


def verdict(rules: Rules, analysis: Analysis) -> str:
    if analysis.result is None:
        return "unproven"
    if analysis.result == DRAW:
        return "a draw with best play"
    how = distance(analysis.at_least, analysis.at_most)
    return f"{winner(rules, analysis.result)} {f'wins{how}' if how else 'is winning'}"


def claim(rules: Rules, analysis: Analysis) -> str:
    if analysis.result is None:
        return "Estimate only: the result is not proven."
    return f"Proven: {verdict(rules, analysis)}."


def needs_line(found: Answer) -> bool:
    """Tell whether the reasons are too vague to stand without the play that follows."""
    return len(found.analysis.line) > 1 and all(
        each.point in VAGUE and not each.threat for each in found.reasons
    )


def rating(rated: Rating, side: int) -> str:
    verb = VERBS[rated.worth_to(side)][0]
    return verb + distance(rated.at_least, rated.at_most)


def legend(rules: Rules, side: int) -> str:
    draws = "= draws, " if rules.can_be_drawn else ""
    signs = f"a number wins in so many, + wins, {draws}- loses, ? unproven"
    both = f" Left is X, right is {rules.show('O')}." if rules.either_mark else ""
    return f"For {side_name(rules, side)}: {signs}.{both}"


def ratings(rules: Rules, rated: Ratings, side: int) -> list[str]:
    """Count the moves of each value. Name a few of them, or of many only the best."""
    kinds: dict[int | None, list[str]] = {value: [] for value in VERBS}
    for move in sorted(rated.nodes, key=lambda move: rated.of(move).at_most or math.inf):
        each = rated.of(move)
        named = in_prose(rules, move) + distance(each.at_least, each.at_most)
        kinds[each.worth_to(side)].append(named)
    sentences: list[str] = []
    for value, moves in kinds.items():
        examples = listed(moves[:MOVES_READ_OUT])
        if len(moves) > MOVES_READ_OUT:
            examples = f", among them {examples}" if value in (1, 0) and not sentences else ""
        else:
            examples = f": {examples}"
        if moves:
            sentences.append(
                f"{counted(len(moves), 'move')} {VERBS[value][len(moves) > 1]}{examples}."
            )
    return sentences


def winner(rules: Rules, result: str) -> str:
    return side_name(rules, SIDES.index(result))
