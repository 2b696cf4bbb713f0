"""The lines from standard input, for plain mode and the spoken mode."""

from collections import deque
from functools import partial
from threading import Semaphore, Thread

from ..session.events import Events
from ..session.worker import Inbox
from .lines import input_lines

READ_AHEAD = 10_000  # lines


class Keyboard:
    """A reader of lines from standard input, directly or, after `relay_to`, on a thread.

    The thread is for when the session must hear another machine, or work ahead, while it waits.
    """

    def __init__(self) -> None:
        self.held: deque[str | None] = deque()  # lines from the thread, then None at the end
        self.is_relayed = False
        self._lines = input_lines()
        self._room = Semaphore(READ_AHEAD)

    def take(self) -> str | None:
        """Return the next line, or None at the end of the input."""
        if not self.is_relayed:
            return next(self._lines, None)
        self._room.release()
        return self.held.popleft()

    def relay_to(self, inbox: Inbox) -> None:
        """Read on a thread from now on, and let each line reach `held` through the inbox."""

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
