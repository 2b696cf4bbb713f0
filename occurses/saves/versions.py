"""Comparing and joining two records that may be one game at different times."""

from ..players import Player
from ..record import Record


def _begin_alike(one: Record, other: Record) -> bool:
    return (one.game.rules.spec, one.game.start) == (other.game.rules.spec, other.game.start)


def includes(record: Record, other: Record) -> bool:
    """Tell whether a record has every round, move and comment of another."""
    if not _begin_alike(record, other) or len(record.rounds) < len(other.rounds):
        return False
    pairs = zip(record.rounds, other.rounds, strict=False)
    has_trees = all(own.game.root.includes(theirs.game.root) for own, theirs in pairs)
    return has_trees and set(record.preface) >= set(other.preface)


def continues(record: Record, earlier: Record) -> bool:
    """Tell whether a record has the rules, start and players of another, and all its results."""
    if not _begin_alike(record, earlier) or len(record.rounds) < len(earlier.rounds):
        return False
    for own, theirs in zip(record.rounds, earlier.rounds, strict=False):
        if not all(map(Player.may_be, theirs.players, own.players)):
            return False
        if theirs.played.outcome and not own.played.agrees_with(theirs.played):
            return False
    return True


def absorb(record: Record, earlier: Record) -> None:
    """Give a record the moves and comments that only an earlier state of its game has."""
    record.preface += tuple(text for text in earlier.preface if text not in record.preface)
    for own, theirs in zip(record.rounds, earlier.rounds, strict=False):
        own.game.root.absorb(theirs.game.root)
