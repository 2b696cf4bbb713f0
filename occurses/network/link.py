"""This module looks after a game's link to another machine, from invitation to goodbye."""

from abc import abstractmethod
from collections.abc import Callable
from time import monotonic
from typing import Any

from ..players import Person, Players, Remote, seated
from ..record import Record
from ..round import Kind
from ..rules import Refusal
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Alert, Bell, Events, Halted, Said, Shown, together
from ..session.game_mode import GameMode
from ..session.scene import Seat
from ..session.worker import Inbox
from ..streams import complain, quoted
from .account import account_of
from .channel import GOODBYE_TIMEOUT, Channel, Incoming, State
from .meeting import Host
from .seats import is_named, safe_name

LOST = "The connection is lost. The game waits for it."
UNDELIVERED = "The last move may not have been delivered."
LONG_WAIT = 10  # seconds, after which the player may be looking elsewhere


class InboxListener:
    """An InboxListener passes what the network's threads receive to the session's thread.

    Each item goes through the inbox, to whichever handler is set when the item is taken out.
    """

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._handler: Callable[[Incoming], Events] = lambda _: []

    def set_handler(self, handler: Callable[[Incoming], Events]) -> None:
        self._handler = handler

    def post(self, incoming: Incoming) -> None:
        self._inbox.post(lambda: self._handler(incoming))


class ConnectedGame(GameMode):
    """A ConnectedGame follows the state of the connection, and seats each guest who arrives.

    Its subclass NetworkGame has the moves and requests that travel over the connection. On the
    host, `state` is None until the first guest has come.
    """

    is_shared = True
    commands: Commands[Any] = Commands()

    def __init__(
        self,
        session: Session,
        record: Record,
        link: Host | Channel,
        listener: InboxListener,
        invitation: str = "",
    ) -> None:
        super().__init__(session.context, record)
        self._session = session
        listener.set_handler(self._receive)
        self._host = link if isinstance(link, Host) else None
        self._channel = link if isinstance(link, Channel) else None
        self._invitation = invitation  # A guest needs it to join again.
        self._is_leaving = False  # whether the game goes on at this keyboard after the link
        self._last_sent_at = monotonic()  # Any wait for the other side began then.
        self.state: State | None = None if self._host else State.ARRIVED

    @abstractmethod
    def _handle_line(self, line: str) -> Events:
        """Carry out a line from the other side. A Refusal ends the link."""

    @abstractmethod
    def _forget_requests(self) -> None:
        """Drop any request that is waiting for an answer, on either side."""

    @property
    def is_waiting(self) -> bool:
        """Besides the other side's turn, wait for a first guest, and for a last move to arrive."""
        if self.state is None:
            return not self._shows_the_end
        if self.game.outcome and self.state is not State.GONE:
            return self._is_undelivered
        return super().is_waiting

    @property
    def opponent_has_left(self) -> bool:
        return self.state is State.GONE

    @property
    def _is_undelivered(self) -> bool:
        """Tell whether a move or resignation has been sent and not yet confirmed."""
        lines = self._channel.unconfirmed if self._channel else []
        return any(line.startswith(("move", "was", "resign")) for line in lines)

    @property
    def _players(self) -> Players:
        """The two people who are linked, even where the board shows a game that others finished."""
        return self.record.seated

    @property
    def _their_name(self) -> str:
        return self._players[1 - self._my_side].called

    @property
    def _my_side(self) -> int:
        return self._sides_here()[0]

    @property
    def _host_has_left(self) -> bool:
        return self.state is State.GONE and not self._host

    def enter(self) -> Events:
        return super().enter() + (self._invite() if self.state is None else [])

    def _seat(self, side: int) -> Seat:
        seat = super()._seat(side)
        if side != self._my_side:
            return seat
        *titles, role = seat.titles
        return seat._replace(titles=[*titles, f"{role} (you)"])

    def _status(self) -> list[str]:
        """Give the lines about the connection that stay on the screen."""
        lines = []
        if self.state is State.LOST:
            lines.append(f"{LOST} {UNDELIVERED}" if self._is_undelivered else LOST)
        if self.state is State.GONE:
            lines.append(self._who_has_left())
        if self._host and self.state in (None, State.LOST, State.GONE):
            lines += self._invitations()
        return lines

    def _who_has_left(self) -> str:
        return f"{self._their_name} has left." if self._host else "The host has left."

    def _invitations(self) -> list[str]:
        """Give the lines that tell the host what to pass on to the friend."""
        assert self._host
        first, *others = self._host.invitations
        lines = [f"Your friend runs: occurses join {first}"]
        if self._host.has_no_network:
            lines.append("This machine is on no network, so only another terminal here can join.")
        elif self._host.listens_everywhere:
            lines += [f"If that cannot reach you, try {' or '.join(others)}"] if others else []
            lines.append("Any other address of this machine works too, with that port and code.")
        return lines

    def _is_host(self) -> bool:
        return self._host is not None

    @commands.add("invitation", "say the invitation again", when=_is_host)
    def _invite(self) -> Events:
        return [Alert(line) for line in self._invitations()]

    # Going away

    def _warn_before_leaving(self) -> str:
        if self._host_has_left:
            return ""
        if self.state in (None, State.GONE):
            return "Withdraw the invitation?"
        return f"End the link with {self._their_name}?"

    @commands.add(
        "leave",
        "end the link, and keep the game",
        keys="l",
        label="leave",
        menu="End the link",
        warning=_warn_before_leaving,
    )
    def _leave(self) -> Events:
        """End the link, and put the same game on the board for two people at this keyboard."""
        home, record, saver = self._session.home, self.record, self.context.saver
        self._is_leaving = True
        self._session.return_to(home)
        if not record.started:
            return home.enter()
        is_saved = saver.autosave and not saver.failures
        news = Said(
            "The link is ended, and the game is saved." if is_saved else "The link is ended."
        )
        news = together(news, *map(Said, self._parting_words()))
        first, second = self._players
        record.change_seats((Person(first.name), Person(second.name)))
        usual_players = home.next_record().players
        events = home.begin(record, news)
        home.seat_next_game(usual_players)
        return events

    def _parting_words(self) -> list[str]:
        """Say whether the last move may be lost, and how to take the game up again."""
        words = [UNDELIVERED] if self._is_undelivered else []
        record, context = self.record, self.context
        is_resumable = record.own_seat is not None and not context.saver.keeps_only_notes(record)
        if is_resumable and not (record.finished or context.is_scripted):
            way = (
                "host --resume" if self._host or self._host_has_left else f"join {self._invitation}"
            )
            words.append(f"Run 'occurses {way}' to go on with {self._their_name}.")
        return words

    def close(self) -> None:
        if self._channel:
            is_script_at_end = self.game.outcome and self.context.is_scripted
            self._channel.close(GOODBYE_TIMEOUT if is_script_at_end else 1)
        if self._host:
            self._host.close()
        if not self._is_leaving:
            for text in self._parting_words():
                complain(text)

    # Sending and receiving

    def _check_may_act(self) -> None:
        if self.state is None:
            raise Refusal("nobody has joined yet")
        if self._host_has_left:
            raise Refusal("the host has left; :leave goes on without them")

    def _send(self, *lines: str) -> None:
        self._last_sent_at = monotonic()
        if self._channel:
            self._channel.send(*lines)
            if self.game.outcome and self._is_undelivered:
                self._channel.watch_delivery()

    def _played(self) -> Events:
        if not self.record.is_as_opened:
            self.record.note_own_side(self._my_side)
        return super()._played()

    def _receive(self, incoming: Incoming) -> Events:
        """Handle what came from the network. If the board changes, close what lies over it."""
        if self not in self._session.modes:
            return []
        has_waited_long = self.is_waiting and monotonic() - self._last_sent_at >= LONG_WAIT
        events = self._take(incoming)
        if has_waited_long and not self.is_waiting:
            events.append(Bell())
        if any(isinstance(event, Shown) for event in events):
            self._session.return_to(self)
        return events

    def _take(self, incoming: Incoming) -> Events:
        channel, line, state = incoming
        if state is State.ARRIVED and self._host:
            return self._welcome(channel, safe_name(line))
        if channel is not self._channel or self.state is State.GONE or state is State.DELIVERED:
            return []
        if state:
            return self._change_state(state, line)
        try:
            return self._handle_line(line)
        except Refusal as refusal:
            channel.close()
            return self._change_state(State.GONE, f"it sent {quoted(line)}, but {refusal}")

    def _change_state(self, state: State, cause: str) -> Events:
        """Note a change in the connection, and tell the player.

        A host whose guest has gone can wait for another, but a guest whose host has gone is halted.
        """
        self.state = state
        if state is State.LOST:
            return [Alert(self._status()[0], is_passing=True)]
        if state is State.BACK:
            return [Alert("The connection is back.", is_passing=True)]
        self._forget_requests()
        text = (
            f"The link to the other machine has ended: {cause}." if cause else self._who_has_left()
        )
        if not self._host or (cause and self._shows_the_end and self._is_undelivered):
            return [Halted(text, is_failure=bool(cause))]
        return [Alert(text, "" if cause else "The other player has left.", is_passing=True)]

    def _welcome(self, channel: Channel, name: str) -> Events:
        """Seat a guest who has just arrived, and tell them the game so far."""
        self._channel, self.state = channel, State.ARRIVED
        self._forget_requests()
        record, side = self.record, self._my_side
        me, guest = seated(*self._players, side)
        if name and not is_named(me, name):
            guest = Remote(name)
        was_game = record.kind is Kind.GAME
        record.change_seats(seated(me, guest, side))
        if record.started and not record.finished:
            record.note_own_side(side)
        self._send(*account_of(record, side, guest.name))
        joined = f"{self._their_name} has joined."
        if was_game and record.kind is not Kind.GAME:
            joined += " That seat was somebody else's, so this is practice."
        return [Alert(joined, "The other player has joined.", is_passing=True)]
