"""This module keeps the score of the games that are finished in one run."""

from ..record import Players, Record
from ..rules import DRAW, SIDES

Identity = str | int  # a player's first label in this run, or a side if both have the same label


class Score:
    """The Score remembers which rounds count, and reads their results from their records."""

    def __init__(self) -> None:
        self._records: dict[object, Record] = {}  # by their identity
        self._rounds: set[tuple[object, int]] = set()  # each a record's identity and round index
        # This maps a player's new name to the identity under which they have been scored.
        self._known_as: dict[Identity, Identity] = {}

    def track(self, record: Record) -> None:
        """Read this game's results from `record` from now on.

        A game that is opened again has a new record, which replaces the old one and is not counted
        twice.
        """
        self._records[record.identity] = record

    def count(self, record: Record) -> None:
        """Add the record's present round to the score. Its result is always the saved one."""
        self.track(record)
        self._rounds.add((record.identity, len(record.rounds) - 1))

    def rename(self, before: Players, after: Players) -> None:
        """Let people keep their score under new names. A name that changes sides keeps its own."""
        old_labels, new_labels = _labels(before), _labels(after)
        for old, new, identity in zip(
            old_labels, new_labels, self._identities(before), strict=True
        ):
            if new not in old_labels and old not in new_labels:
                self._known_as[new] = identity

    def _identities(self, players: Players) -> list[Identity]:
        return [self._known_as.get(label, label) for label in _labels(players)]

    def between(self, record: Record) -> tuple[list[int], int]:
        """Count each player's wins, and the draws, in this run's games with this record's rules."""
        players = self._identities(record.players)
        wins, draws = [0, 0], 0
        for identity, index in self._rounds:
            other = self._records[identity].as_saved()
            game = other.rounds[index]
            seats = self._identities(other.first_players if index == 0 else other.players)
            same_game = (game.rules.spec, game.start) == (record.game.rules.spec, record.game.start)
            if not (same_game and game.outcome and set(seats) == set(players)):
                continue
            if game.outcome.result == DRAW:
                draws += 1
            else:
                winner = seats[SIDES.index(game.outcome.result)]
                wins[players.index(winner)] += 1
        return wins, draws


def _labels(players: Players) -> tuple[Identity, ...]:
    """Give the players' labels. Two that are the same are told apart by their sides."""
    first, second = (player.label for player in players)
    return (first, second) if first != second else (0, 1)
