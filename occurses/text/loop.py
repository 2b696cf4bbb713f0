"""The event loop of plain mode and the spoken mode."""

import sys
import threading
import time
from abc import ABC, abstractmethod

from ..rules import Refusal, Rules
from ..rules.notation import side_by_side
from ..session.commands import Syntax
from ..session.core import Session
from ..session.events import Event, Events, Refused
from ..session.phrases import rules_help
from ..session.worker import Message, Request
from ..streams import at_terminal, complain, say
from ..tree import Node
from .keyboard import Keyboard
from .lines import check_line

LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600  # Windows gets Ctrl-C only between waits.
GRACE_FOR_QUITTING = 3  # seconds that a piped q waits for the other machine's move


def board_rows(rules: Rules, node: Node) -> list[str]:
    """Return the board as plain mode prints it. Tic-tac-toe shows all its boards side by side."""
    if rules.is_classic:
        positions = [each.position for each in node.line]
        return side_by_side(rules, positions[1:] or positions)
    return rules.grid.split(rules.show(node.position.cells))


def is_q(line: str) -> bool:
    return line.strip().lower() == "q"


class TextLoop(ABC):
    """A loop that reads a line, prints the session's events, and lets the computer move."""

    syntax: Syntax
    how_to_quit: str
    _shows_rows = True  # whether it prints the board as rows of marks

    def __init__(self, session: Session) -> None:
        self.session = session
        self._keyboard = Keyboard()
        self._at_terminal = at_terminal()
        self._prompted = False
        self._quit_at: float | None = None  # when a piped q stops waiting for the other machine

    @abstractmethod
    def tell(self, event: Event) -> None:
        """Print an event in this front end's way."""

    def act_without_input(self) -> bool:
        """Let a front end act by itself before the loop reads a line, and tell whether it did."""
        return False

    def work_on(self, request: Request) -> Message:
        """Do a job of the computer's on this thread."""
        return request.run(threading.Event())

    def run(self, opening: Events) -> None:
        session, keyboard = self.session, self._keyboard
        self.show(opening)
        if self._at_terminal:
            self._explain_input()
        while session.running:
            request, inbox = session.request, session.context.inbox
            can_wait = request is not None and request.job.can_wait
            if (session.play.is_shared or can_wait) and not keyboard.is_relayed:
                keyboard.relay_to(inbox)
            if can_wait and (message := inbox.take()):
                self.show(session.receive(message))
            elif request and not (can_wait and keyboard.held):
                if can_wait:
                    self._prompt()
                self.show(session.receive(self.work_on(request)))
            elif self.act_without_input():
                continue
            elif not keyboard.is_relayed or self._may_take_held_line():
                self._prompt()
                self._enter(keyboard.take())
            elif self._opponent_has_left and None in keyboard.held:
                return
            else:
                self._wait_for_message()

    def _explain_input(self) -> None:
        rules = self.session.mode.game.rules
        complain(rules_help(rules)[-1])
        complain(self.how_to_quit)
        if self._shows_rows and rules.numbered:
            for line in _square_numbers(rules):
                complain(line)

    @property
    def _opponent_has_left(self) -> bool:
        return self.session.play.opponent_has_left

    def _wait_for_message(self) -> None:
        if not self.session.mode.is_waiting:
            self._prompt()
        seconds = (
            LONGEST_WAIT if self._quit_at is None else max(0.001, self._quit_at - time.monotonic())
        )
        if message := self.session.context.inbox.take(seconds):
            self.show(self.session.receive(message))

    def _may_take_held_line(self) -> bool:
        """Tell whether the next line may run now, in a game on two machines.

        Piped moves wait for their turn, as they do against the computer. A word command does not.
        """
        if not self._keyboard.held:
            return False
        line, mode = self._keyboard.held[0], self.session.mode
        if self._at_terminal or not (mode.is_waiting and self.session.play.is_shared):
            return True
        own_turn = not mode.game.outcome and mode.record.players[mode.game.position.side].is_here
        if line is None:
            return own_turn
        if is_q(line):
            self._quit_at = self._quit_at or time.monotonic() + GRACE_FOR_QUITTING
            return own_turn or self._opponent_has_left or time.monotonic() >= self._quit_at
        return self.syntax is Syntax.WORDS and line.lstrip(": \t")[:2].isalpha()

    def _prompt(self) -> None:
        if self._at_terminal and not self._prompted:
            game = self.session.mode.game
            side = "" if game.is_over else game.rules.side_names[game.position.side]
            complain(f"{side}> ", end="")
            self._prompted = True

    def _enter(self, line: str | None) -> None:
        self._prompted, self._quit_at = False, None
        try:
            text = "q" if line is None else check_line(line)
        except Refusal as refusal:
            self.answer([Refused(str(refusal))])
        else:
            self.answer(self.session.execute(text, self.syntax))

    def answer(self, events: Events) -> None:
        """Show the events that a line from the player has caused."""
        self.show(events)

    def show(self, events: Events) -> None:
        for event in events:
            if isinstance(event, Refused):
                say("INVALID")
                complain(event.reason)
                continue
            self._prompted = False
            self.tell(event)


def _square_numbers(rules: Rules) -> list[str]:
    grid = rules.grid
    numbers = [str(square + 1).rjust(len(str(grid.area))) for square in range(grid.area)]
    return [" ".join(numbers[at : at + grid.columns]) for at in range(0, grid.area, grid.columns)]
