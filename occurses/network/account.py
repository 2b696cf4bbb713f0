"""The host's account of the game so far, for a new guest."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..game import Game
from ..record import Record
from ..rules import SIDES, Refusal
from ..rules.notation import format_size, parse_size
from ..saves.limits import MAX_MOVES
from ..streams import quoted


class Account(NamedTuple):
    record: Record
    host_side: int
    host_name: str
    guest_name: str  # the name on the guest's seat, or empty if the host gave none


def history_of(record: Record) -> Iterator[str]:
    """Yield the lines that describe a game or match and its moves."""
    rules, kind = record.game.rules, "match" if record.match else "single"
    about = f"game {kind} {rules.name} {rules.rule or '-'} {format_size(rules.size)}"
    yield f"{about} {record.game.start or ''}".rstrip()
    for each in record.rounds:
        game = each.game
        yield from (f"was {move}" for move in game.moves)
        if game.resigned is not None:
            yield f"resigned {SIDES[game.resigned]}"
        if each is record.first_round:
            yield "round 2"


def account_of(record: Record, host_side: int, guest: str) -> Iterator[str]:
    """Yield the lines that tell a new guest the game and who has which seat."""
    yield from history_of(record)
    yield f"guest {guest}"
    yield f"start {SIDES[host_side]} {record.seated[host_side].name}"


def read_account(lines: Iterable[str]) -> Account:
    """Read the lines of `account_of`, checking each move by this machine's own rules."""
    record: Record | None = None
    guest = ""
    for line in islice(lines, MAX_MOVES):
        match line.split(" "):
            case ["game", "single" | "match" as kind, game, rule, size, *board] if not record:
                spec = (game[:40], None if rule == "-" else rule[:40], parse_size(size))
                record = Record(Game(*spec, " ".join(board) or None), match=kind == "match")
            case ["was", *move] if record:
                record.play(" ".join(move))
            case ["resigned", "p1" | "p2" as side] if record:
                record.resign(SIDES.index(side))
            case ["round", "2"] if record and record.between_rounds:
                record.start_second_round()
            case ["guest", *words]:
                guest = " ".join(words)
            case ["start", "p1" | "p2" as side, *words] if record:
                return Account(record, SIDES.index(side), " ".join(words), guest)
            case _:
                raise Refusal(f"{quoted(line)} is no line of the wire format")
    raise Refusal("it broke off")
