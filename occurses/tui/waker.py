"""Waiting for a key, a signal or another thread, all at once and without polling."""

import os
import select
import signal
import sys
from contextlib import suppress

assert sys.platform != "win32"


class Waker:
    def __init__(self) -> None:
        self._heard, self._rung = os.pipe()
        os.set_blocking(self._rung, False)
        signal.set_wakeup_fd(self._rung, warn_on_full_buffer=False)

    def wake(self) -> None:
        with suppress(BlockingIOError):  # then it is ringing already
            os.write(self._rung, b"!")

    def wait(self, seconds: float | None) -> None:
        if self._heard in select.select([sys.stdin, self._heard], [], [], seconds)[0]:
            os.read(self._heard, 4096)
