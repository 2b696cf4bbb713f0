"""This module has plain mode's loop and its two front ends, `Strict` and `Spoken`."""

import sys
import threading
import time
from abc import ABC, abstractmethod
from copy import copy

from ..players import Computer, Person
from ..record import Record
from ..rules import Refusal, Rules
from ..rules.notation import side_by_side
from ..session.commands import Command, Syntax
from ..session.core import Session
from ..session.events import (
    Alert,
    Copyable,
    Event,
    Events,
    Halted,
    HelpWanted,
    Refused,
    RepeatWanted,
    Said,
    Shown,
)
from ..session.phrases import is_classic, match_ending, result_line, rules_help
from ..session.worker import Message, Request
from ..streams import at_terminal, complain, printable, say
from ..tree import Cursor, Node
from .keyboard import Keyboard
from .lines import check_line

LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600  # Windows gets Ctrl-C only between waits.
GRACE_FOR_QUITTING = 3  # seconds that a piped q waits for the other machine's move
SILENCE = 1.2  # seconds until a wait is explained; the computer's usual second needs no word


def board_rows(rules: Rules, node: Node) -> list[str]:
    """Give the board as plain mode prints it. Tic-tac-toe shows all its boards side by side."""
    if is_classic(rules):
        positions = [each.position for each in node.line]
        return side_by_side(rules, positions[1:] or positions)
    return rules.grid.split(rules.show(node.position.cells))


def _is_q(line: str) -> bool:
    return line.strip().lower() == "q"


class Plain(ABC):
    """Plain is the loop of plain mode. The computer's work comes before the next line."""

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
        if _is_q(line):
            self._quit_at = self._quit_at or time.monotonic() + GRACE_FOR_QUITTING
            return own_turn or self._opponent_has_left or time.monotonic() >= self._quit_at
        return self.syntax is Syntax.WORDS and line.lstrip(": \t")[:2].isalpha()

    def _prompt(self) -> None:
        if self._at_terminal and not self._prompted:
            game = self.session.mode.game
            side = "" if game.outcome else game.rules.side_names[game.position.side]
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


class Strict(Plain):
    """Strict is the protocol for scripts. It prints boards, results and INVALID, and no names."""

    syntax, how_to_quit = Syntax.STRICT, "q quits."
    _has_asked = False  # whether it has asked the other machine for round two

    def tell(self, event: Event) -> None:
        record = self.session.mode.record
        match event:
            case Shown():
                game = record.game
                result = [result_line(game.rules, game.outcome.result)] if game.outcome else []
                say(*board_rows(game.rules, game.node), *result)
                if record.match_result:
                    complain(match_ending(_nameless(record)))
            case Alert(text, nameless):
                complain(nameless or text)
            case Halted(text, is_failure):
                if is_failure:
                    raise Refusal(text)
                complain(text)
                self.session.running = False

    def act_without_input(self) -> bool:
        """Decide what follows a finished game, since the strict protocol has no command for that.

        This starts a match's second round or another game of tic-tac-toe, or else ends the program.
        The result tells whether it did any of these.
        """
        session, mode = self.session, self.session.mode
        if not mode.game.outcome or mode.is_waiting:
            return False
        if mode.record.between_rounds and (self._has_asked or self._opponent_has_left):
            # The other side may still ask, so moves for round two are kept until the input ends.
            session.running = not any(line is None or _is_q(line) for line in self._keyboard.held)
            return not session.running
        if mode.record.between_rounds or self._wants_another():
            self._has_asked = mode.is_shared
            self.show(session.execute("new"))
        else:
            session.running = False
        return True

    def _may_take_held_line(self) -> bool:
        """After the end of a game, let a piped line do no more than give up on round two."""
        mode = self.session.mode
        awaits_round = mode.record.between_rounds and mode.is_waiting
        is_heeded = self._at_terminal or not mode.game.outcome or awaits_round
        return is_heeded and super()._may_take_held_line()

    def _wants_another(self) -> bool:
        mode = self.session.mode
        if not self._at_terminal or mode.is_shared or not is_classic(mode.game.rules):
            return False
        complain("Play again? (y/n) ", end="")
        return (self._keyboard.take() or "").strip().lower() in ("y", "yes")


def _nameless(record: Record) -> Record:
    """Copy a record without its people's names."""
    nameless = copy(record)
    first, second = (each if isinstance(each, Computer) else Person() for each in record.players)
    nameless.replace_players((first, second))
    return nameless


def _explanation(command: Command) -> str:
    aliases = ", ".join(alias for alias in command.aliases.split() if len(alias) > 1)
    also = f" (also: {aliases})" if aliases else ""
    return f"{command.usage}: {command.meaning}{also}."


class Spoken(Plain):
    """Spoken puts every event into words, and takes every command."""

    syntax, how_to_quit = Syntax.WORDS, "q quits, and help lists the commands."

    def __init__(self, session: Session, shows_rows: bool = True) -> None:
        super().__init__(session)
        self._shows_rows = shows_rows
        self._answer: list[str] = []  # all that has been said since the last line, for `repeat`
        self._finished_games: set[Cursor] = set()  # those whose result is no news
        self._silent_since = time.monotonic()
        self._wait_explained = ""  # the label of the job, once it has been said

    def work_on(self, request: Request) -> Message:
        """Do a job, and tell a person at a terminal what it is for if the wait grows long."""
        label = request.job.label
        if not (self._at_terminal and label) or label == self._wait_explained:
            return super().work_on(request)
        seconds_left = self._silent_since + SILENCE - time.monotonic()
        timer = threading.Timer(seconds_left, self._explain_wait, [label])
        timer.start()
        try:
            return super().work_on(request)
        finally:
            timer.cancel()

    def _explain_wait(self, label: str) -> None:
        self._wait_explained = label
        complain(f"{label}.")

    def answer(self, events: Events) -> None:
        self._silent_since, self._wait_explained = time.monotonic(), ""
        if not any(isinstance(event, RepeatWanted) for event in events):
            self._answer = [event.reason for event in events if isinstance(event, Refused)]
        self.show(events)

    def tell(self, event: Event) -> None:
        if isinstance(event, RepeatWanted):
            say(*map(printable, self._answer or ["There is nothing to repeat."]))
        elif isinstance(event, Alert | Halted):
            self._answer.append(event.text)
            complain(event.text)
        elif lines := self.lines_for(event):
            self._answer += lines
            self._silent_since = time.monotonic()
            say(*map(printable, lines))

    def lines_for(self, event: Event) -> list[str]:
        match event:
            case Shown():
                game = self.session.mode.game
                rows = board_rows(game.rules, game.node) if self._shows_rows else []
                return rows + self._new_result()
            case Said() if text := event.aloud():
                return [text]
            case Copyable(lines):
                return lines
            case HelpWanted():
                commands = map(_explanation, self.session.offered())
                return [*rules_help(self.session.mode.game.rules), *commands]
        return []

    def _new_result(self) -> list[str]:
        """Give the protocol's result line, such as P1 WINS, once for each time that a game ends.

        A study or a list only looks at games, so it has no such line. Nor has a whole match.
        """
        is_replay = self.session.mode.is_replay
        mode = self.session.play if is_replay else self.session.mode
        game, was_finished = mode.game, mode.game in self._finished_games
        if game.outcome is None:
            self._finished_games.discard(game)
            return []
        self._finished_games.add(game)
        if was_finished or is_replay or mode.record.match_result:
            return []
        return [result_line(game.rules, game.outcome.result)]


def _square_numbers(rules: Rules) -> list[str]:
    """Lay the squares' numbers out as the board is."""
    grid = rules.grid
    numbers = [str(square + 1).rjust(len(str(grid.area))) for square in range(grid.area)]
    return [" ".join(numbers[at : at + grid.columns]) for at in range(0, grid.area, grid.columns)]
