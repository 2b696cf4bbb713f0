"""This module finds this machine's own addresses, to put into an invitation."""

import socket
from ipaddress import ip_address

MAX_ADDRESSES = 4
# These are reserved for documentation, so only the default route leads to them.
FAR_AWAY = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


def own_addresses(families: list[socket.AddressFamily]) -> list[str]:
    """List the addresses that another machine may reach, starting with the default route's.

    The list is empty if this machine is on no network.
    """
    found = []
    for family in families:
        found += _of_default_route(family)
    for family in families:
        found += _of_host_name(family)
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


def _of_host_name(family: socket.AddressFamily) -> list[str]:
    try:
        entries = socket.getaddrinfo(socket.gethostname(), None, family)
    except (OSError, UnicodeError):
        return []
    return [str(address[0]) for *_, address in entries]
