"""This module puts a plan into words: its lines, where they cross, and the replies it forces."""

from ..engine import Analysis, Five
from ..rules import Rules
from ..rules.base import in_words
from ..session.phrases import listed, move_name
from .inquiry import Answer
from .plans import LONGEST_TOLD, Step, as_lines, crossings, lines_played
from .words import LineNames, reason

BY_ENDS = (
    "A sure way is through the centre: when Chaos marks one end of a line there, Order puts the "
    "other mark on the far end, so four in between are as good as five."
)


def outline(rules: Rules, analysis: Analysis, names: LineNames, whose: str = "The") -> str:
    """Name the lines that the plan's play uses, and where they cross."""
    lines = lines_played(rules, analysis)
    squares = [rules.square_name(square) for square in crossings(lines, analysis.line)]
    where = f", crossing at {listed(squares)}" if squares else ""
    return f"{whose} plan: {names.with_marks(lines)}{where}."


def plan(rules: Rules, found: Answer, names: LineNames, whose: str = "The") -> str:
    """Tell an answer's plan. The text is empty if it would add nothing to the move's reasons."""
    analysis = found.analysis
    if not found.steps:
        return BY_ENDS if analysis.by_ends and (analysis.at_most or 0) > LONGEST_TOLD else ""
    first, *rest = found.steps
    last = 1 if len(rest) > 3 else 2  # So many last steps are told in full, to fit the screen.
    middle, rest = rest[:-last], rest[-last:]
    told = [outline(rules, analysis, names, whose), f"First {_step(rules, first, names)}."]
    if moves := [move_name(rules, m) for step in middle for m in (step.move, step.reply) if m]:
        told.append(f"Next come {listed(moves)}.")
    for word, step in zip(("Then", "Now")[-len(rest) :], rest, strict=True):
        told.append(f"{word} {_step(rules, step, names)}.")
    lines = lines_played(rules, analysis)
    if spare := [five for five in lines_shown(rules, found) if five not in lines]:
        more = f"{in_words(len(spare))} more lines" if len(spare) > 1 else names.with_marks(spare)
        told.append(f"Other replies need {more}.")
    return " ".join(told)


def lines_shown(rules: Rules, found: Answer) -> list[Five]:
    """List the lines of a plan that are to be drawn on the board.

    If the side to move is the loser, those are only the lines that beat its best defence.
    """
    analysis = found.analysis
    return as_lines(rules, analysis.plan) if found.is_win else lines_played(rules, analysis)


def _step(rules: Rules, step: Step, names: LineNames) -> str:
    move, why, reply, is_forced, joins = step
    text = f"{move_name(rules, move)} {reason(rules, move, why, names, is_brief=True)}"
    if reply is None:
        return text
    text += f"{' and forces' if is_forced else ', met by'} {move_name(rules, reply)}"
    joined = [names(line) for line, _ in as_lines(rules, joins)]
    return f"{text}, which joins {listed(joined)}" if joined else text
