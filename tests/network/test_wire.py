"""Wire format 1, line by line, against a bare socket on loopback."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import pytest

from occurses.network import channel
from occurses.network.meeting import Guest, parse_invitation
from occurses.network.opening import as_guest, as_host
from occurses.saves import read_game
from occurses.saves.writer import dump
from tests.helpers import DATA, Talk, new_session, without_new_lines

TRANSCRIPT = [
    line.split(": ", 1)
    for line in (DATA / "wire-1.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
SAVED = "\n".join(text for kind, text in TRANSCRIPT if kind == "saved")
STEPS = [(*kind.split(), text) for kind, text in TRANSCRIPT if kind != "saved"]
PATIENCE = 60  # seconds; only a failing test waits so long


class Peer:
    def __init__(self, connection):
        connection.settimeout(PATIENCE)
        self.connection, self.lines = connection, connection.makefile(encoding="utf-8")
        self.acknowledged = 0

    def send(self, line):
        self.connection.sendall(f"{line}\n".encode())

    def read(self):
        while (line := self.lines.readline().removesuffix("\n")).startswith("got "):
            self.acknowledged = int(line[4:])
        return line


def take_message(talk):
    return talk.hear(talk.session.receive(talk.session.context.inbox.take(PATIENCE)))


def follow(steps, role, talk, peer):
    for who, does, text in steps:
        if who == role and does == "types":
            said = talk(text)
            assert "INVALID" not in said
        elif who == role:
            assert peer.read() == text
        elif does == "sends":
            peer.send(text)
            assert "has ended" not in take_message(talk)


def test_the_host_keeps_to_the_transcript():
    session = new_session()
    talk = Talk(
        session=session, mode=as_host(session, read_game(SAVED.encode()), ("127.0.0.1", 0), [])
    )
    address, code = parse_invitation(talk.opening.rpartition("occurses join ")[2])
    with socket.create_connection(address) as connection:
        peer = Peer(connection)
        follow([(*step[:2], step[2].replace("CODE", code)) for step in STEPS], "host", talk, peer)
        assert "Zoé has left." in talk.scene.status
        assert talk.game.moves == ["1 1 X"]
        assert peer.read() == ""
        assert peer.acknowledged == 8
    session.close()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("left_out", ["", "guest Zoé"])
def test_the_guest_keeps_to_the_transcript(left_out):
    """The `guest` line is optional."""
    session = new_session()
    with socket.create_server(("127.0.0.1", 0)) as door, ThreadPoolExecutor() as pool:
        joining = pool.submit(as_guest, session, (door.getsockname(), "abc"), "Zoé")
        with door.accept()[0] as connection:
            peer, (hello, *steps) = (
                Peer(connection),
                [step for step in STEPS if step[2] != left_out],
            )
            pattern = hello[2].replace("CODE", "abc").replace("TOKEN", r"\S+")
            assert re.fullmatch(pattern, peer.read())
            while steps[0][0] == "host":
                peer.send(steps.pop(0)[2])
            talk = Talk(session=session, mode=joining.result())
            expected = read_game(
                SAVED.replace("# match", "# p1: human # name: Zoé\n# match").encode()
            )
            expected.own_seat = 1
            assert without_new_lines(dump(talk.record)) == without_new_lines(dump(expected))
            follow(steps, "guest", talk, peer)


def test_a_quiet_line_gets_a_heartbeat_and_a_dead_one_is_given_up(monkeypatch):
    clock, connection, heard = MagicMock(), MagicMock(), []
    clock.monotonic.return_value = 100

    def silence(_):
        clock.monotonic.return_value += connection.settimeout.call_args.args[0]
        raise TimeoutError

    connection.recv.side_effect = silence
    monkeypatch.setattr(channel, "time", clock)
    link = channel.Channel("token", heard.append)
    link.attach(connection, 0)
    link.listen(connection, channel.lines_from(connection, channel.SILENCE_TIMEOUT))
    assert [call.args[0] for call in connection.sendall.call_args_list] == [b"got 0\n"] * 3
    assert clock.monotonic() == 105
    assert [each.state for each in heard] == [channel.State.LOST]


def test_a_guest_calls_again_for_two_minutes_and_then_gives_up(monkeypatch):
    """The clock and the network are mocks."""
    clock, heard = MagicMock(), []
    clock.monotonic.side_effect = lambda: sum(call.args[0] for call in clock.sleep.call_args_list)
    monkeypatch.setattr("occurses.network.meeting.time", clock)
    guest = MagicMock(channel=channel.Channel("token", heard.append))
    guest._call.side_effect = ConnectionRefusedError
    assert Guest._call_again(guest) is None
    assert 120 < clock.monotonic() <= 121
    assert [each.line for each in heard] == ["the host has not answered for two minutes"]
