"""The Waker for Windows, which cannot `select` on the console but can wait on handles."""

import ctypes
import msvcrt
import sys

assert sys.platform == "win32"

LONGEST_WAIT = 0.5  # seconds; Windows delivers Ctrl-C only when a wait ends


class Waker:
    def __init__(self) -> None:
        self._kernel = ctypes.WinDLL("kernel32")
        self._kernel.CreateEventW.restype = ctypes.c_void_p
        self._event = self._kernel.CreateEventW(None, False, False, None)
        self._handles = (ctypes.c_void_p * 2)(self._event, msvcrt.get_osfhandle(0))

    def wake(self) -> None:
        self._kernel.SetEvent(ctypes.c_void_p(self._event))

    def wait(self, seconds: float | None) -> None:
        milliseconds = round(1000 * (LONGEST_WAIT if seconds is None else seconds))
        self._kernel.WaitForMultipleObjects(2, self._handles, False, milliseconds)
