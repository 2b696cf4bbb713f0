"""This machine's addresses, for an invitation. Finding them sends nothing."""

import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv6Address, ip_address

if sys.platform != "win32":
    from fcntl import ioctl

MOST = 4
GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
AFAR = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}  # reserved for documentation


def own_addresses(families: list[socket.AddressFamily]) -> list[str]:
    """Those of the default routes come first. With no network, it is loopback."""
    found = [address for way in (_routed, _assigned) for each in families for address in way(each)]
    usable = [each for each in dict.fromkeys(found) if not _is_local(each)]
    return usable[:MOST] or ["127.0.0.1" if families[0] == socket.AF_INET else "::1"]


def _is_local(address: str) -> bool:
    return ip_address(address).is_loopback or ip_address(address).is_link_local


def _routed(family: socket.AddressFamily) -> Iterator[str]:
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((AFAR[family], 9))
        yield probe.getsockname()[0]


def _assigned(family: socket.AddressFamily) -> Iterator[str]:
    """The standard library has no list of them, and each system gives its own in another way."""
    with suppress(OSError):
        if sys.platform == "win32":
            yield from (each[4][0] for each in socket.getaddrinfo("", 0, family))
        elif family == socket.AF_INET6:
            with open("/proc/net/if_inet6") as table:
                yield from (str(IPv6Address(int(row[:32], 16))) for row in table)
        else:
            for _, name in socket.if_nameindex():
                with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
                    request = name.encode(errors="replace").ljust(40, b"\0")
                    yield socket.inet_ntoa(ioctl(probe, GET_ADDRESS, request)[20:24])
