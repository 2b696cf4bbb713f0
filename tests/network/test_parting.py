"""How a script's game with another machine ends."""

import sys

import pytest

from tests.helpers import ORDER_WINS
from tests.network.processes import LISTEN, ending, read_until, tell
from tests.network.relay import Relay

# The waits are shortened, so that an outage outlasts them.
HASTY = """
import sys
from occurses.network import channel
channel.GOODBYE_TIMEOUT, channel.OUTAGE_TIMEOUT = 0, {outage}
from occurses.__main__ import main
sys.exit(main())
"""


def win_while_the_link_is_down(host, relay, start):
    guest = start("join", relay.invitation, moves=ORDER_WINS[1::2])
    tell(host, *ORDER_WINS[:-1:2])
    read_until(host.stdout, "O.O..X")
    relay.is_down = True
    relay.cut()
    read_until(host.stderr, "connection is lost")
    tell(host, ORDER_WINS[-1])
    host.stdin.close()
    read_until(host.stdout, "P1 WINS")
    return guest


@pytest.mark.exhaustive
def test_the_winning_move_is_delivered_when_the_link_returns(start):
    host = start("host", *LISTEN, program=[sys.executable, "-c", HASTY.format(outage=120)])
    with Relay(host.invitation) as relay:
        guest = win_while_the_link_is_down(host, relay, start)
        relay.is_down = False
        status = host.wait(60)
        assert status == 0
        assert "delivered" not in host.stderr.read()
        assert ending(guest)[1].endswith("P1 WINS\n")


def test_a_winning_move_that_never_arrives_is_a_failure(start):
    host = start("host", *LISTEN, program=[sys.executable, "-c", HASTY.format(outage=0.2)])
    with Relay(host.invitation) as relay:
        win_while_the_link_is_down(host, relay, start)
        status = host.wait(60)
        assert status == 1
        assert "may not have been delivered" in host.stderr.read()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("last", [[], ["q"], ["0 0 X", "q"], ["0 0 X"]])
def test_after_a_no_to_round_two_a_script_can_still_end(start, last):
    host = start("host", *LISTEN, "--match")
    guest = start("join", host.invitation, "--commands")
    tell(host, *ORDER_WINS[::2])
    tell(guest, *ORDER_WINS[1::2])
    read_until(guest.stdout, "asks for the next game")
    tell(guest, "no")
    read_until(host.stderr, "not agreed")
    tell(host, *last)
    if "q" not in last:
        host.stdin.close()
    assert ending(host)[0] == 0


def test_a_script_that_was_told_no_plays_round_two_when_it_is_asked(start):
    host = start("host", *LISTEN, "--match")
    guest = start("join", host.invitation, "--commands")
    tell(host, *ORDER_WINS[::2], "5 5 O")
    tell(guest, *ORDER_WINS[1::2])
    read_until(guest.stdout, "asks for the next game")
    tell(guest, "no", "swap")
    read_until(guest.stdout, "has not agreed")
    tell(guest, "new", "0 0 X")
    read_until(guest.stdout, "Host placed O at column 5, row 5")
