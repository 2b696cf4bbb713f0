"""This machine's own addresses, for an invitation. Finding them sends nothing."""

import os
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from pathlib import Path

if sys.platform != "win32":
    from fcntl import ioctl

MAX_ADDRESSES = 4
# These are reserved for documentation, so only the default route leads to them.
FAR_AWAY = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}

# Linux has its own numbers for these two requests. The others are those of macOS and the BSDs.
SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
IFF_RUNNING = 0x40  # The interface is up and, at least on Linux, has a carrier.
IPV6_TABLE = Path("/proc/net/if_inet6")  # Only Linux has it.


def own_addresses(families: list[socket.AddressFamily]) -> list[str]:
    """List the addresses that another machine may reach, starting with the default route's.

    The list is empty if this machine is on no network.
    """
    found = []
    for family in families:
        found += _of_default_route(family)
    for family in families:
        with suppress(OSError):
            found += _of_interfaces(family)
    usable = [address for address in dict.fromkeys(found) if not _is_local(address)]
    return usable[:MAX_ADDRESSES]


def _is_local(address: str) -> bool:
    return ip_address(address).is_loopback or ip_address(address).is_link_local


def _of_default_route(family: socket.AddressFamily) -> list[str]:
    """Ask which address the system would send from. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((FAR_AWAY[family], 9))
            return [probe.getsockname()[0]]
    except OSError:
        return []


if sys.platform == "win32":

    def _of_interfaces(family: socket.AddressFamily) -> list[str]:
        """List this machine's addresses, which Windows gives for an empty name."""
        return [str(address[0]) for *_, address in socket.getaddrinfo("", 0, family)]

else:

    def _of_interfaces(family: socket.AddressFamily) -> list[str]:
        """List the addresses of the interfaces that are up and connected.

        Looking up the machine's own name will not do, since that may wait for a dead name server.
        """
        if family == socket.AF_INET6:
            rows = map(str.split, IPV6_TABLE.read_text(errors="surrogateescape").splitlines())
            connected = (digits for digits, *_, name in rows if _is_connected(name))
            return [str(IPv6Address(int(digits, 16))) for digits in connected]
        found = []
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # It has no IPv4 address.
                if _is_connected(name):
                    found.append(socket.inet_ntoa(_ask_interface(name, SIOCGIFADDR)[4:8]))
        return found

    def _is_connected(name: str) -> bool:
        (flags,) = struct.unpack_from("H", _ask_interface(name, SIOCGIFFLAGS))
        return bool(flags & IFF_RUNNING)

    def _ask_interface(name: str, request: int) -> bytes:
        """Make an ioctl request about an interface, and return the answer's bytes.

        The system fills in a `struct ifreq`, whose first 16 bytes are the interface's name.
        """
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            return ioctl(probe, request, os.fsencode(name).ljust(40, b"\0"))[16:]
