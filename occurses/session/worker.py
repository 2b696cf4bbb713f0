"""Running the computer's work in the background, and bringing its results back."""

import gc
import sys
import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from .events import Events

Value = TypeVar("Value")
Message = Callable[[], Events]  # Another thread posts it, and the session's thread calls it.

SWITCH_INTERVAL = 0.0005  # seconds; at Python's usual 5 ms, a key would wait for the search


class Inbox:
    """The place where other threads leave messages for the thread that owns the session."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # The screen sets this to end its wait.
        self._messages: SimpleQueue[Message] = SimpleQueue()

    def post(self, message: Message) -> None:
        self._messages.put(message)
        self.wake()

    def take(self, seconds: float = 0) -> Message | None:
        """Return the next message, or None if none comes within so many seconds."""
        try:
            # On Python 3.10, a blocking `get` with a timeout of 0 can wait for ever.
            return self._messages.get(block=seconds > 0, timeout=seconds)
        except Empty:
            return None


class Job(Generic[Value]):
    """A piece of work for the computer, such as choosing a move.

    A mode is asked for its job after every change. If the new job has the same subject as the one
    in progress, that one goes on. Otherwise it is stopped.
    """

    def __init__(
        self,
        label: str,
        subject: object,
        work: Callable[[threading.Event], Value],
        take: Callable[[Value], Events],
        pause: float = 0,
        can_wait: bool = False,
    ) -> None:
        self.label = label  # shown meanwhile, as in "Chaos is thinking"; it may be empty
        self.subject = subject  # all that the result depends on
        self.work = work  # It may run on another thread, and should stop once its event is set.
        self.take = take  # It gets the result, on the session's thread.
        self.pause = pause  # the seconds to wait first, so that a watcher can take in the board
        self.can_wait = can_wait  # whether it only prepares for later, so the text loop reads on


class Request(NamedTuple):
    """A job with a number, by which the session knows a result that is out of date."""

    number: int
    job: Job[Any]
    deliver: Callable[[int, object], Events]  # called with the result, or with an exception

    def run(self, stop: threading.Event) -> Message:
        """Do the work, and return the message that delivers its result."""
        try:
            result = self.job.work(stop)
        except Exception as error:
            result = error
        return partial(self.deliver, self.number, result)


class Worker:
    """The background thread that runs jobs. A new request stops the one before it."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._queue: SimpleQueue[tuple[Request, threading.Event] | None] = SimpleQueue()
        self._number: int | None = None  # of the request in progress
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None  # It starts with the first request.

    def work_on(self, request: Request | None) -> None:
        """Work on this request, and stop any other."""
        number = request.number if request else None
        if number == self._number:
            return
        self._stop.set()
        self._number, self._stop = number, threading.Event()
        if request is None:
            return
        self._queue.put((request, self._stop))
        if self._thread is None:
            sys.setswitchinterval(SWITCH_INTERVAL)
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def close(self) -> None:
        self.work_on(None)
        self._queue.put(None)
        if self._thread:
            self._thread.join(1)

    def _work(self) -> None:
        while queued := self._queue.get():
            request, stop = queued
            if stop.wait(request.job.pause):
                continue
            # A collection would walk the search's large tables, and the keys would wait for it.
            gc.disable()
            message = request.run(stop)
            gc.enable()
            self._inbox.post(message)
