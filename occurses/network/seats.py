"""Which player of a saved game each person of a network game is."""

from contextlib import suppress

from ..players import Player, parse_name, seated
from ..record import Record
from ..rules import Refusal
from ..streams import printable

HOST, GUEST = "Host", "Guest"  # the titles of people without names


def safe_name(text: str) -> str:
    """Make a name from the other machine safe to show and save, or return an empty string."""
    with suppress(Refusal):
        return parse_name(printable(text)[:30])
    return ""


def given_name(text: str) -> str:
    """Return a name from the host's account. Before release 1.4, a title stood for no name."""
    return "" if text in (HOST, GUEST) else safe_name(text)


def is_named(player: Player, name: str) -> bool:
    """Tell whether a player has this name, ignoring upper and lower case."""
    return bool(name) and safe_name(player.name).casefold() == safe_name(name).casefold()


def own_seat(record: Record, name: str, friend: str) -> int:
    """Return the host's side in round one.

    It is the side that the two names from `--names` match, or else the one that the save records,
    or else the first.
    """
    for seat in (0, 1):
        own, other = seated(*record.first_players, seat)
        if is_named(own, name) or is_named(other, friend):
            return seat
    return record.own_seat or 0
