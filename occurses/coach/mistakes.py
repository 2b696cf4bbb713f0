"""A move that is proven worse than another, and the goal that it missed."""

from typing import NamedTuple

from ..engine import Analysis
from ..rules import ORDER, SIDES, Move, Rules, worth
from ..tree import Node
from .endings import Pattern, ending_after, ending_at
from .inquiry import EngineAnswer


class Goal(NamedTuple):
    """A result to keep.

    If `moves` is given, a winner has at most so many moves, and a loser must make the win take at
    least so many.
    """

    result: str
    moves: int | None = None

    def is_met(self, side: int, found: Analysis) -> bool | None:
        """Tell whether this side meets the goal in an analysed position. None is unproven."""
        if found.result and found.result != self.result:
            return worth(found.result, side) > worth(self.result, side)
        if self.moves is None:
            return True if found.result else None
        is_winner = self.result == SIDES[side]
        deadline = self.moves if is_winner else self.moves - 1
        if found.at_most is not None and found.at_most <= deadline:
            return is_winner
        return not is_winner if (found.at_least or 0) > deadline else None


class Mistake(NamedTuple):
    """A move that gave away a result, or that cost two moves or more."""

    node: Node  # after the move
    goal: Goal
    better: EngineAnswer
    allowed: EngineAnswer | None  # the best reply, once that has been sought
    moves: int | None = None  # For a move that is only costly, this bounds the win after it.

    @property
    def side(self) -> int:
        return 1 - self.node.position.side

    @property
    def move(self) -> Move:
        assert self.node.move
        return self.node.move

    @property
    def is_blunder(self) -> bool:
        """Whether the move gives the result away."""
        return self.moves is None

    def pattern(self, rules: Rules) -> Pattern | None:
        """Return the tactic that this mistake allowed (for Chaos) or missed (for Order).

        Return None until Order's quickest win has been found, move by move.
        """
        if self.node.outcome and self.side != ORDER:
            return ending_at(rules, self.node)
        win = self.better if self.side == ORDER else self.allowed
        if win is None or not win.analysis.is_exact:
            return None
        return ending_after(rules, win.question.node, win.analysis.line)

    @property
    def sign(self) -> str:
        return "??" if self.is_blunder else "?"
