"""The names of the ways in which Order wins."""

from enum import Enum


class Tactic(str, Enum):
    """A way in which Order wins. Its value is also the topic of its lesson."""

    OPEN_FOUR = "open four"
    DOUBLE_THREAT = "double threat"
    POISONED_BLOCK = "poisoned block"
    BLOCK_A_FOUR = "block a four"

    @property
    def noun(self) -> str:
        """The name as it stands in a sentence, after "wins with"."""
        if self is Tactic.BLOCK_A_FOUR:
            return "an unblocked four"
        return f"{'an' if self is Tactic.OPEN_FOUR else 'a'} {self.value}"
