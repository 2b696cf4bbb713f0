"""How two machines find each other: the host listens, and the guest calls."""

import os
import re
import socket
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock, Thread

from ..rules import Refusal
from ..streams import cause_of, quoted
from .addresses import own_addresses
from .channel import (
    OUTAGE_TIMEOUT,
    SILENCE_TIMEOUT,
    Channel,
    Incoming,
    Post,
    State,
    WireError,
    hang_up,
    lines_from,
)

VERSION = 1
HELLO = f"occurses {VERSION}"
EVERY_ADDRESS = "0.0.0.0:0"
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # by the name that means every address
MAX_CALLERS = 32  # So many may have yet to give the code. One more displaces the oldest.
REDIAL_WAITS = (0.05, 0.2, 0.5, 1)  # seconds
USUAL_CAUSES = (
    "If the host is still waiting, the usual causes are a firewall, a VPN on either side, and on "
    "macOS the terminal's Local Network permission. The host may show other addresses to try."
)
REFUSALS = {
    "code": "the host does not know this code; check the invitation",
    "taken": "another guest has the seat",
    "replaced": "the host has started afresh with a guest; join again to see that game",
}

ADDRESS = re.compile(
    r"""
    (?: \[ (?P<ipv6> [0-9a-fA-F:.]+ ) \]    # "[fd00::1]"
      | (?P<name> [-\w.]{0,253} )           # "192.168.1.20", "example.org" or nothing
    )
    : (?P<port> [0-9]{1,5} )
    """,
    re.VERBOSE | re.ASCII,
)
GREETING = re.compile(
    rf"{HELLO} (?P<code>\S+) (?P<token>\S+) (?P<count>[0-9]{{1,9}}) ?(?P<name>.*)"
)

Address = tuple[str, int]
Connection = tuple[socket.socket, Iterator[str | None]]  # a socket, and the lines from it


def parse_address(text: str) -> Address:
    found = ADDRESS.fullmatch(text)
    if not found or int(found["port"]) > 65535:
        raise Refusal("an address is ADDRESS:PORT, like 127.0.0.1:6565")
    return found["ipv6"] or found["name"] or "0.0.0.0", int(found["port"])


def parse_invitation(text: str) -> tuple[Address, str]:
    address, _, code = text.strip().strip('"').partition("/")
    with suppress(Refusal):
        if re.fullmatch(r"[0-9A-Za-z]{1,64}", code):
            return parse_address(address), code.lower()
    raise Refusal("an invitation is ADDRESS:PORT/CODE, as the host shows it")


def format_address(address: Address) -> str:
    name, port = address
    return f"[{name}]:{port}" if ":" in name else f"{name}:{port}"


def format_invitation(address: Address, code: str) -> str:
    """Write an invitation for a shell. zsh would take the brackets of IPv6 for a pattern."""
    text = f"{format_address(address)}/{code}"
    return f'"{text}"' if text.startswith("[") else text


def _first_line(lines: Iterator[str | None]) -> str:
    """Return the other side's greeting. It is empty if none came, and ? if it was too long."""
    with suppress(WireError):
        return next((line for line in lines if line is not None), "")
    return "?"


class Host:
    """The side that listens for a guest, until it is closed.

    Each caller has a thread of its own, so a silent one holds nobody up.
    """

    def __init__(self, address: Address, post: Post) -> None:
        name = address[0]
        is_dual = name == "::" and socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if ":" in name else socket.AF_INET
        try:
            self._server = socket.create_server(address, family=family, dualstack_ipv6=is_dual)
        except (OSError, UnicodeError) as error:
            raise Refusal(
                f"cannot listen on {format_address(address)}: {cause_of(error)}"
            ) from None
        self._code, port = os.urandom(6).hex(), self._server.getsockname()[1]
        families = [family, socket.AF_INET] if is_dual else [family]
        self.listens_everywhere = name in LOOPBACK_FOR
        names = own_addresses(families) if self.listens_everywhere else [name]
        self.has_no_network = not names
        names = names or [LOOPBACK_FOR[name]]
        self.invitations = [format_invitation((each, port), self._code) for each in names]
        self._post = post
        self._channel: Channel | None = None
        self._callers: deque[socket.socket] = deque()
        self._lock = Lock()
        Thread(target=self._accept_connections, daemon=True).start()

    def close(self) -> None:
        hang_up(self._server)
        self._server.close()

    def _accept_connections(self) -> None:
        while self._server.fileno() >= 0:
            try:
                connection, _ = self._server.accept()
            except OSError:  # The socket is closed, or descriptors are short for the moment.
                time.sleep(0.1)
                continue
            with self._lock:
                self._callers.append(connection)
                if len(self._callers) > MAX_CALLERS:
                    hang_up(self._callers.popleft())
            Thread(target=self._serve, args=[connection], daemon=True).start()

    def _serve(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            lines = lines_from(connection, SILENCE_TIMEOUT)
            hello = _first_line(lines)
            with self._lock:
                with suppress(ValueError):
                    self._callers.remove(connection)
                channel = self._admit(connection, hello)
            if isinstance(channel, str):
                connection.sendall(f"{HELLO} refused {channel}\n".encode())
            else:
                channel.listen(connection, lines)

    def _admit(self, connection: socket.socket, hello: str) -> Channel | str:
        """Return the caller's channel, or else the word from the wire format for refusing them."""
        found = GREETING.fullmatch(hello)
        if not found:
            return "version"
        code, token, count, name = found.groups()
        if code != self._code:
            return "code"
        channel = self._channel if self._channel and not self._channel.is_closed else None
        if channel and channel.token == token:
            self._post(Incoming(channel, "", State.BACK))
        elif channel and channel.is_connected:
            return "taken"
        elif int(count):  # The caller is in the middle of a game that this host no longer has.
            return "replaced"
        else:
            channel = self._channel = Channel(token, self._post)
            self._post(Incoming(channel, name, State.ARRIVED))
        channel.attach(connection, int(count), f"{HELLO} welcome")
        return channel


class Guest:
    """The side that calls the host, and calls again whenever the connection drops."""

    def __init__(self, invitation: tuple[Address, str], name: str, post: Post) -> None:
        self._address, self._code = invitation
        self._name, self._post = name, post
        self.channel = Channel(os.urandom(6).hex(), post)
        try:
            connection = self._first_call()
        except (OSError, UnicodeError) as error:
            failure = f"cannot reach {format_address(self._address)}: {cause_of(error)}"
            raise Refusal(f"{failure}. {USUAL_CAUSES}") from None
        Thread(target=self._stay_connected, args=connection, daemon=True).start()

    def _first_call(self) -> Connection:
        """Call the host. Try again if it hangs up unanswered, as it does with too many callers."""
        for wait in REDIAL_WAITS:
            try:
                return self._call()
            except ConnectionResetError:
                time.sleep(wait)
        return self._call()

    def _call(self) -> Connection:
        channel = self.channel
        connection = socket.create_connection(self._address, SILENCE_TIMEOUT)
        try:
            hello = f"{HELLO} {self._code} {channel.token} {channel.received} {self._name}"
            connection.sendall(f"{hello}\n".encode(errors="replace"))
            lines = lines_from(connection, SILENCE_TIMEOUT)
            channel.attach(connection, _parse_welcome(_first_line(lines)))
        except BaseException:
            connection.close()
            raise
        return connection, lines

    def _stay_connected(self, connection: socket.socket, lines: Iterator[str | None]) -> None:
        while True:
            with connection:
                self.channel.listen(connection, lines)
            if not (call := self._call_again()):
                return
            connection, lines = call
            self._post(Incoming(self.channel, "", State.BACK))

    def _call_again(self) -> Connection | None:
        waits, deadline = iter(REDIAL_WAITS), time.monotonic() + OUTAGE_TIMEOUT
        while not self.channel.is_closed:
            time.sleep(next(waits, REDIAL_WAITS[-1]))
            try:
                return self._call()
            except Refusal as refusal:
                self.channel.give_up(str(refusal))
            except OSError:
                if time.monotonic() > deadline:
                    self.channel.give_up("the host has not answered for two minutes")
        return None


def _parse_welcome(line: str) -> int:
    """Read the host's answer to a call, and return how many of the guest's lines it has."""
    match line.split(" "):
        case [""]:
            raise ConnectionResetError("the host gave no answer")
        case ["occurses", version, *_] if version != str(VERSION):
            raise Refusal(
                f"the host speaks version {quoted(version)} of the wire format and this is "
                f"version {VERSION}; both need the same release of occurses"
            )
        case ["occurses", _, "welcome", count] if count.isascii() and count.isdigit():
            return int(count)
        case ["occurses", _, "refused", word] if word in REFUSALS:
            raise Refusal(REFUSALS[word])
    raise Refusal(f"that is no occurses host: it said {quoted(line)}")
