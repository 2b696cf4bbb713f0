"""The subcommands: a function of the same name for each, which returns the exit status.

A feature is imported when its subcommand runs, so that an ordinary game does not wait for it.
"""

from ..game import Game
from ..players import Computer, Person
from ..record import Record
from ..rules import OrderChaos
from ..session.core import Session
from ..session.mode import Mode
from ..streams import say
from ..tree import Cursor
from .launch import Launch
from .options import Options, UsageError, as_usage_error


def play(options: Options) -> int:
    """Play a game. This is what `occurses` does when no subcommand is named."""
    return Launch(options).run()


def learn(options: Options) -> int:
    from ..puzzles.lessons import Lessons

    return Launch(options, needs_words=True).run(Lessons)


def puzzle(options: Options) -> int:
    from ..puzzles.choice import MISSED, parse_choice
    from ..puzzles.ladder import Puzzles
    from ..puzzles.log import log_in
    from ..puzzles.missed import Missed, none_due

    with as_usage_error():
        choice = parse_choice(" ".join(options.kind))
    launch = Launch(options, needs_words=True)
    if choice.series != MISSED:
        return launch.run(lambda session: Puzzles(session, choice))
    if (progress := log_in(launch.context).read()).due:
        return launch.run(Missed)
    say(none_due(progress))
    return 0


def games(options: Options) -> int:
    from ..library.listing import print_games

    print_games()
    return 0


def stats(options: Options) -> int:
    from ..library.stats import print_stats

    print_stats()
    return 0


def review(options: Options) -> int:
    from ..study.mode import Study
    from ..study.report import print_review

    launch = Launch(options)
    if options.position is not None:
        launch.open_notes_on(options.position)
    if launch.is_plain:
        print_review(launch.record, options.time)
        return 0
    return launch.run(lambda session: Study(session, launch.record))


def host(options: Options) -> int:
    from ..network.meeting import EVERY_ADDRESS, parse_address
    from ..network.opening import as_host
    from ..network.rejoining import continue_in_file

    with as_usage_error():
        address = parse_address(EVERY_ADDRESS if options.listen is None else options.listen)
    name = options.names[0] if options.names else ""
    launch = _network_launch(options, name)

    def open_game(session: Session) -> Mode:
        if options.save is not None:
            continue_in_file(session.context.saver, launch.record, options.save)
        return as_host(session, launch.record, address, options.names)

    return launch.run(open_game, _game_for_after_leaving(launch.record.game.fresh(), name))


def join(options: Options) -> int:
    from ..network.meeting import parse_invitation
    from ..network.opening import as_guest

    with as_usage_error():
        invitation = parse_invitation(options.invitation)
    name = options.names[-1] if options.names else ""

    def open_game(session: Session) -> Mode:
        return as_guest(session, invitation, name, options.save)

    return _network_launch(options).run(open_game, _game_for_after_leaving(Game(), name))


def _network_launch(options: Options, host_name: str | None = None) -> Launch:
    """Leave `--names` and `--save` to the network game, which knows who has which seat."""
    return Launch(options._replace(names=(), save=None), host=host_name)


def _game_for_after_leaving(game: Cursor, name: str) -> Record:
    return Record(game, (Person(name), Person()))


def arena(options: Options) -> int:
    from ..bots.arena import play_series

    first, second = options.p1, options.p2
    if not (isinstance(first, Computer) and isinstance(second, Computer)):
        raise UsageError("the arena is for levels and programs")
    rules = options.rules()
    play_series(rules, [first, second], options.games, options.time, options.seed, options.save)
    return 0


def solve(options: Options) -> int:
    from ..proofs.reports import print_solutions

    rules = options.with_game_from_environment().rules()
    were_all_valid = print_solutions(rules, options.boards, options.time, options.json)
    return 0 if were_all_valid else 1


def prove(options: Options) -> int:
    from ..proofs.reports import print_proof

    rules = options.rules()
    if rules.name != OrderChaos.name:
        raise UsageError(
            "prove checks the strategy for Order and Chaos; solve gives other games' values"
        )
    is_proven = print_proof(rules)
    return 0 if is_proven else 1


def count(options: Options) -> int:
    from ..proofs.reports import print_census

    with as_usage_error():
        print_census(options.rules())
    return 0
