"""Another program's process: a line goes in, a line comes out, and errors are kept."""

import io
import os
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO

from ..rules import Refusal
from ..streams import MAX_LINE, cause_of, quoted

# The guard is a small process that makes sure the program ends when this process does. Its input
# closes however that happens, even by SIGKILL. It then kills the program with its children.
GUARD = """\
import os, sys
sys.stdin.read()
if sys.platform == "win32":
    import subprocess
    subprocess.run(["taskkill", "/F", "/T", "/PID", sys.argv[1]])
    os.kill(int(sys.argv[1]), 9)
else:
    os.killpg(int(sys.argv[1]), 9)
"""
MARKER = b"\x03"  # Once this has come through a pipe, so has all that was written before it.


class ProgramEnded(Refusal):
    """The program has exited, or closed its output."""


class Child:
    """A running program, with a thread for its output and one for its errors."""

    def __init__(self, command: str | list[str], variables: dict[str, str]) -> None:
        errors, into_errors = os.pipe()
        self._into_errors = io.FileIO(into_errors, "w")  # `remarks` writes its MARKER here.
        try:
            self._process = _start(command, subprocess.PIPE, into_errors, variables)
        except (OSError, ValueError) as error:
            os.close(errors)
            self._into_errors.close()
            raise Refusal(f"cannot start: {cause_of(error)}") from None
        guard = [sys.executable, "-I", "-S", "-c", GUARD, str(self._process.pid)]
        self._guard = _start(guard, subprocess.DEVNULL, subprocess.DEVNULL, {})
        self._lines: deque[bytes] = deque()  # An empty one is the end of the output.
        self._waiting = threading.Event()
        self._said = b""  # what it has written to standard error
        self._said_lock, self._caught_up = threading.Lock(), threading.Event()
        threading.Thread(target=self._read_errors, args=[errors], daemon=True).start()
        threading.Thread(target=self._read_output, args=[self._process.stdout], daemon=True).start()

    def ask(self, board: str, seconds: float, stop: threading.Event) -> str:
        """Send a board and return the line that comes back, or refuse with the reason.

        The reading thread sets `stop` when a line arrives, so one wait serves for an answer and for
        a cancellation.
        """
        self._waiting = stop
        if self._lines and self._lines[0]:
            raise Refusal(f"floods its output: nobody asked for {quoted(_text(self._lines[0]))}")
        if self._process.stdin:
            with suppress(OSError):  # If the program has gone, that is found below.
                os.write(self._process.stdin.fileno(), f"{board}\n".encode())
        # The status is polled, since the program's own child may keep the pipe open. After a
        # status of 0, that child may yet answer.
        deadline, status = time.monotonic() + seconds, None
        while not (self._lines or status or stop.is_set() or time.monotonic() > deadline):
            status = self._process.poll()
            stop.wait(0.1)
        if not self._lines and status is None:
            raise Refusal(f"gave no answer in {seconds:g} s; perhaps it does not flush its output")
        line = self._lines.popleft() if self._lines else b""
        if not line:
            with suppress(subprocess.TimeoutExpired):
                raise ProgramEnded(f"exited with status {self._process.wait(0.5)}")
            raise ProgramEnded("closed its output")
        if len(line) == MAX_LINE:
            raise Refusal(f"floods its output: a line is over {MAX_LINE} bytes")
        return _text(line)

    def remarks(self) -> str:
        """Return the start and end of what it has written to standard error since the last call."""
        self._caught_up.clear()
        with suppress(OSError, ValueError):  # Another thread may have ended the program.
            self._into_errors.write(MARKER)
            self._caught_up.wait(1)
        with self._said_lock:
            said, self._said = self._said, b""
        return _text(said)

    def _read_output(self, output: IO[bytes]) -> None:
        with output:
            # A second line that nobody has taken is a flood. The program may then block for ever.
            while len(self._lines) < 2:
                line = output.readline(MAX_LINE)
                self._lines.append(line)
                self._waiting.set()
                if not line:
                    return

    def _read_errors(self, errors: int) -> None:
        while chunk := os.read(errors, 65536):
            with self._said_lock:
                said = self._said + chunk.replace(MARKER, b"")
                self._said = said[:MAX_LINE] + said[MAX_LINE:][-MAX_LINE:]
            if MARKER in chunk:
                self._caught_up.set()
            time.sleep(0.002)  # A flood must not take the screen's share of the processor.
        os.close(errors)

    def end(self) -> None:
        self._guard.communicate()
        self._process.kill()
        self._process.wait()
        self._into_errors.close()
        if self._process.stdin:
            self._process.stdin.close()


def _start(
    command: str | list[str], output: int, errors: int, variables: dict[str, str]
) -> "subprocess.Popen[bytes]":
    """Start a process away from our terminal, which it must not draw on or get signals from."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=errors,
        env=os.environ | variables,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")
