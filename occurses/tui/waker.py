"""Waiting for a key, a signal or another thread, without polling."""

import os
import select
import signal
import sys
from contextlib import suppress

assert sys.platform != "win32"


class Waker:
    """A wait in `select` on the keyboard, and on a pipe that signals and `wake` fill."""

    def __init__(self) -> None:
        self._read_end, self._write_end = os.pipe()
        os.set_blocking(self._write_end, False)
        signal.set_wakeup_fd(self._write_end, warn_on_full_buffer=False)

    def wake(self) -> None:
        with suppress(BlockingIOError):  # A full pipe will end the wait anyway.
            os.write(self._write_end, b"!")

    def wait(self, seconds: float | None) -> None:
        if self._read_end in select.select([sys.stdin, self._read_end], [], [], seconds)[0]:
            os.read(self._read_end, 4096)
