"""Verdicts and reasons in words. A number of moves is exact, or says "at most"."""

import math
from collections.abc import Callable

from ..engine import Analysis
from ..rules import DRAW, SIDES, Move, Rules
from ..rules.base import in_words
from ..session.events import Said
from ..session.phrases import counted, listed, move_name, place, side_name
from .inquiry import Answer, Rating, Ratings
from .readout import line_name
from .reasons import Point, Reason

Naming = Callable[[Rules, Move], str]

MOVES_READ_OUT = 5
LONGEST_USEFUL_BOUND = 9  # beyond it, "at most" says little more than that the board fills up
VERBS: dict[int | None, tuple[str, str]] = {  # by what a move is worth: for one, and for several
    1: ("wins", "win"),
    0: ("draws", "draw"),
    -1: ("loses", "lose"),
    None: ("is unproven", "are unproven"),
}
VAGUE = (Point.BUILDS, Point.SPOILS, Point.WAITS, Point.THREAT, Point.UNLIKE_ENDS)
POINTS = {
    Point.COMPLETES: "completes {count} {mark} in {0}",
    Point.FILLS: "fills the board",
    Point.BLOCKS: "stops the {short} in {0}",
    Point.ONLY_BLOCK: "is the only move that stops the {short} in {0}",
    Point.THREAT: "makes a {short} in {0} that must be stopped",
    Point.OPEN_ENDS: "makes an open {short} in {0}, and both ends cannot be stopped",
    Point.DOUBLE_THREAT: "makes two threats that cannot both be met, in {0} and {1}",
    Point.POISONED_BLOCK: "makes a {short} in {0}, and the block is poisoned: it helps {1}",
    Point.PAIRS: "covers every open line with {pairs} of squares",
    Point.UNLIKE_ENDS: "gives {0} unlike ends, so any {short} between them makes {full}",
    Point.BUILDS: "makes {count} {mark} on an open line in {0}",
    Point.SPOILS: "spoils {spoilt}{0}",
    Point.WAITS: "is a waiting move",
}


def in_prose(rules: Rules, move: Move) -> str:
    """A bare number would pass for a count."""
    if not rules.numbered:
        return move_name(rules, move)
    if move.origin is not None:
        return f"{rules.square_name(move.origin)} to {rules.square_name(move.square)}"
    where = place(rules, move.square)
    return f"{rules.show(move.mark)} at {where}" if len(rules.marks(0)) > 1 else where


def _reason(rules: Rules, move: Move, reason: Reason) -> str:
    names = list(dict.fromkeys(line_name(rules, line) for line in reason.lines))
    count = in_words(reason.number)
    return POINTS[reason.point].format(
        *names,
        *names,  # a block can be poisoned by its own line
        count=count,
        mark=rules.show(move.mark),
        short=in_words(rules.grid.length - 1),
        full=in_words(rules.grid.length),
        pairs=counted(reason.number, "pair"),
        spoilt=f"{count} lines, the fullest in " if reason.number > 1 else "",
    )


def reasons(rules: Rules, found: Answer) -> str:
    """A phrase that follows the move, such as "makes an open four in row 2"."""
    return ", and ".join(_reason(rules, found.analysis.move, each) for each in found.reasons)


def move_and_reason(rules: Rules, found: Answer, name: Naming = in_prose) -> str:
    move = name(rules, found.analysis.move)
    return f"{move}, which {reasons(rules, found)}" if found.reasons else move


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


def _pairs(rules: Rules, found: Answer) -> list[Said]:
    """How to use them."""
    named = [" with ".join(map(rules.square_name, pair)) for pair in found.analysis.pairs]
    if not named:
        return []
    where = Said("Strokes and arrows join the pairs.", f"The pairs: {'; '.join(named)}.")
    return [where, Said("When one is marked, put the other mark on its partner.")]


def needs_line(found: Answer) -> bool:
    """Whether the reasons are too vague to stand without the play that follows."""
    return bool(found.analysis.line[1:]) and all(each.point in VAGUE for each in found.reasons)


def hint(rules: Rules, found: Answer) -> list[Said]:
    analysis, side = found.analysis, found.question.node.position.side
    lost = analysis.result == SIDES[1 - side]
    label = "Best guess" if analysis.result is None else "Best try" if lost else "Best"
    sentences = [Said(f"{label}: {in_prose(rules, analysis.move)} {reasons(rules, found)}.")]
    sentences += [*_pairs(rules, found), Said(claim(rules, analysis))]
    if needs_line(found):
        sentences.append(Said(f"The line: {best_line(rules, analysis)}."))
    return sentences


def rating(rated: Rating, side: int) -> str:
    verb = VERBS[rated.worth_to(side)][0]
    return verb + distance(rated.at_least, rated.at_most)


def legend(rules: Rules, side: int) -> str:
    draws = "= draws, " if rules.full_board_result() == DRAW else ""
    signs = f"a number wins in so many, + wins, {draws}- loses, ? unproven"
    both = f" Left is X, right is {rules.show('O')}." if len(rules.marks(side)) > 1 else ""
    return f"For {side_name(rules, side)}: {signs}.{both}"


def ratings(rules: Rules, rated: Ratings, side: int) -> list[str]:
    """Each kind of move is counted. Only a few are named, and of many only the best kind."""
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
