"""Study never writes to a file that was only opened. Its side lines go to one automatic save."""

from contextlib import suppress

from ..game import Node
from ..record import Record
from ..rules import Refusal
from ..saves import read_game
from ..saves.files import read
from ..saves.folder import saved_games
from ..saves.saver import Saver


def rejoin(saver: Saver, record: Record) -> str | None:
    """If an automatic save holds this very game, take in its side lines and go on in that file."""
    if saver.autosave is None or saver.autosave.own_files(record):
        return None
    moves = {move.encode() for move in record.game.moves}
    for saved in saved_games():
        with suppress(OSError, Refusal):
            data = read(saved.path)
            # Replaying every file would take seconds.
            if moves <= {line.partition(b" #")[0] for line in data.splitlines()}:
                twin = read_game(data)
                if _essence(twin) == _essence(record):
                    for own, other in zip(record.rounds, twin.rounds, strict=True):
                        _graft(own.root, other.root)
                    record.preface += tuple(t for t in twin.preface if t not in record.preface)
                    saver.known[record][saved.path] = data
                    return saved.path
    return None


def _essence(record: Record) -> object:
    games = [(game.rules.spec, game.start, game.moves, game.resigned) for game in record.rounds]
    return games, record.match, [(each.kind, each.program or each.name) for each in record.players]


def _graft(own: Node, other: Node) -> None:
    """Take over the side lines and comments of the same position in another tree."""
    pairs = [(own, other)]
    while pairs:
        own, other = pairs.pop()
        texts = {text for _, text in own.comments}
        own.comments += [each for each in dict.fromkeys(other.comments) if each[1] not in texts]
        known = {child.move: child for child in own.children}
        for child in other.children:
            if child.move in known:
                pairs.append((known[child.move], child))
            else:
                child.parent = own
                own.children.append(child)
