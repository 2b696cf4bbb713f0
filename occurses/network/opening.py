"""Opening a game with another machine, as its host or as its guest."""

from collections.abc import Iterator, Sequence

from ..players import Person, Remote, seated
from ..record import Record
from ..rules import Refusal
from ..session.core import Session
from ..session.events import Events
from ..session.worker import Inbox
from .account import read_account
from .channel import Incoming, State
from .link import Link
from .meeting import EVERY_ADDRESS, Address, Guest, Host, format_invitation, parse_address
from .mode import NetworkGame
from .rejoining import continue_in_file, rejoined
from .seats import GUEST, HOST, given_name, own_seat

SECONDS_FOR_A_LINE = 15  # The guest waits so long for each line of the host's account.


def as_host(
    session: Session, record: Record, address: Address, names: Sequence[str]
) -> NetworkGame:
    """Start listening for a guest, and return the mode in which the game is then played.

    `names` holds the host's name and the friend's, as far as they were given. The host moves first,
    unless the game has begun with other seats.
    """
    if record.game.is_cut_short:  # The wire has no word for that, so the board steps back from it.
        record.undo()
    link = Link(session.context.inbox)
    link.listen_with(Host(address, link.post))
    name = names[0] if names else ""
    friend = names[1] if len(names) > 1 else ""
    seat = own_seat(record, name, friend)
    me, them = seated(*record.first_players, seat)
    own_name = name or me.name
    their_name = _other_than(own_name, friend, them.name)
    side = record.side_now(seat) if record.started else 0
    record.change_seats(seated(Person(own_name, HOST), Remote(their_name, GUEST), side))
    return NetworkGame(session, record, link)


def _other_than(taken: str, *names: str) -> str:
    """Return the first of these names that is given and is not taken, or else an empty string."""
    return next((name for name in names if name and name.casefold() != taken.casefold()), "")


def invite(session: Session, address: str) -> Events:
    """Host a new game, or the one on the board if that was begun on two machines."""
    record = session.home.record
    is_left = record.own_seat is not None and all(each.is_here for each in record.seated)
    if record.finished or not (is_left and session.play is session.home):
        record = session.home.next_record()
    return session.push_over_game(
        as_host(session, record, parse_address(address or EVERY_ADDRESS), [])
    )


def as_guest(
    session: Session, invitation: tuple[Address, str], name: str, path: str | None = None
) -> NetworkGame:
    """Call the host, and return the mode for the game that it describes.

    `path` is the file of `--save`, which can be checked only once that game is known.
    """
    link, saver = Link(session.context.inbox), session.context.saver
    channel = Guest(invitation, name, link.post).channel
    link.connect(channel, format_invitation(*invitation))
    try:
        account = read_account(_first_lines(link, session.context.inbox))
    except Refusal as refusal:
        channel.close()
        raise Refusal(f"the host's account of the game cannot be used: {refusal}") from None
    record, host = account.record, Remote(given_name(account.host_name), HOST)
    me = Person(_other_than(host.name, given_name(account.guest_name), name), GUEST)
    record.replace_players(seated(host, me, account.host_side))
    if record.started:
        record.note_own_side(1 - account.host_side)
        record = rejoined(saver, record, path)
    if path is not None:
        try:
            continue_in_file(saver, record, path)
        except Refusal:
            channel.drop()  # After a goodbye, a host that runs from a script would not wait.
            raise
    return NetworkGame(session, record, link)


def _first_lines(link: Link, inbox: Inbox) -> Iterator[str]:
    """Yield the lines that the host sends before there is a game to handle them."""
    arrived: list[Incoming] = []

    def keep(incoming: Incoming) -> Events:
        arrived.append(incoming)
        return []

    link.set_handler(keep)
    while message := inbox.take(SECONDS_FOR_A_LINE):
        message()
        _, line, state = arrived.pop()
        if state is State.GONE:
            return
        if state is None:
            yield line
