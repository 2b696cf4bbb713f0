"""What an invitation names. Nothing but loopback is opened: the rest of the network is a mock."""

import socket
import struct
import sys
from unittest.mock import MagicMock

import pytest

from occurses.network import addresses, meeting
from tests.helpers import Talk, run

V4, V6 = socket.AF_INET, socket.AF_INET6


@pytest.fixture
def machine(monkeypatch):
    """Sets a machine's addresses: those of its default routes, and those of its interfaces."""
    with socket.create_server(("127.0.0.1", 0)) as door:
        network = MagicMock(AF_INET=V4, AF_INET6=V6)
        network.create_server.return_value, network.port = door, door.getsockname()[1]
        monkeypatch.setattr(meeting, "socket", network)

        def machine(routed, assigned):
            for way, found in [("_of_default_route", routed), ("_of_interfaces", assigned)]:
                by_family = {V4: [a for a in found if "." in a], V6: [a for a in found if ":" in a]}
                monkeypatch.setattr(addresses, way, by_family.get)
            return network

        yield machine


def named(said, port):
    return [word.partition(f":{port}/")[0] for word in said.split() if f":{port}/" in word]


@pytest.mark.parametrize(
    ("routed", "assigned", "shown"),
    [
        (["192.168.1.20"], ["127.0.0.1", "192.168.1.20", "fd00::1"], ["192.168.1.20"]),
        (["10.8.0.2"], ["192.168.1.20", "169.254.3.3", "10.8.0.2"], ["10.8.0.2", "192.168.1.20"]),
        ([], ["127.0.0.1", "192.168.1.20"], ["192.168.1.20"]),
        ([], ["127.0.0.1"], ["127.0.0.1"]),
        ([], [f"10.0.0.{n}" for n in range(1, 9)], [f"10.0.0.{n}" for n in range(1, 5)]),
    ],
    ids=["home", "vpn", "no router", "no network", "many"],
)
def test_the_invitation_names_each_address_that_a_friend_might_reach(
    machine, routed, assigned, shown
):
    network, talk = machine(routed, assigned), Talk()
    said = talk("host")
    assert named(said, network.port) == shown
    assert network.create_server.call_args.args == (("0.0.0.0", 0),)
    assert named(" ".join(talk.scene.status), network.port) == shown
    talk("leave")
    assert network.create_server.return_value.fileno() == -1


@pytest.mark.parametrize(
    ("is_dual", "shown"), [(True, ["192.168.1.20", '"[fd00::1]']), (False, ['"[fd00::1]'])]
)
def test_every_ipv6_address_names_only_what_it_listens_on(machine, is_dual, shown):
    network, talk = machine(["192.168.1.20"], ["::1", "fe80::1", "fd00::1"]), Talk()
    network.has_dualstack_ipv6.return_value = is_dual
    said = talk("host [::]:0")
    assert named(said, network.port) == shown
    assert network.create_server.call_args.kwargs == {"family": V6, "dualstack_ipv6": is_dual}
    talk("leave")


def test_a_failure_to_join_names_the_usual_causes():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = run("join", f"127.0.0.1:{deaf.getsockname()[1]}/abc")
    assert done.returncode == 1
    assert all(cause in done.stderr for cause in ["firewall", "VPN", "Local Network"])


@pytest.mark.parametrize(
    ("routed", "remark"),
    [([], "on no network"), (["10.0.0.1"], "Any other address of this machine works too")],
)
def test_the_invitation_says_whether_there_is_a_network(machine, routed, remark):
    machine(routed, [])
    talk = Talk()
    said = talk("host")
    assert remark in said
    assert remark in talk.scene.status[-1]
    talk("leave")


@pytest.fixture
def interfaces(tmp_path, monkeypatch):
    """A machine behind a VPN, with no name server. The interface eth1 is down."""
    if sys.platform == "win32":
        pytest.skip("Windows has no ioctl")
    flags = {"lo": 0x49, "idle0": 0x1043, "eth0": 0x1043, "eth1": 0x1002, "tun0": 0x10D1}
    flags["docker0"] = 0x1003  # It is up, but has no carrier.
    ipv4 = {"lo": "127.0.0.1", "eth0": "192.168.1.20", "eth1": "192.168.2.9", "tun0": "10.8.0.2"}
    ipv4["docker0"] = "172.17.0.1"

    def ioctl(_, request, data):
        name = data.rstrip(b"\0").decode()
        if request == addresses.SIOCGIFFLAGS:
            return struct.pack("16sH22x", data, flags[name])
        if name not in ipv4:
            raise OSError("Cannot assign requested address")
        return struct.pack("16s4x4s16x", data, socket.inet_aton(ipv4[name]))

    table = tmp_path / "if_inet6"
    table.write_text(
        "00000000000000000000000000000001 01 80 10 80       lo\n"
        "fe800000000000000000000000000001 02 40 20 80     eth0\n"
        "fd000000000000000000000000000020 02 40 00 80     eth0\n"
        "fd000000000000000000000000000009 03 40 00 80     eth1\n"
    )
    monkeypatch.setattr(addresses, "IPV6_TABLE", table)
    monkeypatch.setattr(addresses, "ioctl", ioctl)
    monkeypatch.setattr(addresses, "_of_default_route", {V4: ["10.8.0.2"], V6: []}.get)
    monkeypatch.setattr(socket, "if_nameindex", lambda: list(enumerate(flags, 1)))
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "getfqdn"):
        monkeypatch.setattr(socket, name, lambda *_: pytest.fail("a name was looked up"))
    return table


@pytest.mark.parametrize(
    ("family", "expected"), [(V4, ["10.8.0.2", "192.168.1.20"]), (V6, ["fd00::20"])]
)
def test_the_interfaces_that_are_up_are_listed_with_no_name_server(interfaces, family, expected):
    found = addresses.own_addresses([family])
    assert found == expected


def test_a_system_without_the_ipv6_table_still_gives_its_ipv4_addresses(interfaces):
    interfaces.unlink()
    found = addresses.own_addresses([V6, V4])
    assert found == ["10.8.0.2", "192.168.1.20"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows leaves loopback out")
def test_the_real_system_names_its_loopback_interface():
    found = addresses._of_interfaces(V4)
    assert "127.0.0.1" in found


def test_an_ipv6_invitation_is_quoted_for_the_shell():
    invitation = meeting.format_invitation(("fd00::1", 6565), "abc")
    assert invitation == '"[fd00::1]:6565/abc"'
    assert meeting.parse_invitation(invitation) == (("fd00::1", 6565), "abc")
