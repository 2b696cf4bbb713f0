"""The delivery of lines, once and in order, over however many connections that takes."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from threading import Condition, Thread
from typing import NamedTuple

MAX_LINE = 1024  # bytes
BURST, LINES_A_SECOND = 1000, 500  # After a burst, lines are read no faster than this.

# Times in seconds.
HEARTBEAT = 1.5  # A side that has sent nothing for so long says that it is still there.
SILENCE_TIMEOUT = 5  # So long a silence counts as a dropped connection.
GOODBYE_TIMEOUT = 5  # A script waits so long for its goodbye to get through.
OUTAGE_TIMEOUT = 120  # A dropped connection is waited for so long.


class State(Enum):
    """The state of the connection, or the change in it that an Incoming reports."""

    ARRIVED = auto()  # A guest has come who has seen nothing of the game yet.
    LOST = auto()
    BACK = auto()
    DELIVERED = auto()  # The lines that `watch_delivery` waited for have arrived.
    GONE = auto()  # The link has ended for good.


class Incoming(NamedTuple):
    """A line from the other side, or else a change in the connection."""

    channel: "Channel"
    line: str  # With ARRIVED this is the guest's name, and with GONE it is the cause.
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
    """Shut a connection down. That wakes the thread that reads it, which then closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class Channel:
    """A stream of lines that keeps each one it sends, so that a new connection can send it again.

    The session's thread and the network's threads all use it, under one lock.
    """

    def __init__(self, token: str, post: Post) -> None:
        self.token = token  # The host knows a returning guest by this.
        self.received = 0  # the number of lines from the other side
        self.is_closed = False
        self._post = post
        self._sent: list[str] = []
        self._confirmed = 0  # how many of those the other side has said that it got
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
        """Post DELIVERED once all that has been sent has arrived, or give up after a while."""
        owed = len(self._sent)

        def is_settled() -> bool:
            return self.is_closed or self._confirmed >= owed

        def wait() -> None:
            with self._changed:
                if self._changed.wait_for(is_settled, OUTAGE_TIMEOUT):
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
        """Use this connection from now on, and send again the lines that the other side lacks."""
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
        due = 0.0  # the time at which the lines so far are due at the steady rate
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
        """Handle one line or a heartbeat, and tell whether to go on reading this connection."""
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
        """End the link and report it. An empty cause means that the other side said goodbye."""
        with self._changed:
            if not self.is_closed:
                self._post(Incoming(self, cause, State.GONE))
            self.is_closed = True
            self._changed.notify_all()

    def close(self, timeout: float = 0) -> None:
        """Say goodbye, and wait up to so many seconds for it to arrive.

        Until then the other side may still need its own last line confirmed.
        """
        with self._changed:
            self.send("bye")
            self._changed.wait_for(lambda: self.is_closed or not self.unconfirmed, timeout)
            self.drop()

    def drop(self) -> None:
        """End the link without a goodbye."""
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()
            if self._connection:
                hang_up(self._connection)
