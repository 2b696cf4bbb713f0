"""`occurses host` and `occurses join`. Each game lies over a fresh one, where `leave` goes."""

from ..arguments import Parser, checked
from ..game import Game
from ..launch import Launch
from ..record import Record
from .meeting import EVERY_ADDRESS, parse_address, parse_invitation
from .opening import as_guest, as_host


def host(parser: Parser) -> int:
    where = "default: every address, and a free port"
    parser.add_argument(
        "--listen",
        type=checked(parse_address),
        default=EVERY_ADDRESS,
        metavar="ADDRESS:PORT",
        help=where,
    )
    parser.add_game()
    parser.add_record("your name")
    parser.add_start()
    parser.add_session()
    options = parser.parse()
    launch = Launch(options)
    record = launch.record
    return launch.run(
        lambda session: as_host(session, record, options.listen, list(options.names)),
        home=Record(record.game.fresh()),
    )


def join(parser: Parser) -> int:
    parser.add_argument("invitation", type=checked(parse_invitation), metavar="INVITATION")
    parser.add_record("your name")
    parser.add_session()
    options = parser.parse()
    name = options.names[-1] if options.names else ""
    return Launch(options).run(
        lambda session: as_guest(session, options.invitation, name), home=Record(Game())
    )
