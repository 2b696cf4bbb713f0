"""Opening a game with another machine, as its host or its guest."""

from collections.abc import Iterator
from copy import copy

from ..players import Person, Player
from ..record import Record, seated
from ..rules import Refusal
from ..session.core import Session
from ..session.events import Events
from ..session.worker import Inbox
from .account import read_account
from .channel import Heard, State
from .meeting import EVERY_ADDRESS, Address, Guest, Host, parse_address
from .mode import Ear, Linked, safe_name

HOST, GUEST = "Host", "Guest"
SECONDS_FOR_A_LINE = 15  # while the host describes the game


def as_host(session: Session, record: Record, address: Address, names: list[str]) -> Linked:
    """The host moves first, in a match's first round."""
    me, them = record.first_players
    given = [*names, "", ""]
    players = (Person(given[0] or me.name or HOST), Player(given[1] or them.name or GUEST))
    if record.finished and [each.label for each in players] != [me.label, them.label]:
        record = copy(record)  # which has no files, so the game stays saved as it was played
    record.seat(seated(*players, len(record.rounds) - 1))
    ear = Ear(session.context.inbox)
    return Linked(session, record, Host(address, ear.post), ear)


def invite(session: Session, address: str = EVERY_ADDRESS) -> Events:
    if any(mode.is_shared for mode in session.modes):
        raise Refusal("a game with another machine is open; :leave ends it")
    record = session.home.following()
    return session.push_over_game(as_host(session, record, parse_address(address), []))


def as_guest(session: Session, invitation: tuple[Address, str], name: str) -> Linked:
    ear = Ear(session.context.inbox)
    channel = Guest(invitation, name, ear.post).channel
    try:
        record, side, host_name = read_account(_first_lines(ear, session.context.inbox))
    except Refusal as refusal:
        channel.close()
        raise Refusal(f"the host's account of the game cannot be used: {refusal}") from None
    record.players = seated(Player(safe_name(host_name) or HOST), Person(name or GUEST), side)
    return Linked(session, record, channel, ear)


def _first_lines(ear: Ear, inbox: Inbox) -> Iterator[str]:
    """What the host sends while there is no game yet to hear it."""
    arrived: list[Heard] = []

    def keep(heard: Heard) -> Events:
        arrived.append(heard)
        return []

    ear.listener = keep
    while message := inbox.take(SECONDS_FOR_A_LINE):
        message()
        _, line, state = arrived.pop()
        if state is State.GONE:
            return
        if state is None:
            yield line
