"""Waiting for a key, a signal or another thread, all at once and without polling."""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    LONGEST_WAIT = 0.5  # seconds; Windows delivers Ctrl-C only when a wait ends

    class Bell:
        """Windows has no `select` for the console, but it can wait on handles."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateEventW.restype = ctypes.c_void_p
            self._event = self._kernel.CreateEventW(None, False, False, None)
            self._handles = (ctypes.c_void_p * 2)(self._event, msvcrt.get_osfhandle(0))

        def ring(self) -> None:
            self._kernel.SetEvent(ctypes.c_void_p(self._event))

        def wait(self, seconds: float | None) -> None:
            milliseconds = round(1000 * (LONGEST_WAIT if seconds is None else seconds))
            self._kernel.WaitForMultipleObjects(2, self._handles, False, milliseconds)

else:
    import select
    import signal

    class Bell:
        def __init__(self) -> None:
            self._heard, self._rung = os.pipe()
            os.set_blocking(self._rung, False)
            signal.set_wakeup_fd(self._rung, warn_on_full_buffer=False)

        def ring(self) -> None:
            with suppress(BlockingIOError):  # then it is ringing already
                os.write(self._rung, b"!")

        def wait(self, seconds: float | None) -> None:
            if self._heard in select.select([sys.stdin, self._heard], [], [], seconds)[0]:
                os.read(self._heard, 4096)
