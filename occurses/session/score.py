"""The score of the games that are finished in one run."""

from typing import NamedTuple

from ..players import Players
from ..record import Record
from ..round import Kind
from ..rules import DRAW, SIDES, Spec

Identity = str | int  # a player's first label in this run, or a side if both have the same label


class Finish(NamedTuple):
    game: Spec
    players: Players
    result: str


class Score:
    def __init__(self) -> None:
        self._finishes: dict[tuple[str, int], Finish] = {}  # by the game's id and round
        # By a player's new name: the identity under which they have been scored.
        self._known_as: dict[Identity, Identity] = {}

    def update(self, record: Record) -> None:
        """Count the present round if it is a finished game, and otherwise stop counting it."""
        key, played = (record.id, len(record.rounds)), record.present.played
        if played.outcome and record.kind is Kind.GAME:
            players = record.present.players
            self._finishes[key] = Finish(played.rules.spec, players, played.outcome.result)
        else:
            self._finishes.pop(key, None)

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

    def between(self, players: Players, game: Spec) -> tuple[list[int], int]:
        """Count each player's wins, and the draws, in this run's games with these rules."""
        identities = self._identities(players)
        wins, draws = [0, 0], 0
        for finish in self._finishes.values():
            seats = self._identities(finish.players)
            if finish.game != game or set(seats) != set(identities):
                continue
            if finish.result == DRAW:
                draws += 1
            else:
                wins[identities.index(seats[SIDES.index(finish.result)])] += 1
        return wins, draws


def _labels(players: Players) -> tuple[Identity, ...]:
    """Return the players' labels. Two that are the same are told apart by their sides."""
    first, second = (player.label.casefold() for player in players)
    return (first, second) if first != second else (0, 1)
