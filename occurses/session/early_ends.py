"""The commands `resign` and `end`, which stop a game before it is played out."""

from abc import abstractmethod
from collections.abc import Iterator

from ..record import Record
from ..rules import SIDES, Refusal
from ..rules.notation import side_named
from . import phrases
from .commands import Command
from .context import Context
from .events import Events, Said, for_listeners
from .mode import Mode


class EarlyEnds(Mode):
    """A mode in which a player can resign, or stop a game or match whose winner is certain."""

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context, record)
        self._announced: list[Said] = []  # the announcements that have been shown already

    @abstractmethod
    def _played(self) -> Events:
        """Update the score after a move, a resignation or an early end, and report the change."""

    def _sides_here(self) -> list[int]:
        return [side for side, player in enumerate(self._players) if player.is_here]

    # Resigning

    def _may_resign(self) -> bool:
        return bool(self._sides_here()) and not self.game.is_over

    def _why_no_action(self) -> str:
        """Return why the player can neither move nor resign just now, or an empty string."""
        return ""

    def _side_to_resign(self) -> int:
        """Return the side of the person at this keyboard. If two share it, the one to move."""
        here = self._sides_here()
        return self.game.position.side if len(here) > 1 else here[0]

    def _warn_before_resigning(self) -> str:
        if len(self._sides_here()) == 1:
            return "Resign this game?"
        name = phrases.player_name(self.game.rules, self._players, self._side_to_resign())
        return f"Resign this game for {name}?"

    @Command(
        "resign [SIDE]",
        "give the game up; undo takes that back",
        menu="Resign",
        when=_may_resign,
        refusal_reason=lambda mode: mode._why_no_action(),
        warning=_warn_before_resigning,
    )
    def _resign(self, who: str = "") -> Events:
        here = self._sides_here()
        named = side_named(self.game.rules, who) if who else self._side_to_resign()
        if named is None or named not in here:
            raise Refusal(f"only {' or '.join(SIDES[side] for side in here)} can resign here")
        return self._give_up(named)

    def _give_up(self, side: int) -> Events:
        self.record.resign(side)
        return self._played()

    # Ending a game whose result is certain

    def _is_round_decided(self) -> bool:
        """Tell whether this round is as good as won, because nobody can complete a line any more.

        That happens only in games that cannot be drawn. In Order and Chaos, Chaos then wins.
        """
        rules = self.game.rules
        return not rules.can_be_drawn and rules.is_dead(self.game.position.cells)

    def _hopeless_side(self) -> int:
        """Return the side that loses a round in which no line can be made any more."""
        return 1 - SIDES.index(self.game.rules.full_board_result())

    def _may_end_round(self) -> bool:
        """Tell whether the `end` command is available to stop a round whose winner is certain.

        It resigns on behalf of the loser, so it is not available if they play on another machine.
        """
        if not (self._may_resign() and self._is_round_decided()):
            return False
        return self._players[self._hopeless_side()].is_here or not self.is_shared

    @Command(
        "end",
        "end it here, since the result is certain",
        keys="e",
        label="end game",
        when=_may_end_round,
        refusal_reason=lambda mode: mode._why_no_action(),
    )
    def _end_round(self) -> Events:
        return self._give_up(self._hopeless_side())

    def _may_end_match(self) -> bool:
        """Tell whether the `end` command is available to stop a match whose winner is certain.

        It is not on two machines, since the wire format has no message for that.
        """
        return self._may_resign() and self.record.sure_winner is not None and not self.is_shared

    @Command(
        "end",
        "end the decided match; round 2 counts for nobody",
        keys="e",
        label="end match",
        when=_may_end_match,
    )
    def _end_match(self) -> Events:
        self.record.end_match()
        return self._played()

    def _announcements(self) -> Iterator[Said]:
        """Yield messages such as "The match is decided", and then a tip on the `end` command."""
        game, rules, record = self.game, self.game.rules, self.record
        may_end_round = self._may_end_round()
        if not game.is_over and rules.is_dead(game.position.cells):
            dead = phrases.sentence(phrases.progress(rules, game.position))
            yield Said(dead) if may_end_round else for_listeners(dead)
        if (side := record.sure_winner) is not None:
            yield Said(f"The match is decided: {phrases.wins(record, side)} it.")
        if may_end_round and not record.first_round:
            winner = phrases.side_name(rules, 1 - self._hopeless_side())
            yield Said(tip=f"{{end}} ends the game as {winner}'s win.")
        elif may_end_round or self._may_end_match():
            yield Said(tip="{end} ends the match.")

    def _new_announcements(self) -> list[Said]:
        """Return the announcements that the player has not seen yet, and remember them as seen.

        On the opponent's turn they are held back, since that move would wipe them off the screen.
        """
        if self.is_waiting and self._sides_here():
            return []
        told, self._announced = self._announced, list(self._announcements())
        return [each for each in self._announced if each not in told]
