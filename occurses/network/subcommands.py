"""`occurses host` and `occurses join`. Each game lies over a fresh one, for after `leave`."""

from ..arguments import Parser, checked
from ..game import Game
from ..launch import Launch
from ..options import Options
from ..players import Person
from ..record import Record
from ..session.core import Session
from ..session.mode import Mode
from .meeting import EVERY_ADDRESS, parse_address, parse_invitation
from .opening import as_guest, as_host
from .rejoining import go_on_in_file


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
    names, path = _take_over(options)
    launch = Launch(options)

    def open_game(session: Session) -> Mode:
        if path is not None:
            go_on_in_file(session.context.saver, launch.record, path)
        return as_host(session, launch.record, options.listen, names)

    return launch.run(open_game, _home(launch.record.game.fresh(), names[0]))


def join(parser: Parser) -> int:
    parser.add_argument("invitation", type=checked(parse_invitation), metavar="INVITATION")
    parser.add_record("your name")
    parser.add_session()
    options = parser.parse()
    (*_, name), path = _take_over(options)
    return Launch(options).run(
        lambda session: as_guest(session, options.invitation, name, path), _home(Game(), name)
    )


def _take_over(options: Options) -> tuple[list[str], str | None]:
    """The names and the file, which here depend on who has which seat of what game."""
    taken = list(options.names) or [""], options.save
    options.names, options.save = (), None
    return taken


def _home(game: Game, name: str) -> Record:
    return Record(game, (Person(name), Person()))
