"""The game that `--load`, `--resume` or `--position` names, and who takes its seats."""

from .options import Options
from .players import Computer, Player
from .record import Players, Record, named, seated
from .saves import read_game
from .saves.saver import Saver


def reopen(options: Options, saver: Saver) -> tuple[Record, Players | None]:
    """A finished game keeps its players, so those of the options are then given beside it."""
    record = _read(options, saver)
    record.match |= options.match
    players = _players(options, record)
    if record.finished:
        return record, named(seated(*players, len(record.rounds) - 1), options.names)
    record.seat(players)
    record.give_names(options.names)
    return record, None


def _read(options: Options, saver: Saver) -> Record:
    if options.game or options.position is not None:
        options.rules()  # otherwise a file may name the game that the rule belongs to
    if options.load is not None:
        return saver.open(options.load, options.choice, ordinary=False)
    if options.position is not None:
        return read_game(options.position, options.choice)
    return saver.resume(options.choice)


def _players(options: Options, record: Record) -> Players:
    """In round two the arguments that began the match name the other seats, so both ways count."""

    def fit(given: tuple[Player | None, ...]) -> int:
        """A computer goes back to its own seat, and rather to another's than to a person's."""
        seats = zip(given, record.players, strict=True)
        taken = [(new, old) for new, old in seats if isinstance(new, Computer)]
        return sum((new.label == old.label) - _is_person(old) for new, old in taken)

    given = options.p1, options.p2
    if record.first_round:
        given = max(given, given[::-1], key=fit)
    first, second = (
        old if new is None or (_is_person(new) and _is_person(old)) else new
        for new, old in zip(given, record.players, strict=True)
    )
    return first, second


def _is_person(player: Player) -> bool:
    return player.is_here and not player.program
