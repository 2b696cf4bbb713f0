"""Another program as a player: a board goes in, and a move comes out."""

import os
import shlex
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO

from ..players import MAX_NAME, PREFIX, Computer, Turn
from ..rules import Refusal, Rules
from ..rules.notation import format_board, format_move, format_size, parse_move
from ..streams import MAX_LINE, cause_of, printable, quoted

GRACE = 5  # seconds beyond `--time`
WINDOWS = sys.platform == "win32"
# The guard's input closes however this process ends, even by SIGKILL. It then ends the program
# and all that the program started.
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


class Program(Computer):
    """Made only from the user's own arguments. It starts at its first move, or its next."""

    def __init__(self, command: str) -> None:
        try:
            words = shlex.split(command, posix=not WINDOWS)
        except ValueError as error:
            raise Refusal(f"the command cannot be read: {str(error).lower()}") from None
        if not words:
            raise Refusal(f"{PREFIX} needs a command")
        # Windows takes the line whole, and a backslash there is no escape.
        self._command = command if WINDOWS else words
        script = next((word for word in words[1:] if word.endswith(".py")), words[0])
        super().__init__(printable(os.path.basename(script.strip('"')))[:MAX_NAME])
        self.program = self.name
        self._child: _Child | None = None

    def choose(self, turn: Turn, stop: threading.Event) -> str:
        rules, position = turn.rules, turn.node.position
        try:
            if self._child is None or self._child.rules.spec != rules.spec:
                self.close()
                self._child = _Child(self._command, rules)
            line = self._child.ask(format_board(rules, position), turn.seconds + GRACE, stop)
            try:
                move = parse_move(rules, position, line.rstrip().rpartition("\t")[2])
                rules.check(position, move)
            except Refusal as refusal:
                raise Refusal(f"answered {quoted(line)}, but {refusal}") from None
        except Refusal:
            self.close()  # or a late answer would pass for the next one
            raise
        return format_move(rules, move)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


class _Child:
    def __init__(self, command: str | list[str], rules: Rules) -> None:
        self.rules = rules
        game = {
            "OCCURSES_GAME": rules.name,
            "OCCURSES_RULE": rules.rule or "",
            "OCCURSES_SIZE": format_size(rules.size),
        }
        try:
            self._process = _start(command, subprocess.PIPE, os.environ | game)
        except (OSError, ValueError) as error:
            raise Refusal(f"cannot start: {cause_of(error)}") from None
        guard = [sys.executable, "-I", "-S", "-c", GUARD, str(self._process.pid)]
        self._guard = _start(guard, subprocess.DEVNULL, None)
        self._lines: deque[bytes] = deque()  # an empty one is the end of the output
        self._waiting = threading.Event()
        self._errors = b""  # the end of its standard error
        self._complaints = threading.Thread(
            target=self._drain, args=[self._process.stderr], daemon=True
        )
        self._complaints.start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def ask(self, board: str, seconds: float, stop: threading.Event) -> str:
        """An answer sets `stop` as a cancellation does, so one wait serves both."""
        self._waiting = stop
        if self._lines and self._lines[0]:
            raise Refusal(f"floods its output: nobody asked for {quoted(_text(self._lines[0]))}")
        if self._process.stdin:
            with suppress(OSError):  # if it has gone, its output ends too
                os.write(self._process.stdin.fileno(), f"{board}\n".encode())
        if not self._lines:
            stop.wait(seconds)
        if not self._lines:
            raise Refusal(f"gave no answer in {seconds:g} s; does it flush its output?")
        if not (line := self._lines.popleft()):
            raise Refusal(self._last_words())
        if len(line) == MAX_LINE:
            raise Refusal(f"floods its output: a line is over {MAX_LINE} bytes")
        return _text(line)

    def _last_words(self) -> str:
        self._complaints.join(0.5)
        last_line = self._errors.strip().rpartition(b"\n")[2]
        said = f", after saying {quoted(_text(last_line))}" if last_line else ""
        try:
            return f"exited with status {self._process.wait(0.5)}{said}"
        except subprocess.TimeoutExpired:
            return f"closed its output{said}"

    def _read(self, output: IO[bytes]) -> None:
        with output:
            line = b"?"
            while line and len(self._lines) < 2:  # beyond that it floods, and may wait for ever
                line = output.readline(MAX_LINE)
                self._lines.append(line)
                self._waiting.set()

    def _drain(self, errors: IO[bytes]) -> None:
        with errors:
            while chunk := os.read(errors.fileno(), 65536):
                self._errors = (self._errors + chunk)[-MAX_LINE:]
                time.sleep(0.002)  # a flood must not take the screen's share of the processor

    def end(self) -> None:
        self._guard.communicate()
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()


def _start(
    command: str | list[str], output: int, environment: dict[str, str] | None
) -> "subprocess.Popen[bytes]":
    """Away from our terminal, which it must neither draw on nor get signals from."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")
