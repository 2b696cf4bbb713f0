"""Standard input for plain mode, which beside another machine must not block the session."""

from collections import deque
from threading import Semaphore, Thread
from typing import NamedTuple

from ..session.worker import Inbox
from ..streams import input_lines

READ_AHEAD = 10_000  # lines


class Typed(NamedTuple):
    line: bytes | None  # None at the end of the input


class Keyboard:
    def __init__(self) -> None:
        self.held: deque[bytes | None] = deque()  # what has arrived through the inbox
        self.is_relayed = False
        self._lines = input_lines()
        self._room = Semaphore(READ_AHEAD)

    def take(self) -> bytes | None:
        if not self.is_relayed:
            return next(self._lines, None)
        self._room.release()
        return self.held.popleft()

    def relay_to(self, inbox: Inbox) -> None:
        """From now on each line arrives as a message."""

        def relay() -> None:
            for line in self._lines:
                inbox.post(Typed(line))
                self._room.acquire()
            inbox.post(Typed(None))

        self.is_relayed = True
        Thread(target=relay, daemon=True).start()
