"""Standard input for plain mode, which beside another machine must not block the session."""

from collections import deque
from functools import partial
from threading import Semaphore, Thread

from ..session.events import Events
from ..session.worker import Inbox
from .lines import input_lines

READ_AHEAD = 10_000  # lines


class Keyboard:
    def __init__(self) -> None:
        self.held: deque[str | None] = deque()  # what has arrived; None is the end of the input
        self.is_relayed = False
        self._lines = input_lines()
        self._room = Semaphore(READ_AHEAD)

    def take(self) -> str | None:
        if not self.is_relayed:
            return next(self._lines, None)
        self._room.release()
        return self.held.popleft()

    def relay_to(self, inbox: Inbox) -> None:
        """From now on each line arrives as a message."""

        def hold(line: str | None) -> Events:
            self.held.append(line)
            return []

        def relay() -> None:
            for line in self._lines:
                inbox.post(partial(hold, line))
                self._room.acquire()
            inbox.post(partial(hold, None))

        self.is_relayed = True
        Thread(target=relay, daemon=True).start()
