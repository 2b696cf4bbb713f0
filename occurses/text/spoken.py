"""The spoken mode: the whole program in sentences."""

import threading
import time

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
from ..session.phrases import result_line, rules_help
from ..session.worker import Message, Request
from ..streams import complain, printable, say
from ..tree import Cursor
from .loop import TextLoop, board_rows

SILENCE = 1.2  # seconds until a wait is explained; the computer's usual second needs no word


def _explanation(command: Command) -> str:
    aliases = ", ".join(alias for alias in command.aliases.split() if len(alias) > 1)
    also = f" (also: {aliases})" if aliases else ""
    return f"{command.usage}: {command.meaning}{also}."


class Spoken(TextLoop):
    """The front end that puts every event into words and takes every command."""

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
        """Return the protocol's result line, such as P1 WINS, once for each time that a game ends.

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
