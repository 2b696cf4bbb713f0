"""A host and a guest that play a few moves on their own machines, and part."""

from tests.helpers import ORDER_WINS
from tests.network.processes import LISTEN, ending

WORDS = "--commands"


def play(start, host, guest):
    """Each is a machine, its arguments and its lines. Gives what each then printed."""
    (here, arguments, own), (there, their_arguments, theirs) = host, guest
    first = start("host", *LISTEN, WORDS, *arguments, moves=own, machine=here)
    second = start("join", first.invitation, WORDS, *their_arguments, moves=theirs, machine=there)
    (status, out), (their_status, their_out) = ending(first), ending(second)
    assert status == their_status == 0
    assert "INVALID" not in out + their_out
    return out, their_out


def begin(start, anns, bens, *more):
    play(
        start,
        (anns, ["--names", "Ann", *more], ORDER_WINS[:1]),
        (bens, ["--names", "Ben", *more], ORDER_WINS[1:2]),
    )
