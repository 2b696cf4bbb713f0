"""Which puzzles the player has asked for, as in `puzzle hard order`."""

import re
from collections.abc import Container
from typing import NamedTuple

from ..coach.tactics import Tactic
from ..rules import CHAOS, ORDER, Refusal
from ..streams import quoted
from .making import GRADES_WITH, Recipe
from .puzzle import GRADES

DAILY, MISSED = "daily", "missed"
SIDE_NAMES = {"order": ORDER, "chaos": CHAOS}
TACTICS = [tactic.value for tactic in Tactic]
TERM = re.compile("|".join([*(rf"{tactic}\b" for tactic in TACTICS), r"\S+"]))
CHOICES = (
    f"choose a grade ({', '.join(GRADES)}), a side ({', '.join(SIDE_NAMES)}), "
    f"a tactic ({', '.join(TACTICS)}), {DAILY} or {MISSED}"
)


class PuzzleChoice(NamedTuple):
    """The kind of puzzle that is wanted. An empty field leaves that to the trainer."""

    grade: str = ""
    side: int | None = None
    tactic: str = ""
    series: str = ""  # DAILY or MISSED, which go with no other field

    def recipe(self, seed: str, grade: str, side: int, tactic: str) -> Recipe:
        """Return the recipe for the next puzzle. The arguments fill in what was not chosen.

        If the grade has no puzzles of the player's chosen tactic, the nearest grade is used. If it
        has none of the `tactic` argument, any tactic will do.
        """
        grade, side = self.grade or grade, side if self.side is None else self.side
        if self.tactic:
            return Recipe(seed, _nearest(grade, GRADES_WITH[side, self.tactic]), side, self.tactic)
        has_tactic = grade in GRADES_WITH.get((side, tactic), ())
        return Recipe(seed, grade, side, tactic if has_tactic else "")


def _nearest(grade: str, others: tuple[str, ...]) -> str:
    rank = list(GRADES).index
    return min(others, key=lambda other: abs(rank(other) - rank(grade)))


def parse_choice(text: str) -> PuzzleChoice:
    """Read the words after `puzzle`, which may come in any order, or raise Refusal."""
    terms = TERM.findall(" ".join(text.lower().split()))
    if terms in ([DAILY], [MISSED]):
        return PuzzleChoice(series=terms[0])
    for term in terms:
        if term in (DAILY, MISSED):
            raise Refusal(f"{term} goes with no other choice of puzzle")
        if term not in (*GRADES, *SIDE_NAMES, *TACTICS):
            raise Refusal(f"{quoted(term)} is no kind of puzzle; {CHOICES}")
    grade, tactic = _one_of(terms, GRADES, "grade"), _one_of(terms, TACTICS, "tactic")
    side = SIDE_NAMES.get(_one_of(terms, SIDE_NAMES, "side"))
    if tactic == Tactic.BLOCK_A_FOUR:
        if side == ORDER:
            raise Refusal("only Chaos has to block a four")
        side = CHAOS
    return PuzzleChoice(grade, side, tactic)


def _one_of(terms: list[str], names: Container[str], noun: str) -> str:
    """Return whichever of `names` is in `terms`, or "" if none is.

    Raise Refusal if there are two, as in "easy hard". `noun` is their kind, for the message.
    """
    found = {term for term in terms if term in names}
    if len(found) > 1:
        raise Refusal(f"choose only one {noun}")
    return found.pop() if found else ""
