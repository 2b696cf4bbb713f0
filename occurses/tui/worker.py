"""Runs the session's job on a thread, so that the screen stays live."""

import sys
from collections import deque
from collections.abc import Callable
from threading import Event, Thread

from ..session.activity import Job


class Run:
    """One job on one thread. The thread only fills `effects`; the event loop applies them."""

    def __init__(self, job: Job, previous: "Run | None") -> None:
        self.job = job
        self.effects: deque[Callable[[], object] | None] = deque()  # None ends them
        self._cancelled = Event()
        sys.setswitchinterval(0.0005)  # at the usual 5 ms, a key would wait behind the search
        self._thread = Thread(target=self._work, args=[previous], daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _work(self, previous: "Run | None") -> None:
        if previous:
            previous._thread.join()  # searches share caches, so only one runs at a time
        try:
            if not self._cancelled.wait(self.job.pause):
                for effect in self.job.work(self._cancelled.is_set):
                    if self._cancelled.is_set():
                        return
                    self.effects.append(effect)
        except Exception as error:
            self.effects.append(_raising(error))
        self.effects.append(None)


def _raising(error: Exception) -> Callable[[], None]:
    def effect() -> None:
        raise error

    return effect
