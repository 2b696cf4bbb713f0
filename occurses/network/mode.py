"""A game against somebody on another machine. docs/network.md has the lines that they exchange.

Each side acts at once and tells the other. They stay in step because only one may move at a time,
and because whoever asks for something does nothing more until the answer comes.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum

from ..players import Player, parse_name
from ..record import Record, seated
from ..rules import Refusal
from ..session.commands import Command, Commands
from ..session.core import Session
from ..session.events import Alert, Events, Halted, Said, Shown, for_listeners
from ..session.game_mode import GameMode
from ..session.scene import MENU, MOVING, Scene
from ..session.worker import Inbox
from ..streams import printable, quoted
from .account import account_of
from .channel import PARTING, Channel, Heard, State
from .meeting import Host

LOST = "The connection is lost. The game is safe, and waits for it."
NO_SET_UP = "no other game can be set up while this one is shared; :leave ends it"


class Wish(Enum):
    """What one side may ask the other to agree to, by its word on the wire."""

    UNDO = "undo"
    NEW = "new"


class Ear:
    """What the network's threads hear goes through the inbox, to whoever is listening by then."""

    def __init__(self, inbox: Inbox) -> None:
        self.listener: Callable[[Heard], Events] = lambda _: []
        self._inbox = inbox

    def post(self, heard: Heard) -> None:
        self._inbox.post(lambda: self.listener(heard))


class Linked(GameMode):
    is_shared = True
    # A paste can ask for a position, so it needs a better answer than the command's usage.
    commands = Commands(
        [Command("position TEXT", "", lambda *_: [], hindrance=lambda _: NO_SET_UP, sets_up=True)]
    )

    def __init__(self, session: Session, record: Record, link: Host | Channel, ear: Ear) -> None:
        super().__init__(session.context, record)
        self._session, ear.listener = session, self._hear
        self._host = link if isinstance(link, Host) else None
        self._channel = link if isinstance(link, Channel) else None
        self._their_name = self._players[1 - self._my_side].name
        self.state: State | None = None if self._host else State.ARRIVED
        self._asked: Wish | None = None  # what we have asked for, and await the answer to
        self._asked_of_us: Wish | None = None

    @property
    def is_waiting(self) -> bool:
        return super().is_waiting or self.state is None or self._asked is not None

    @property
    def _my_side(self) -> int:
        return self._sides_here()[0]

    def enter(self) -> Events:
        return super().enter() + (self._invite() if self.state is None else [])

    def scene(self) -> Scene:
        scene = super().scene()._replace(status=self._status())
        if self._asked_of_us:
            return scene._replace(commands=["yes", "no"])
        if self.game.outcome:
            return scene
        return scene._replace(commands=["end", MOVING, "undo", MENU])  # a slip must not leave

    def _status(self) -> list[str]:
        lines = []
        if self.state in (State.LOST, State.GONE):
            lines.append(LOST if self.state is State.LOST else self._gone())
        if self._host and self.state in (None, State.LOST, State.GONE):
            lines.append(self._invitation())
        if self._asked or self._asked_of_us:
            lines.append(self._question())
        return lines

    def _gone(self) -> str:
        return f"{self._their_name} has left." if self._host else "The host has left."

    def _invitation(self) -> str:
        assert self._host
        return f"Your friend runs: occurses join {self._host.invitation}"

    def _question(self) -> str:
        if self._asked:
            return f"You have asked {self._their_name}, and await the answer."
        wish = "to take a move back" if self._asked_of_us is Wish.UNDO else "for the next game"
        return f"{self._their_name} asks {wish}."

    def _declined(self) -> Events:
        return [Said(f"{self._their_name} has not agreed.")]

    @commands.add("invitation", "say the invitation again", when=lambda linked: linked._host)
    def _invite(self) -> Events:
        return [Alert(self._invitation())]

    def close(self) -> None:
        if self._channel:
            self._channel.close(PARTING if self.game.outcome else 1)
        if self._host:
            self._host.close()

    # What we do

    def _check_may_act(self) -> None:
        if self.state is None:
            raise Refusal("nobody has joined yet")
        if self._asked:
            raise Refusal("wait for the answer")
        if self.state is State.GONE and not self._host:
            raise Refusal("the host has left; :leave goes on without them")

    def _send(self, line: str) -> None:
        """Acting is a no to whatever they have asked, and the no must reach them first."""
        if self._channel:
            refuses = self._asked_of_us and line not in ("yes", "no")
            self._channel.send(*(["no", line] if refuses else [line]))
        self._asked_of_us = None

    def move(self, line: str) -> Events:
        self._check_may_act()
        events = super().move(line)
        self._send(f"move {self.game.node.text}")
        return events

    def _give_up(self, side: int) -> Events:
        self._check_may_act()
        self._send("resign")
        return super()._give_up(side)

    @commands.add("undo", "ask to take a move back", keys="u", label="undo", aliases="back")
    def _undo(self) -> Events:
        if not self._can_take_back([self._my_side]):
            raise Refusal("there is nothing to undo")
        return self._request(Wish.UNDO)

    def _next_game(self) -> Events:
        return self._agree() if self._asked_of_us is Wish.NEW else self._request(Wish.NEW)

    def _request(self, what: Wish) -> Events:
        self._check_may_act()
        if self.state is State.GONE:
            raise Refusal("there is nobody to ask")
        self._send(f"ask {what.value}")
        self._asked = what
        return [for_listeners(self._question())]

    def _is_asked(self) -> bool:
        return self._asked_of_us is not None

    def _is_asked_for_game(self) -> bool:
        """Then both have pressed n, and mean the same."""
        return self._asked_of_us is Wish.NEW

    @commands.add("yes", "agree", keys="y", label="yes", aliases="y", when=_is_asked)
    @commands.add("yes", "agree", keys="y n", label="yes", aliases="y", when=_is_asked_for_game)
    def _agree(self) -> Events:
        what = self._asked_of_us
        self._send("yes")
        return self._grant(what, 1 - self._my_side)

    @commands.add("no", "decline", keys="escape n", label="no", aliases="n", when=_is_asked)
    def _decline(self) -> Events:
        self._send("no")
        return []

    def _grant(self, what: Wish | None, asker: int) -> Events:
        return self._take_back([asker]) if what is Wish.UNDO else super()._next_game()

    commands += GameMode.commands

    # What they do

    def _hear(self, heard: Heard) -> Events:
        """A request or a changed board closes whatever lies over this game."""
        session = self._session
        if self not in session.modes:
            return []
        events = self._take(heard)
        if any(isinstance(event, Shown) for event in events):
            session.return_to(self)
        elif events and self._asked_of_us and session.mode is not self:
            session.return_to(self)
            return self.enter() + events
        return events

    def _take(self, heard: Heard) -> Events:
        channel, line, state = heard
        if state is State.ARRIVED and self._host:
            return self._welcome(channel, line)
        if channel is not self._channel or self.state is State.GONE:
            return []
        if state:
            return self._connection_is(state, line)
        try:
            return self._obey(line)
        except Refusal as refusal:
            channel.close()
            return self._connection_is(State.GONE, f"it sent {quoted(line)}, but {refusal}")

    def _connection_is(self, state: State, cause: str) -> Events:
        self.state = state
        if state is State.LOST:
            return [Alert(LOST)]
        if state is State.BACK:
            return [Alert("The connection is back.", is_passing=True)]
        self._asked = self._asked_of_us = None
        self._players[1 - self._my_side].has_left = True
        text = f"The link to the other machine has ended: {cause}." if cause else self._gone()
        if not self._host:
            return [Halted(text, is_failure=bool(cause))]
        # A host has a seat that somebody can take again.
        return [Alert(text, "" if cause else "The other player has left.")]

    def _welcome(self, channel: Channel, name: str) -> Events:
        self._channel, self.state = channel, State.ARRIVED
        self._asked = self._asked_of_us = None
        self._their_name = safe_name(name) or self._their_name
        record, side = self.record, self._my_side
        players = seated(self._players[side], Player(self._their_name), side)
        if record.finished:  # it keeps the name of the guest who played it
            self.next_players = seated(*players, len(record.rounds) - 1)
        else:
            record.seat(players)
        channel.send(*account_of(self.record, self._my_side))
        self._players[1 - self._my_side].has_left = False
        joined = f"{self._their_name} has joined."
        return [Alert(joined, "The other player has joined.", is_passing=True)]

    def _obey(self, line: str) -> Events:
        word, _, rest = line.partition(" ")
        if line in ("yes", "no") and self._asked:
            what, self._asked = self._asked, None
            return self._grant(what, self._my_side) if line == "yes" else self._declined()
        if self._asked_of_us:
            raise Refusal("it must wait for our answer")
        if word == "move":
            return self._their_move(rest)
        if line == "resign":
            return self._their_resignation()
        if line in ("ask undo", "ask new"):
            return self._their_request(Wish(rest))
        raise Refusal("that is no line of the wire format")

    def _their_move(self, line: str) -> Events:
        """A move that crossed our resignation counts as made before it."""
        game, mine = self.game, self._my_side
        if game.position.side == mine:
            raise Refusal("it is our turn")
        if game.resigned != mine:
            return self._play(line)
        game.undo()
        try:
            self._play(line)
        finally:
            with suppress(Refusal):
                game.resign(mine)
        return self._played()

    def _their_resignation(self) -> Events:
        """Of two that crossed, the first mover's stands."""
        side = 1 - self._my_side
        if self.game.resigned == 1 and side == 0:
            self.game.undo()
        return [] if self.game.outcome else super()._give_up(side)

    def _their_request(self, what: Wish) -> Events:
        if self._asked:  # the two crossed, which each side sees: only two for a new game agree
            mine, self._asked = self._asked, None
            return super()._next_game() if {mine, what} == {Wish.NEW} else self._declined()
        if what is Wish.UNDO and not self._can_take_back([1 - self._my_side]):
            return self._decline()
        self._asked_of_us = what
        if self.context.is_scripted:  # a script agrees to a match's second round, and no more
            agreed = what is Wish.NEW and self.record.between_rounds
            return self._agree() if agreed else self._decline()
        return [for_listeners(f"{self._question()} Type yes or no.")]


def safe_name(text: str) -> str:
    with suppress(Refusal):
        return parse_name(printable(text)[:30])
    return ""
