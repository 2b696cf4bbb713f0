"""Background work: requests go out by number, and their values come back through the inbox."""

import gc
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from .events import Events

Message = Callable[[], Events]  # what another thread wants done on the session's own


class Inbox:
    """Where other threads leave messages for the one that owns the session."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # for a loop that waits on something else
        self._messages: SimpleQueue[Message] = SimpleQueue()

    def post(self, message: Message) -> None:
        self._messages.put(message)
        self.wake()

    def take(self, seconds: float = 0) -> Message | None:
        with suppress(Empty):
            return self._messages.get(seconds > 0, seconds or None)
        return None


class Job(NamedTuple):
    """What the computer should be doing. It goes on while the same work and arguments are named."""

    busy: str
    work: Callable[..., object]  # on another thread; its last argument tells it when to stop
    arguments: tuple[object, ...]
    take: Callable[[Any], Events]  # gets the value, or a Refusal, on the session's own thread
    pause: float = 0  # seconds for a watcher to take in the board first


class Request(NamedTuple):
    number: int  # it only grows, so a stale reply can never pass for a fresh one
    job: Job
    deliver: Callable[[int, object], Events]  # gets the value, or the exception that took its place

    def answer(self, stop: threading.Event) -> Message:
        try:
            value = self.job.work(*self.job.arguments, stop)
        except Exception as error:
            value = error
        return partial(self.deliver, self.number, value)


class Worker:
    """One thread, which does one request at a time and skips those that are no longer wanted."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._queue: SimpleQueue[tuple[Request, threading.Event] | None] = SimpleQueue()
        self._number: int | None = None  # of the request in hand
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def follow(self, request: Request | None) -> None:
        """Work on this request, and on no other."""
        number = request.number if request else None
        if number == self._number:
            return
        self._stop.set()
        self._number, self._stop = number, threading.Event()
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
            if not stop.wait(request.job.pause):
                gc.disable()  # each of its rounds through a search's tables would hold up a key
                message = request.answer(stop)
                gc.enable()
                self._inbox.post(message)
