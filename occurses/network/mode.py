"""This module has the game against somebody on another machine.

Each side acts at once and tells the other. They stay in step because only one may move at a time,
and because whoever asks for something does nothing more until the answer comes.
"""

from enum import Enum

from ..rules import Refusal
from ..session.commands import Commands
from ..session.events import Alert, Events, Said, for_listeners
from ..session.game_mode import GameMode
from ..session.phrases import seating
from ..session.scene import MENU, MOVING, Scene
from .channel import State
from .link import ConnectedGame

NO_SET_UP = "no other game can be set up while this one is shared; :leave ends it"


class Proposal(Enum):
    """A Proposal is what one side may ask the other to agree to. Its value goes on the wire."""

    UNDO = "undo"
    NEW = "new"
    SWAP = "swap"

    def agrees_with(self, other: "Proposal | None") -> bool:
        """Tell whether two proposals that crossed ask for the same thing.

        Two undos do not, since each goes back to its own asker's turn.
        """
        return self is other and self is not Proposal.UNDO


PROPOSAL_WORDS = {
    Proposal.UNDO: "to take a move back",
    Proposal.NEW: "for the next game",
    Proposal.SWAP: "for a new game with the sides changed",
}


class NetworkGame(ConnectedGame):
    """A NetworkGame sends this side's moves and proposals, and carries out the other's."""

    commands = Commands["NetworkGame"]()
    _asked: Proposal | None = None  # This side is waiting for the answer to it.
    _asked_of_us: Proposal | None = None

    def _forget_requests(self) -> None:
        self._asked = self._asked_of_us = None

    @property
    def is_waiting(self) -> bool:
        return super().is_waiting or self._asked is not None

    def enter(self) -> Events:
        return super().enter() + (self._put_question() if self._asked_of_us else [])

    def scene(self) -> Scene:
        question = [self._question()] if self._asked or self._asked_of_us else []
        scene = super().scene()._replace(status=[*self._status(), *question])
        if self._asked_of_us:
            return scene._replace(commands=["yes", "no"])
        if self._shows_the_end:  # Offer to swap sides, just after the next game.
            new, *others = scene.commands
            return scene._replace(commands=[new, "swap", *others])
        if self.game.outcome:
            return scene
        playing = ["leave"] if self._host_has_left else ["end", MOVING, "undo"]
        return scene._replace(commands=[*playing, MENU])

    def reminders(self) -> list[str]:
        return [f"{self._question()} Go back to answer."] if self._asked_of_us else []

    def _question(self) -> str:
        if self._asked_of_us:
            return f"{self._their_name} asks {PROPOSAL_WORDS[self._asked_of_us]}."
        return f"You have asked {self._their_name}, and await the answer."

    def _put_question(self) -> Events:
        how = "Type yes or no." if self._session.mode is self else "Type leave, and then yes or no."
        return [for_listeners(f"{self._question()} {how}")]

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

    @commands.add("position TEXT", "", refusal_reason=lambda _: NO_SET_UP, returns_to_game=True)
    def _set_up(self, text: str) -> Events:
        """This never runs. It is declared so that a pasted position is refused with its reason."""
        return []

    def _check_may_act(self) -> None:
        super()._check_may_act()
        if self._asked:
            raise Refusal("wait for the answer")

    def _tell(self, line: str) -> None:
        """Send a line to the other side. If they await an answer, acting is a no, sent first."""
        refuses = self._asked_of_us and line not in ("yes", "no")
        self._send(*(["no", line] if refuses else [line]))
        self._asked_of_us = None

    def move(self, line: str) -> Events:
        self._check_may_act()
        events = super().move(line)
        self._tell(f"move {self.game.node.text}")
        return events

    def _give_up(self, side: int) -> Events:
        self._check_may_act()
        events = super()._give_up(side)
        self._tell("resign")
        return events

    @commands.add("undo", "ask to take a move back", keys="u", label="undo", aliases="back")
    def _undo(self) -> Events:
        if not self._can_take_back([self._my_side]):
            raise Refusal("there is nothing to undo")
        return self._request(Proposal.UNDO)

    def _next_game(self) -> Events:
        return self._request(Proposal.NEW)

    @commands.add(
        "swap",
        "ask for a new game with the sides changed",
        menu="Change sides",
        warning=GameMode._warn_if_unfinished,
        returns_to_game=True,
    )
    @commands.add(
        "swap",
        "ask for a new game with the sides changed",
        keys="f",
        label="swap sides",
        menu="Change sides",
        when=lambda linked: linked._shows_the_end,
        returns_to_game=True,
    )
    def _swap(self) -> Events:
        return self._request(Proposal.SWAP)

    def _request(self, what: Proposal) -> Events:
        if what.agrees_with(self._asked_of_us):
            return self._agree()
        self._check_may_act()
        if self.state is State.GONE:
            raise Refusal("there is nobody to ask")
        self._tell(f"ask {what.value}")
        self._asked = what
        return [for_listeners(self._question())]

    def _is_asked(self) -> bool:
        return self._asked_of_us is not None

    def _is_asked_for_game(self) -> bool:
        """Tell whether they have asked for the next game. Then the key n agrees to it."""
        return self._asked_of_us is Proposal.NEW

    @commands.add("yes", "agree", keys="y", label="yes", aliases="y", when=_is_asked)
    @commands.add("yes", "agree", keys="y n", label="yes", aliases="y", when=_is_asked_for_game)
    def _agree(self) -> Events:
        what = self._asked_of_us
        self._tell("yes")
        return self._grant(what, 1 - self._my_side)

    @commands.add("no", "decline", keys="escape n", label="no", aliases="n", when=_is_asked)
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

    commands.include(ConnectedGame.commands)
    commands.include(GameMode.commands)

    # What they do

    def _handle_line(self, line: str) -> Events:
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
        return self._put_question()
