"""Lines that arrive once and in order, over however many connections it takes."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from threading import Condition, Thread
from typing import NamedTuple

MAX_LINE = 1024  # bytes
BURST, LINES_A_SECOND = 1000, 500  # beyond these, lines are read more slowly
HEARTBEAT, SILENCE_TIMEOUT = 1.5, 5  # seconds; so long a silence is a dropped connection
GOODBYE_TIMEOUT, OUTAGE_TIMEOUT = (
    5,
    120,
)  # seconds to wait: for a goodbye to get through, and for a link to return


class State(Enum):
    ARRIVED = auto()  # a guest who has seen nothing yet
    LOST = auto()
    BACK = auto()
    DELIVERED = auto()  # all that was insisted on
    GONE = auto()  # for good


class Incoming(NamedTuple):
    """A line from the other side, or a change in the connection with its detail."""

    channel: "Channel"
    line: str
    state: State | None = None


Post = Callable[[Incoming], None]


class WireError(Exception):
    """The other side does not keep to the wire format."""


def lines_from(connection: socket.socket, timeout: float) -> Iterator[str | None]:
    """Yield each line that arrives, and None whenever it is time for a heartbeat.

    The lines end when the connection closes, or when none has come for `timeout` seconds.
    """
    pending, deadline = b"", time.monotonic() + timeout
    while (seconds_left := deadline - time.monotonic()) > 0:
        try:
            connection.settimeout(min(HEARTBEAT, seconds_left))
            data = connection.recv(4096)
        except TimeoutError:
            yield None
            continue
        except OSError:
            return
        if not data:
            return
        *lines, pending = (pending + data).split(b"\n")
        for line in lines:
            _check_length(line)
            yield line.decode(errors="replace").removesuffix("\r")
            deadline = time.monotonic() + timeout
        _check_length(pending)


def _check_length(line: bytes) -> None:
    if len(line) > MAX_LINE:
        raise WireError(f"a line was over {MAX_LINE} bytes")


def hang_up(connection: socket.socket) -> None:
    """This also wakes the thread that reads it, which then closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Channel:
    def __init__(self, token: str, post: Post) -> None:
        self.token = token  # by which a returning guest is known
        self.received = 0
        self.is_closed = False
        self._post = post
        self._sent: list[str] = []
        self._confirmed = 0
        self._connection: socket.socket | None = None
        self._last_write = 0.0
        self._changed = Condition()

    @property
    def is_connected(self) -> bool:
        return self._connection is not None

    @property
    def unconfirmed(self) -> list[str]:
        return self._sent[self._confirmed :]

    def watch_delivery(self) -> None:
        """Say when all that has been sent has arrived, or else give up."""
        owed = len(self._sent)

        def wait() -> None:
            with self._changed:
                if self._changed.wait_for(
                    lambda: self.is_closed or self._confirmed >= owed, OUTAGE_TIMEOUT
                ):
                    self._post(Incoming(self, "", State.DELIVERED))
                else:
                    self.give_up("it has not answered for two minutes")

        Thread(target=wait, daemon=True).start()

    def send(self, *lines: str) -> None:
        with self._changed:
            self._sent += lines
            self._write(*lines)

    def _write(self, *lines: str) -> None:
        if self._connection and lines:
            self._last_write = time.monotonic()
            try:
                self._connection.sendall(
                    "".join(f"{line}\n" for line in lines).encode(errors="replace")
                )
            except OSError:
                hang_up(self._connection)

    def attach(self, connection: socket.socket, their_count: int, greeting: str = "") -> None:
        """Go on by this connection, from the first line that the other side lacks."""
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with self._changed:
            if self._connection:
                hang_up(self._connection)
            self._connection, self._confirmed = connection, their_count
            first = [f"{greeting} {self.received}"] if greeting else []
            self._write(*first, *self._sent[their_count:])
            self._changed.notify_all()

    def listen(self, connection: socket.socket, lines: Iterator[str | None]) -> None:
        """Pass on what arrives until this connection ends."""
        due = 0.0  # when the lines so far would have been due at the steady rate
        try:
            for line in lines:
                if not self._receive(connection, line):
                    break
                now = time.monotonic()
                due = max(due, now - BURST / LINES_A_SECOND) + 1 / LINES_A_SECOND
                time.sleep(max(0, due - now))
        except WireError as fault:
            self.give_up(str(fault))
        with self._changed:
            if self._connection is connection:
                self._connection = None
                if not self.is_closed:
                    self._post(Incoming(self, "", State.LOST))
                self._changed.notify_all()

    def _receive(self, connection: socket.socket, line: str | None) -> bool:
        with self._changed:
            if self._connection is not connection:
                return False
            word, _, count = (line or "").partition(" ")
            if word == "got" and count.isascii() and count.isdigit():
                self._confirmed = int(count)
                self._changed.notify_all()
            elif line is not None:
                self.received += 1
                self._write(f"got {self.received}")
                if line == "bye":
                    self.give_up("")
                else:
                    self._post(Incoming(self, line))
            if time.monotonic() - self._last_write >= HEARTBEAT:
                self._write(f"got {self.received}")
            return not self.is_closed

    def give_up(self, cause: str) -> None:
        """With no cause, the other side has said goodbye."""
        with self._changed:
            if not self.is_closed:
                self._post(Incoming(self, cause, State.GONE))
            self.is_closed = True
            self._changed.notify_all()

    def close(self, timeout: float = 0) -> None:
        """Say goodbye, and wait so long for it to arrive: the other side may yet need a `got`."""
        with self._changed:
            self.send("bye")
            self._changed.wait_for(lambda: self.is_closed or not self.unconfirmed, timeout)
            self.drop()

    def drop(self) -> None:
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()
            if self._connection:
                hang_up(self._connection)
