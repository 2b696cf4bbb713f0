"""One game has one file: going on in a save that holds the same game already."""

from collections.abc import Callable
from contextlib import suppress

from ..game import Node
from ..record import Record
from ..rules import Refusal
from . import read_game
from .files import read
from .folder import saved_games
from .saver import Saver


def adopt(
    saver: Saver, record: Record, may_be: Callable[[bytes], bool], is_same: Callable[[Record], bool]
) -> str | None:
    """The newest automatic save of this game, which it then goes on in. `may_be` saves time."""
    if saver.autosave is None or saver.autosave.own_files(record):
        return None
    for saved in saved_games():
        with suppress(OSError, Refusal):
            if may_be(data := read(saved.path)) and is_same(twin := read_game(data)):
                take_in(record, twin)
                saver.known[record][saved.path] = data
                return saved.path
    return None


def take_in(record: Record, twin: Record) -> None:
    """Its side lines and comments."""
    for own, other in zip(record.rounds, twin.rounds, strict=False):
        _graft(own.root, other.root)
    record.preface += tuple(text for text in twin.preface if text not in record.preface)


def _graft(own: Node, other: Node) -> None:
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
