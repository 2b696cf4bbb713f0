"""A game against somebody on another machine. docs/network.md has the lines that they exchange.

Each side acts at once and tells the other. They stay in step because only one may move at a time,
and because whoever asks for something does nothing more until the answer comes.
"""

from collections.abc import Iterator
from contextlib import suppress

from ..game import Game
from ..network.channel import PARTING, Channel, Heard, State
from ..network.meeting import Address, Guest, Host
from ..players import Person, Player, parse_name
from ..record import Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_size, parse_size
from ..saves.moves import MAX_MOVES
from ..session.commands import Commands
from ..session.context import Context
from ..session.core import Session
from ..session.events import Alert, Events, Notice, Topic
from ..session.game_mode import GameMode
from ..session.mode import Dialogue
from ..streams import printable, quoted
from .meeting import EVERY_ADDRESS, parse_address

HOST, GUEST = "Host", "Guest"
SECONDS_FOR_A_LINE = 15  # while the host describes the game


class Linked(GameMode):
    is_shared = True
    commands = Commands()

    def __init__(self, context: Context, record: Record, link: Host | Channel) -> None:
        super().__init__(context, record)
        self._host = link if isinstance(link, Host) else None
        self._channel = link if isinstance(link, Channel) else None
        self._me, self._them = sorted(record.players, key=lambda player: not player.is_here)
        self.state: State | None = None if self._host else State.ARRIVED
        self._asked: str | None = None  # what we have asked for, and await the answer to
        self._asked_of_us: str | None = None

    @property
    def is_waiting(self) -> bool:
        return super().is_waiting or self.state is None or self._asked is not None

    def _side(self, player: Player) -> int:
        return self.players.index(player)

    def enter(self) -> Events:
        return super().enter() + (self._invite() if self.state is None else [])

    def status(self) -> Events:
        states = {State.LOST: Topic.CONNECTION_LOST, State.GONE: Topic.LEFT}
        events: Events = [Alert(topic) for state, topic in states.items() if state is self.state]
        events += self._invite() if self.state in (None, State.LOST, State.GONE) else []
        return events + [Notice(Topic.ASKED)] * bool(self._asked) + super().status()

    @commands.add("invitation", "say the invitation again", when=lambda linked: linked._host)
    def _invite(self) -> Events:
        return [Alert(Topic.INVITATION, (self._host.invitation,))] if self._host else []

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
            raise Refusal("the host has left; leave goes on without them")

    def _send(self, line: str) -> None:
        """Acting is a no to whatever they have asked, and the no must reach them first."""
        if self._channel:
            self._channel.send(
                *["no"] * bool(self._asked_of_us and line not in ("yes", "no")), line
            )
        self._asked_of_us = self.dialogue = None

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
        if not self._can_take_back([self._side(self._me)]):
            raise Refusal("there is nothing to undo")
        return self._request("undo")

    def _ask_for_next_game(self) -> Events:
        return self._agree() if self._asked_of_us == "new" else self._request("new")

    def _request(self, what: str) -> Events:
        self._check_may_act()
        if self.state is State.GONE:
            raise Refusal("there is nobody to ask")
        self._send(f"ask {what}")
        self._asked = what
        return [Notice(Topic.ASKED)]

    @commands.add(
        "yes",
        "agree",
        keys="y n",
        label="yes",
        aliases="y",
        when=lambda linked: linked._asked_of_us == "new",
    )
    @commands.add(
        "yes",
        "agree",
        keys="y",
        label="yes",
        aliases="y",
        when=lambda linked: linked._asked_of_us == "undo",
    )
    def _agree(self) -> Events:
        what = self._asked_of_us
        self._send("yes")
        return self._grant(what, self._them)

    @commands.add(
        "no",
        "decline",
        keys="escape n",
        label="no",
        aliases="n",
        when=lambda linked: linked._asked_of_us,
    )
    def _decline(self) -> Events:
        self._send("no")
        return []

    def _grant(self, what: str | None, asker: Player) -> Events:
        return self._take_back([self._side(asker)]) if what == "undo" else self._next_game()

    commands += GameMode.commands

    # What they do

    def hear(self, heard: Heard) -> Events:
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
        if state is not State.GONE:
            return [Alert(Topic.CONNECTION_LOST if state is State.LOST else Topic.CONNECTION_BACK)]
        self._asked = self._asked_of_us = self.dialogue = None
        return [Alert(Topic.CUT_OFF, (cause,)) if cause else Alert(Topic.LEFT)]

    def _welcome(self, channel: Channel, name: str) -> Events:
        self._channel, self.state = channel, State.ARRIVED
        self._asked = self._asked_of_us = self.dialogue = None
        self._them.name = _safe_name(name) or self._them.name
        channel.send(
            *_describe(self.record), f"start {SIDES[self._side(self._me)]} {self._me.name}"
        )
        return [Alert(Topic.ARRIVED)]

    def _obey(self, line: str) -> Events:
        word, _, rest = line.partition(" ")
        if line in ("yes", "no") and self._asked:
            what, self._asked = self._asked, None
            return self._grant(what, self._me) if line == "yes" else [Notice(Topic.DECLINED)]
        if self._asked_of_us:
            raise Refusal("it must wait for our answer")
        if word == "move":
            return self._their_move(rest)
        if line == "resign":
            return self._their_resignation()
        if line in ("ask undo", "ask new"):
            return self._their_request(rest)
        raise Refusal("that is no line of the wire format")

    def _their_move(self, line: str) -> Events:
        """A move that crossed our resignation counts as made before it."""
        game, mine = self.game, self._side(self._me)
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
        return self._played(None)

    def _their_resignation(self) -> Events:
        """Of two that crossed, the first mover's stands."""
        side = self._side(self._them)
        if self.game.resigned == 1 and side == 0:
            self.game.undo()
        return [] if self.game.outcome else super()._give_up(side)

    def _their_request(self, what: str) -> Events:
        if self._asked:  # the two crossed, which each side sees: only two for a new game agree
            mine, self._asked = self._asked, None
            return self._next_game() if mine == what == "new" else [Notice(Topic.DECLINED)]
        if what == "undo" and not self._can_take_back([self._side(self._them)]):
            return self._decline()
        self._asked_of_us = what
        prompt = Notice(Topic.ASKS_UNDO if what == "undo" else Topic.ASKS_NEW)
        return self.ask(Dialogue(prompt, self._agree, self._decline, stays=True))


def _safe_name(text: str) -> str:
    with suppress(Refusal):
        return parse_name(printable(text)[:30])
    return ""


def host(context: Context, record: Record, address: Address, names: list[str]) -> Linked:
    """The host moves first, in a match's first round."""
    me, them = record.first_players
    given = [*names, "", ""]
    players = (Person(given[0] or me.name or HOST), Player(given[1] or them.name or GUEST))
    record.players = seated(*players, len(record.rounds) - 1)
    return Linked(context, record, Host(address, context.inbox.post))


def _describe(record: Record) -> Iterator[str]:
    rules, kind = record.game.rules, "match" if record.match else "single"
    about = f"game {kind} {rules.name} {rules.rule or '-'} {format_size(rules.size)}"
    yield f"{about} {record.game.start or ''}".rstrip()
    for game in record.rounds:
        yield from (f"was {move}" for move in game.moves)
        if game.resigned is not None:
            yield f"resigned {SIDES[game.resigned]}"
        if game is record.first_round:
            yield "round 2"


def join(context: Context, invitation: tuple[Address, str], name: str) -> Linked:
    """Waits for the host's account of the game, and replays it by our own rules."""
    channel = Guest(invitation, name, context.inbox.post).channel
    record: Record | None = None
    try:
        for _ in range(MAX_MOVES):
            heard = context.inbox.take(SECONDS_FOR_A_LINE)
            if not isinstance(heard, Heard) or heard.state is State.GONE:
                break
            match heard.line.split(" "):
                case [""] if heard.state:
                    pass
                case ["game", "single" | "match" as kind, game, rule, size, *board] if not record:
                    spec = (game[:40], None if rule == "-" else rule[:40], parse_size(size))
                    record = Record(Game(*spec, " ".join(board) or None), match=kind == "match")
                case ["was", *move] if record:
                    record.game.play(" ".join(move))
                case ["resigned", "p1" | "p2" as side] if record:
                    record.game.resign(SIDES.index(side))
                case ["round", "2"] if record and record.between_rounds:
                    record.start_second_round()
                case ["start", "p1" | "p2" as side, *words] if record:
                    players = (Player(_safe_name(" ".join(words)) or HOST), Person(name or GUEST))
                    record.players = seated(*players, SIDES.index(side))
                    return Linked(context, record, channel)
                case _:
                    raise Refusal(f"{quoted(heard.line)} is no line of the wire format")
        raise Refusal("it broke off")
    except Refusal as refusal:
        channel.close()
        raise Refusal(f"the host's account of the game cannot be used: {refusal}") from None


def invite(session: Session, address: str = EVERY_ADDRESS) -> Events:
    if any(mode.is_shared for mode in session.modes):
        raise Refusal("a game with another machine is open; leave it first")
    record = session.play.record.following()
    return session.push_over_game(host(session.context, record, parse_address(address), []))
