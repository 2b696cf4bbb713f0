"""This module decides which player of a saved game each person of a network game is."""

from contextlib import suppress

from ..players import Player, parse_name
from ..record import Record, seated
from ..rules import Refusal
from ..streams import printable

HOST, GUEST = "Host", "Guest"


def safe_name(text: str) -> str:
    with suppress(Refusal):
        return parse_name(printable(text)[:30])
    return ""


def is_named(player: Player, name: str) -> bool:
    return bool(name) and safe_name(player.name).casefold() == safe_name(name).casefold()


def own_seat(record: Record, name: str, friend: str) -> int:
    """In round one: by the names if they tell, or else as this machine's person last sat."""

    def fit(seat: int) -> tuple[bool, ...]:
        own, other = seated(*record.first_players, seat)
        by_name = is_named(own, name), is_named(other, friend)
        is_free = bool(name) and own.name in ("", HOST, GUEST)
        return *by_name, seat == record.own_seat, own.is_here and not own.program, is_free

    return max((0, 1), key=fit)
