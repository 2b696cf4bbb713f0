"""Two real processes on loopback, through pipes and on pseudo-terminals."""

import re
import socket
import sys
from contextlib import ExitStack

import pytest

from tests.helpers import CHAOS_WINS, ORDER_WINS, lines, run
from tests.network.processes import INVITATION, LISTEN, ending
from tests.network.relay import Relay
from tests.terminal import Terminal


def call(invitation):
    return socket.create_connection(("127.0.0.1", int(re.search(r":(\d+)", invitation)[1])), 30)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    ("game", "own", "theirs"),
    [
        ([], ORDER_WINS[::2], ORDER_WINS[1::2]),
        (["--game", "tictactoe"], "123", "45"),
        (["--match"], ORDER_WINS[::2] + CHAOS_WINS[1::2], ORDER_WINS[1::2] + CHAOS_WINS[::2]),
    ],
)
def test_both_sides_print_the_game_as_if_it_were_typed_there(start, game, own, theirs):
    host = start("host", *LISTEN, *game, moves=own)
    guest = start("join", host.invitation, moves=theirs)
    moves = "14253" if "--game" in game else ORDER_WINS + CHAOS_WINS * bool(game)
    done = run(*game, stdin=lines(moves))
    assert ending(host) == ending(guest) == (0, done.stdout)


@pytest.mark.exhaustive
def test_a_game_survives_being_cut_again_and_again(start):
    host = start("host", *LISTEN, moves=CHAOS_WINS[::2])
    # The greetings take about 60 bytes, so the cuts fall in them and then in every kind of line.
    with Relay(host.invitation, [20, 55, *range(70, 130, 3)], delay=0.0002) as relay:
        guest = start("join", relay.invitation, moves=CHAOS_WINS[1::2])
        done = run(stdin=lines(CHAOS_WINS))
        assert ending(host) == ending(guest) == (0, done.stdout)
        assert relay.connections > 12


def test_strangers_neither_end_nor_block_the_game(start):
    host = start("host", *LISTEN, moves=ORDER_WINS[::2])
    wrong = run("join", f"{host.invitation[:-12]}{'0' * 12}")
    assert (wrong.returncode, wrong.stdout) == (1, "")
    assert "code" in wrong.stderr
    with ExitStack() as stack:
        *_, babbler, newer = [stack.enter_context(call(host.invitation)) for _ in range(40)]
        babbler.sendall(b"\xff" * 5000)
        newer.sendall(b"occurses 2 hello\n")
        assert newer.recv(99) == b"occurses 1 refused version\n"
        guest = start("join", host.invitation)
        assert guest.stdout.readline() == "......\n"
        second = run("join", host.invitation)
        assert second.returncode == 1
        assert "another guest" in second.stderr
        guest.stdin.write(lines(ORDER_WINS[1::2]))
        guest.stdin.close()
        assert ending(host)[1].endswith("P1 WINS\n")
        assert ending(guest)[1].endswith("P1 WINS\n")


def test_the_same_invitation_goes_on_after_the_guest_is_killed(start):
    host = start("host", *LISTEN, moves=ORDER_WINS[::2])
    guest = start("join", host.invitation)
    guest.stdin.write(lines(ORDER_WINS[1:2]))
    guest.stdin.flush()
    boards = [guest.stdout.readline() for _ in range(24)]
    guest.kill()
    assert "connection is lost" in host.stderr.readline() + host.stderr.readline()
    status, out = ending(start("join", host.invitation, moves=ORDER_WINS[3::2]))
    assert status == 0
    assert out.startswith("".join(boards[-6:]))
    assert out.endswith("P1 WINS\n")


def test_when_one_side_runs_out_of_moves_both_end(start):
    host = start("host", *LISTEN, moves=ORDER_WINS[::2])
    guest = start("join", host.invitation, moves=ORDER_WINS[1:2])
    done = run(stdin=lines(ORDER_WINS[:3]))
    assert ending(host) == ending(guest) == (0, done.stdout)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("occurses 2 welcome 0", 'version "2" of the wire format'),
        ("SSH-2.0\x1b[31m", 'no occurses host: it said "SSH-2.0?[31m"'),
        ("occurses 1 welcome 0\ngame single chess - 8,8,8", "no game 'chess'"),
        ("occurses 1 welcome 0\ngame single mnk - 3,3,3\nwas 9 9 X", "columns run from 0 to 2"),
        (
            "occurses 1 welcome 0\ngame single mnk - 3,3,3\nstart p1 A\nsave x",
            "no line of the wire",
        ),
        ("occurses 1 welcome 0\ngame single mnk - 3,3,3\nstart p1 A\n" + "x" * 2000, "over 1024"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_false_host_gets_nowhere(start, script, cause):
    with socket.create_server(("127.0.0.1", 0)) as door:
        guest = start("join", f"127.0.0.1:{door.getsockname()[1]}/abc")
        with door.accept()[0] as connection:
            connection.recv(999)
            connection.sendall(f"{script}\n".encode())
            status = guest.wait(60)
            assert status == 1
            assert cause in guest.stderr.read()


@pytest.mark.exhaustive
def test_two_screens(state):
    with Terminal("host", *LISTEN, "--names", "Ann") as host:
        invitation = re.search(INVITATION, host.wait(lambda: re.search(INVITATION, host.text)).text)
        with (
            Relay(invitation[0]) as relay,
            Terminal("join", relay.invitation, "--names", "Ben") as guest,
        ):
            host.wait("Ben has joined").send("x")
            guest.wait("Ann played 2 2 X").send("h").wait("no help until")
            host.send("u")
            guest.wait("Ann asks to take a move back").send("y")
            host.wait("Took back 2 2 X")
            relay.is_down = True
            relay.cut()
            guest.wait("connection is lost")
            host.wait("connection is lost").send("o")
            relay.is_down = False
            guest.wait("1. 2 2 O").send(":resign\r")
            host.wait("Chaos resigned").send("v").wait("t turning")
            guest.send("n")
            host.wait("Go back to answer").wait("t turning").send("l")
            host.wait("y yes").send("y")
            status = guest.wait("New game").send("q").exit_status()
            assert status == 0
            host.wait("Ben has left")
    done = run("games")
    assert done.stdout.count("Ann vs Ben\tP1 WINS\t1") == 2


def test_a_host_with_no_input_does_not_wait_for_a_guest(start):
    assert ending(start("host", *LISTEN, moves=[])) == (0, "......\n" * 6)


def test_the_terminal_rings_when_a_guest_comes_after_a_long_wait():
    code = (
        "import occurses.network.link as link, occurses.cli as cli; link.LONG_WAIT = 0; cli.main()"
    )
    with Terminal("host", *LISTEN, program=[sys.executable, "-c", code]) as host:
        host.wait(lambda: re.search(INVITATION, host.text))
        assert b"\a" not in host.output
        with Terminal("join", re.search(INVITATION, host.text)[0]) as guest:
            guest.wait("as Chaos (you)")
            host.wait(lambda: b"\a" in host.output)
