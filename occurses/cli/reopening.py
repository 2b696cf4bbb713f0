"""Opening the game that `--load`, `--resume`, `--position` or `--again` names."""

from ..game import Game
from ..players import Player, Players, with_names
from ..record import Record
from ..saves import read_game
from ..saves.saver import Saver
from .options import Options, UsageError


def reopen(options: Options, saver: Saver, host: str | None) -> tuple[Record, Players | None]:
    """Return the game that the options name, and perhaps the players of the game after it.

    A finished game keeps its players, so `--p1`, `--p2` and `--names` then seat the next game.
    """
    record = _read(options, saver, host)
    record.match |= options.match
    first, second = record.first_players  # In a match, the options name the seats of round one.
    players = _occupant(options.p1, first), _occupant(options.p2, second)
    if record.finished:
        return record, with_names(players, options.names)
    record.change_seats(record.in_present_order(players))
    record.correct_names(options.names)
    return record, None


def _read(options: Options, saver: Saver, host: str | None) -> Record:
    if options.again:
        return _like_last_game(options, saver)
    if options.game or options.position is not None:
        # Report a rule or size that does not fit. Without --game, a file may yet name the game.
        options.rules()
    if options.load is not None:
        return saver.open(options.load, options.choice, allow_pipe=True)
    if options.position is not None:
        return read_game(options.position, options.choice)
    return saver.resume(options.choice, host=host)


def _occupant(given: Player | None, saved: Player) -> Player:
    """Choose who has a seat. `human` leaves a saved person there, so that the name is kept."""
    if given is None or (given.is_here and saved.is_here and not saved.program):
        return saved
    return given


def _like_last_game(options: Options, saver: Saver) -> Record:
    """Make the new game for `--again`.

    It copies the newest game, and other options override that.
    """
    if options.load is not None or options.resume:
        raise UsageError("--again starts a new game, so it cannot go with --load or --resume")
    record = saver.again()
    old, (name, rule, size) = record.game.rules, options.choice
    if name in (None, old.name):  # Another game takes neither the old rule nor the old size.
        old_size = old.size if old.resizable else None
        options = options._replace(game=old.name, rule=rule or old.rule, size=size or old_size)
    new = Record(Game(*options.rules().spec))
    if options.position is not None:
        new = read_game(options.position, options.choice)
    new.replace_players(new.in_present_order(record.players))
    new.match |= record.match
    new.notices += record.notices
    return new
