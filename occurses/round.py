"""One round of play: its moves, its players, its date, and whether it counts."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from .players import Players
from .tree import Cursor, Node


class End(NamedTuple):
    """A round's last move so far, and whether it was resigned or cut short after that."""

    node: Node
    resigned: int | None = None
    is_cut_short: bool = False


class Kind(Enum):
    """The three kinds of save. Only GAME counts in the score and the statistics."""

    GAME = "game"
    PRACTICE = "practice"
    NOTES = "notes"


def now() -> datetime:
    """Return the local time, with its offset from UTC."""
    return datetime.now().astimezone()


class Round:
    """A single game, or one of the two in a match.

    It has two cursors: `game` is the board on show, and `played` is what is saved and counted. They
    are the same one, except while undo only looks back.
    """

    def __init__(self, game: Cursor, players: Players) -> None:
        self.game, self.players = game, players
        self.stated_kind: Kind | None = Kind.GAME  # None while its file has no kind
        self.date: datetime | None = None  # when it was last played, if that is known
        self.aided: frozenset[int] = frozenset()  # the sides that saw help before its end
        self._aided_after_end: frozenset[int] = frozenset()
        self._held: Cursor | None = None  # It stays at the end while `game` looks back.

    @property
    def kind(self) -> Kind:
        """GAME or PRACTICE. A round from a set-up board is practice, whatever its file states."""
        is_set_up = self.game.root.position != self.game.rules.start
        return Kind.PRACTICE if is_set_up else self.stated_kind or Kind.GAME

    @property
    def counts(self) -> bool:
        """Whether the round has a result for the score and the statistics."""
        return self.kind is Kind.GAME and self.played.outcome is not None

    @property
    def played(self) -> Cursor:
        return self._held or self.game

    @property
    def end(self) -> End:
        return End(self.played.node, self.played.resigned, self.played.is_cut_short)

    @property
    def is_looking_back(self) -> bool:
        return self._held is not None

    def has_moved(self, side: int) -> bool:
        return any(node.position.side == side for node in self.played.line[:-1])

    def mark_aided(self, sides: Iterable[int]) -> None:
        """Mark these sides as having seen help, such as a hint.

        Help in a finished round takes effect only if its result is taken back and played again.
        """
        if self.played.is_over:
            self._aided_after_end |= frozenset(sides)
        else:
            self.aided |= frozenset(sides)

    def mark_played(self) -> None:
        """Record that a move or a resignation has just been made.

        This dates the round now and fixes its kind. Help seen after an earlier end now counts.
        """
        self.date, self.stated_kind = now(), self.kind
        self.aided |= self._aided_after_end

    def look_back(self) -> None:
        """Show the board as it was one move earlier, and leave the end where it is."""
        if self._held is None:
            self._held = self.game.twin()
        self.game.undo()

    def advance(self, line: str) -> None:
        """Make a move. It becomes the new end, unless it only retraces the way to the old one."""
        game, held = self.game, self._held
        game.explore(line)
        if held is None or game.node not in held.line:
            game.node.promote()
            self._held = None
        elif self.end == End(game.node):
            self._held = None

    def resign(self, side: int) -> None:
        self.game.resign(side)
        self._held = None

    def cut_short(self) -> None:
        self.game.cut_short()
        self._held = None

    def end_at(self, last: Node) -> None:
        """Make the moves that lead to `last` the game's own line, and the old one a side line."""
        for node in last.line:
            node.promote()
        self.played.go_to(last)  # A study may still hold this cursor.
        self.game.go_to(last)
        self._held = None
