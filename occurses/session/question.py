"""Yes-or-no questions to the player, from the program or from a friend on another machine."""

from collections.abc import Callable

from .commands import Command, CommandOwner
from .events import Events


class YesOrNo(CommandOwner):
    """A question that waits for an answer, and the two commands that give one."""

    def __init__(
        self,
        text: str,
        agree: Callable[[], Events],
        decline: Callable[[], Events] = list,
        still_applies: Callable[[], bool] = lambda: True,
    ) -> None:
        self.text, self.still_applies = text, still_applies
        self._agree, self._decline = agree, decline

    @Command("yes", "agree", keys="y", label="yes", aliases="y")
    def _yes(self) -> Events:
        return self._agree()

    @Command("no", "decline", keys="n escape", label="no", aliases="n")
    def _no(self) -> Events:
        return self._decline()
