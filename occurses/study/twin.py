"""Study never writes to a file that was only opened. Its side lines go to one automatic save."""

from ..record import Record
from ..saves.saver import Saver
from ..saves.twin import adopt


def rejoin(saver: Saver, record: Record) -> str | None:
    """If an automatic save holds this very game, take in its side lines and go on in that file."""
    moves = {move.encode() for move in record.game.moves}

    def has_the_moves(data: bytes) -> bool:
        """Replaying every file would take seconds."""
        return moves <= {line.partition(b" #")[0] for line in data.splitlines()}

    return adopt(saver, record, has_the_moves, lambda twin: _essence(twin) == _essence(record))


def _essence(record: Record) -> object:
    games = [(game.rules.spec, game.start, game.moves, game.resigned) for game in record.rounds]
    return games, record.match, [(each.kind, each.program or each.name) for each in record.players]
