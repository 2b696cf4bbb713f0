"""A real program on a pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import suppress

import pyte

from tests.helpers import PROGRAM, environment

UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
PATIENCE = 60  # seconds; only a failing test waits so long


class Emulator(pyte.Screen):
    """With the sequences of xterm's that ncurses uses and pyte lacks."""

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def select_graphic_rendition(self, *codes, **_):
        """Faint text, which pyte does not know, is kept as italics."""
        faint = {2: [3], 22: [22, 23]} if codes[:1] not in [(38,), (48,)] else {}
        super().select_graphic_rendition(
            *(new for code in codes for new in faint.get(code, [code]))
        )

    def repeat(self, count=1):
        self.draw(self.last * count)

    def scroll_up(self, count=1):
        self._scroll(self.delete_lines, count)

    def scroll_down(self, count=1):
        self._scroll(self.insert_lines, count)

    def _scroll(self, shift, count):
        x, y = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        shift(count)
        self.cursor.x, self.cursor.y = x, y


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, *arguments, program=PROGRAM, size=(24, 80), setup=None, cwd=None, **env):
        self.master, self.slave = os.openpty()
        self.screen = Emulator(size[1], size[0])
        self.stream = Stream(self.screen)
        self.output = b""
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)

        def become_its_owner():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a run in the background ignores it
            if setup:
                setup()

        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.slave),
            env=environment(**{"TERM": "xterm-256color", **env}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=become_its_owner,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        assert b"Traceback" not in self.output

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())
        return self

    def paste(self, text):
        """Send a marked paste of any size. The program must be able to paint meanwhile."""
        data = f"\x1b[200~{text}\x1b[201~".encode()
        for at in range(0, len(data), 4096):
            os.write(self.master, data[at : at + 4096])
            self.read(0)
        return self

    def read(self, seconds=0.02):
        if select.select([self.master], [], [], seconds)[0]:
            with suppress(OSError):
                data = os.read(self.master, 65536)
                self.output += data
                self.stream.feed(data)
                return data
        return b""

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def under_cursor(self):
        """The character at the terminal's own cursor, and its neighbours."""
        cursor = self.screen.cursor
        return self.screen.display[cursor.y][max(0, cursor.x - 3) : cursor.x + 4]

    def wait(self, expected):
        """Wait until the screen shows this text, or this function is true. Fail if it never is.

        A frame can arrive in pieces, so the rest of the screen may still be half painted when
        this returns. A test should therefore wait for all the text that it expects.
        """
        deadline = time.monotonic() + PATIENCE
        while not (expected() if callable(expected) else expected in self.text):
            assert time.monotonic() < deadline, f"{expected!r} never came:\n{self.text}"
            self.read()
        return self

    def exit_status(self):
        self.wait(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def is_restored(self):
        switches = [(b"?1049h", b"?1049l"), (b"?2004h", b"?2004l"), (b"1000h", b"1000l")]
        switched_off = all(self.output.rfind(on) <= self.output.rfind(off) for on, off in switches)
        return switched_off and termios.tcgetattr(self.master) == self.modes_before
