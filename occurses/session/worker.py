"""Background work: requests go out by number, and values come back through the inbox."""

import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple


class Inbox:
    """Where other threads leave messages for the one that owns the session."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # for a loop that waits on something else
        self._messages: SimpleQueue[object] = SimpleQueue()

    def post(self, message: object) -> None:
        self._messages.put(message)
        self.wake()

    def take(self, seconds: float = 0) -> object | None:
        with suppress(Empty):
            return self._messages.get(seconds > 0, seconds or None)
        return None


class Reply(NamedTuple):
    number: int
    value: object  # or the exception that took its place


class Request(NamedTuple):
    number: int  # it only grows, so a stale reply can never pass for a fresh one
    work: Callable[..., object]  # takes the arguments, then an Event that tells it to stop
    arguments: tuple[object, ...]
    pause: float = 0  # seconds for a watcher to take in the board first

    def answer(self, stop: Event) -> Reply:
        try:
            return Reply(self.number, self.work(*self.arguments, stop))
        except Exception as error:
            return Reply(self.number, error)


class Worker:
    """One thread, which does one request at a time and skips those that are no longer wanted."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._queue: SimpleQueue[tuple[Request, Event] | None] = SimpleQueue()
        self._current: Request | None = None
        self._stop = Event()
        self._thread = Thread(target=self._work, daemon=True)

    def follow(self, request: Request | None) -> None:
        """Work on this request, and on no other."""
        if request is self._current:
            return
        self._stop.set()
        self._current, self._stop = request, Event()
        if request:
            self._queue.put((request, self._stop))
            if self._thread.ident is None:
                sys.setswitchinterval(0.0005)  # at the usual 5 ms, a key would wait for the search
                self._thread.start()

    def close(self) -> None:
        self.follow(None)
        self._queue.put(None)
        if self._thread.ident is not None:
            self._thread.join(1)

    def _work(self) -> None:
        for request, stop in iter(self._queue.get, None):
            if not stop.wait(request.pause):
                self._inbox.post(request.answer(stop))
