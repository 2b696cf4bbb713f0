"""The game against somebody on another machine.

Each side acts at once and tells the other. They stay in step because only one may move at a time,
and because whoever asks for something does nothing more until the answer comes.
"""

from ..players import Person, Players, Remote, seated
from ..record import Record, Stage
from ..round import Kind
from ..rules import Refusal
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Alert, Bell, Events, Halted, Said, Shown, for_listeners, together
from ..session.game_mode import GameMode
from ..session.phrases import seating
from ..session.question import YesOrNo
from ..session.scene import MENU, MOVING, Scene, Seat
from ..streams import quoted
from .account import account_of
from .channel import GOODBYE_TIMEOUT, Channel, Incoming, State
from .link import UNDELIVERED, Link
from .proposals import PROPOSAL_WORDS, Proposal
from .seats import is_named, safe_name


class NetworkGame(GameMode):
    """The mode that sends this side's moves and proposals, and carries out the other's."""

    is_shared = True

    def __init__(self, session: Session, record: Record, link: Link) -> None:
        super().__init__(session.context, record)
        self._session, self.link = session, link
        self._asked: Proposal | None = None  # the one whose answer this side waits for
        self._asked_of_us: Proposal | None = None
        link.set_handler(self._receive)

    @property
    def is_waiting(self) -> bool:
        """Whether a turn, an answer, the first guest or a last move's delivery is awaited."""
        if self._asked:
            return True
        if self.link.state is None:
            return not self._shows_the_end
        if self.game.outcome and not self.link.is_gone:
            return self.link.is_undelivered
        return super().is_waiting

    @property
    def opponent_has_left(self) -> bool:
        return self.link.is_gone

    @property
    def question(self) -> YesOrNo | None:
        if self._asked_of_us is None:
            return None
        text = f"{self._their_name} asks {PROPOSAL_WORDS[self._asked_of_us]}."
        return YesOrNo(text, self._agree, self._decline)

    @property
    def _players(self) -> Players:
        """The two people who are linked, even where the board shows a game that others finished."""
        return self.record.seated

    @property
    def _my_side(self) -> int:
        return self._sides_here()[0]

    @property
    def _their_name(self) -> str:
        return self._players[1 - self._my_side].called

    # What is shown

    def enter(self) -> Events:
        events = super().enter() + (self._invite() if self.link.state is None else [])
        return events + self._read_out_question()

    def _seat(self, side: int) -> Seat:
        seat = super()._seat(side)
        if side != self._my_side:
            return seat
        *titles, role = seat.titles
        return seat._replace(titles=[*titles, f"{role} (you)"])

    def scene(self) -> Scene:
        trouble = self.link.trouble(self._their_name)
        status = [trouble] if trouble else []
        if trouble or self.link.state is None:
            status += self.link.invitation_lines()
        if self._asked:
            status.append(self._awaiting_answer())
        scene = super().scene()._replace(status=status)
        if self._shows_the_end:  # Offer to swap sides, just after the next game.
            new, *others = scene.commands
            return scene._replace(commands=[new, "swap", *others])
        if self.game.outcome:
            return scene
        playing = [] if self._why_no_action() else ["end", MOVING, "undo"]
        if self.link.has_no_partner:
            playing.append("leave")
        return scene._replace(commands=[*playing, MENU])

    def reminders(self) -> list[str]:
        return [f"{question.text} Go back to answer."] if (question := self.question) else []

    def _read_out_question(self) -> Events:
        if (question := self.question) is None:
            return []
        how = "Type yes or no." if self._session.mode is self else "Type leave, and then yes or no."
        return [for_listeners(f"{question.text} {how}")]

    def _awaiting_answer(self) -> str:
        return f"You have asked {self._their_name}, and await the answer."

    def _declined(self) -> Events:
        if self.context.is_scripted:
            return [Alert("The other player has not agreed.")]
        return [Said(f"{self._their_name} has not agreed.")]

    def _report(self, news: Said) -> Events:
        events = super()._report(news)
        if self._shows_the_end and not self.opponent_has_left:
            events.append(Said(tip="{swap} changes sides."))
        return events

    # What we do

    def _why_no_action(self) -> str:
        if self.link.state is None:
            return "nobody has joined yet"
        if self.link.host_has_left:
            return "the host has left; :leave goes on without them"
        return "wait for the answer" if self._asked else ""

    def _why_no_request(self) -> str:
        if self._asked_of_us and self._session.mode is not self:  # There, n would be a yes.
            return f"{self._their_name} awaits your answer; :leave goes back to the question"
        return self._why_no_action() or ("there is nobody to ask" if self.link.is_gone else "")

    def _tell(self, line: str) -> None:
        """Send a line to the other side. If they await an answer, acting is a no, sent first."""
        refuses = self._asked_of_us and line not in ("yes", "no")
        self.link.send(["no", line] if refuses else [line], bool(self.game.outcome))
        self._asked_of_us = None

    def move(self, line: str) -> Events:
        if reason := self._why_no_action():
            raise Refusal(reason)
        events = super().move(line)
        self._tell(f"move {self.game.node.text}")
        return events

    def _played(self) -> Events:
        if self.record.stage is Stage.IN_PLAY:
            self.record.note_own_side(self._my_side)
        return super()._played()

    def _give_up(self, side: int) -> Events:
        events = super()._give_up(side)
        self._tell("resign")
        return events

    @Command(
        "undo",
        "ask to take a move back",
        keys="u",
        label="undo",
        aliases="back",
        refusal_reason=_why_no_request,
    )
    def _undo(self) -> Events:
        if not self._can_take_back([self._my_side]):
            raise Refusal("there is nothing to undo")
        return self._request(Proposal.UNDO)

    def _next_game(self) -> Events:
        return self._request(Proposal.NEW)

    @Command(
        "swap",
        "ask for a new game with the sides changed",
        menu="Change sides",
        refusal_reason=_why_no_request,
        warning=GameMode._warn_if_unfinished,
        returns_to_game=True,
    )
    @Command(
        "swap",
        "ask for a new game with the sides changed",
        keys="f",
        label="swap sides",
        menu="Change sides",
        when=lambda linked: linked._shows_the_end,
        refusal_reason=_why_no_request,
        returns_to_game=True,
    )
    def _swap(self) -> Events:
        return self._request(Proposal.SWAP)

    def _request(self, what: Proposal) -> Events:
        if what.agrees_with(self._asked_of_us):
            return self._agree()
        self._tell(f"ask {what.value}")
        self._asked = what
        return [for_listeners(self._awaiting_answer())]

    def _agree(self) -> Events:
        what = self._asked_of_us
        self._tell("yes")
        return self._grant(what, 1 - self._my_side)

    def _decline(self) -> Events:
        self._tell("no")
        return []

    def _grant(self, what: Proposal | None, asker: int) -> Events:
        """Carry out a proposal that both sides have agreed to."""
        if what is Proposal.NEW:
            return super()._next_game()
        if what is Proposal.SWAP:
            record = self.next_record()
            record.replace_players(record.players[::-1])
            return self.begin(record, Said(f"New game: {seating(self.game.rules, record.players)}"))
        return self._take_back([asker])

    @Command("invitation", "say the invitation again", when=lambda game: bool(game.link.host))
    def _invite(self) -> Events:
        return [Alert(line) for line in self.link.invitation_lines()]

    # Going away

    def _warn_before_leaving(self) -> str:
        if self.link.host_has_left:
            return ""
        if self.link.has_no_partner:
            return "Withdraw the invitation?"
        return f"End the link with {self._their_name}?"

    @Command(
        "leave",
        "end the link, and keep the game",
        keys="l",
        label="leave",
        menu="End the link",
        warning=_warn_before_leaving,
    )
    def _leave(self) -> Events:
        """End the link, and put the same game on the board for two people at this keyboard."""
        record, saver = self.record, self.context.saver
        if not record.started:
            return self._session.leave()
        self._session.close_mode()  # The last move may yet be confirmed during the goodbye.
        saved = ", and the game is saved" if saver.autosave and not saver.failures else ""
        news = together(Said(f"The link is ended{saved}."), *map(Said, self.parting_words()))
        first, second = self._players
        record.change_seats((Person(first.name), Person(second.name)))
        return self._session.play_at_home(record, news, keep_seats=True)

    def parting_words(self) -> list[str]:
        """Say whether the last move may be lost, and how to take the game up again."""
        words = [UNDELIVERED] if self.link.is_undelivered else []
        record, context = self.record, self.context
        is_resumable = record.own_seat is not None and not context.saver.keeps_only_notes(record)
        if is_resumable and not (record.finished or context.is_scripted):
            words.append(f"{self._how_to_go_on()} to go on with {self._their_name}.")
        return words

    def _how_to_go_on(self) -> str:
        if not (self.link.host or self.link.host_has_left):
            return f"Run 'occurses join {self.link.invitation}'"
        if self.context.saver.resume_would_skip(self.record, only_linked=True):
            return "Open the game from :games, and type :host"
        return "Run 'occurses host --resume'"

    def close(self) -> None:
        is_script_at_end = self.game.outcome and self.context.is_scripted
        self.link.close(GOODBYE_TIMEOUT if is_script_at_end else 1)

    # What they do

    def _receive(self, incoming: Incoming) -> Events:
        """Handle what came from the network. If the board changes, close what lies over it."""
        if self not in self._session.modes:
            return []
        has_waited_long = self.is_waiting and self.link.has_waited_long
        events = self._take(incoming)
        if has_waited_long and not self.is_waiting:
            events.append(Bell())
        if any(isinstance(event, Shown) for event in events):
            self._session.return_to(self)
        return events

    def _take(self, incoming: Incoming) -> Events:
        channel, line, state = incoming
        if state is State.ARRIVED:
            return self._welcome(channel, safe_name(line))
        if channel is not self.link.channel or self.link.is_gone or state is State.DELIVERED:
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
        link = self.link
        link.note_state(state)
        text = link.trouble(self._their_name) or "The connection is back."
        if not link.is_gone:
            return [Alert(text, is_passing=True)]
        self._asked = self._asked_of_us = None
        if cause:
            text = f"The link to the other machine has ended: {cause}."
        if not link.host or (cause and self._shows_the_end and link.is_undelivered):
            return [Halted(text, is_failure=bool(cause))]
        return [Alert(text, "" if cause else "The other player has left.", is_passing=True)]

    def _welcome(self, channel: Channel, name: str) -> Events:
        """Seat a guest who has just arrived, and tell them the game so far."""
        self.link.connect(channel)
        self._asked = self._asked_of_us = None
        record, side = self.record, self._my_side
        me, guest = seated(*self._players, side)
        if name and not is_named(me, name):
            guest = Remote(name)
        was_game = record.kind is Kind.GAME
        record.change_seats(seated(me, guest, side))
        if record.started and not record.finished:
            record.note_own_side(side)
        self.link.send(list(account_of(record, side, guest.name)), bool(self.game.outcome))
        joined = f"{self._their_name} has joined."
        if was_game and record.kind is not Kind.GAME:
            joined += " That seat was somebody else's, so this is practice."
        return [Alert(joined, "The other player has joined.", is_passing=True)]

    def _handle_line(self, line: str) -> Events:
        """Carry out a line from the other side. A Refusal ends the link."""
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
        if line in (f"ask {proposal.value}" for proposal in Proposal):
            return self._their_request(Proposal(rest))
        raise Refusal("that is no line of the wire format")

    def _their_move(self, line: str) -> Events:
        """Play the other side's move. If it crossed our resignation, it counts as made first."""
        game, mine = self.game, self._my_side
        if game.position.side == mine:
            raise Refusal("it is our turn")
        if game.resigned != mine:
            return self._play(line)
        self.record.undo()
        try:
            self._play(line)
        finally:
            if not game.outcome:  # Their move may have ended the game first.
                self.record.resign(mine)
        return self._played()

    def _their_resignation(self) -> Events:
        """Take the other side's resignation. If both resigned at once, the first mover's stands."""
        side = 1 - self._my_side
        if self.game.resigned == 1 and side == 0:
            self.record.undo()
        return [] if self.game.outcome else super()._give_up(side)

    def _their_request(self, what: Proposal) -> Events:
        if self._asked:
            # The two proposals crossed. The other side sees that too, and decides alike.
            agree, self._asked = what.agrees_with(self._asked), None
            return self._grant(what, self._my_side) if agree else self._declined()
        if what is Proposal.UNDO and not self._can_take_back([1 - self._my_side]):
            return self._decline()
        self._asked_of_us = what
        if self.context.is_scripted:  # A script agrees to a match's second round, and no more.
            agreed = what is Proposal.NEW and self.record.between_rounds
            return self._agree() if agreed else self._decline()
        return self._read_out_question()
