"""The link to the other machine, as the session's thread sees it."""

from collections.abc import Callable
from time import monotonic

from ..session.events import Events
from ..session.worker import Inbox
from .channel import Channel, Incoming, State
from .meeting import Host

LOST = "The connection is lost. The game waits for it."
UNDELIVERED = "The last move may not have been delivered."
LONG_WAIT = 10  # seconds, after which the player may be looking elsewhere


class Link:
    """One side's end of a game on two machines: its channel, its state and the invitation.

    What the network's threads receive goes through the inbox, to whichever handler is set when it
    is taken out.
    """

    def __init__(self, inbox: Inbox) -> None:
        self.host: Host | None = None  # None on the guest's machine
        self.channel: Channel | None = None
        self.state: State | None = None  # None until the first guest has come
        self.invitation = ""  # the guest's, with which it can join again
        self._inbox = inbox
        self._handler: Callable[[Incoming], Events] = lambda _: []
        self._last_sent_at = monotonic()

    def set_handler(self, handler: Callable[[Incoming], Events]) -> None:
        self._handler = handler

    def post(self, incoming: Incoming) -> None:
        """Pass something on to the handler. Any thread may call this."""
        self._inbox.post(lambda: self._handler(incoming))

    def listen_with(self, host: Host) -> None:
        self.host = host

    def connect(self, channel: Channel, invitation: str = "") -> None:
        """Start using a new channel. A guest also gives the invitation that it joined with."""
        self.channel, self.state, self.invitation = channel, State.ARRIVED, invitation

    def note_state(self, state: State) -> None:
        self.state = state

    @property
    def is_gone(self) -> bool:
        return self.state is State.GONE

    @property
    def has_no_partner(self) -> bool:
        """Whether nobody has joined yet, or the other player has left."""
        return self.state is None or self.is_gone

    @property
    def host_has_left(self) -> bool:
        return self.is_gone and not self.host

    @property
    def is_undelivered(self) -> bool:
        """Whether a move or resignation has been sent and not yet confirmed."""
        lines = self.channel.unconfirmed if self.channel else []
        return any(line.startswith(("move", "was", "resign")) for line in lines)

    @property
    def has_waited_long(self) -> bool:
        return monotonic() - self._last_sent_at >= LONG_WAIT

    def send(self, lines: list[str], is_game_over: bool) -> None:
        """Send lines. After a game's last move, the handler is told when that has arrived."""
        self._last_sent_at = monotonic()
        if self.channel:
            self.channel.send(*lines)
            if is_game_over and self.is_undelivered:
                self.channel.watch_delivery()

    def close(self, timeout: float) -> None:
        if self.channel:
            self.channel.close(timeout)
        if self.host:
            self.host.close()

    # In words

    def trouble(self, their_name: str) -> str:
        """Say what is wrong with the connection, or return an empty string."""
        if self.state is State.LOST:
            return f"{LOST} {UNDELIVERED}" if self.is_undelivered else LOST
        if self.is_gone:
            return f"{their_name} has left." if self.host else "The host has left."
        return ""

    def invitation_lines(self) -> list[str]:
        """Tell the host what to pass on to the friend. A guest gets no lines."""
        if self.host is None:
            return []
        first, *others = self.host.invitations
        lines = [f"Your friend runs: occurses join {first}"]
        if self.host.has_no_network:
            lines.append("This machine is on no network, so only another terminal here can join.")
        elif self.host.listens_everywhere:
            lines += [f"If that cannot reach you, try {' or '.join(others)}"] if others else []
            lines.append("Any other address of this machine works too, with that port and code.")
        return lines
