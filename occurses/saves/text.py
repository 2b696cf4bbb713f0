"""The text of a saved game. docs/reference.md describes it."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..game import Game
from ..record import HUMAN, Record, parse_player
from ..rules import NO_CHOICE, Choice, Refusal, Rules, find_rules
from ..rules.notation import format_size, is_number, parse_size

FORMAT = 1
KEYS = ("format", "game", "rule", "size", "p1", "p2", "match", "round one")
LINE_END = r"(?<!\r)\r*\n|\r"  # without the look-behind, a run of CRs takes quadratic time
MOVE_NUMBER = r"(?:^| )[0-9]+(?:[.:] |\) ?)"

Line = tuple[int, str]


def dump(record: Record) -> bytes:
    rules = record.game.rules
    values = (
        FORMAT,
        rules.name,
        rules.rule,
        format_size(rules.size),
        *record.seats,
        record.match and "yes",
        record.first_round and ", ".join(record.first_round.moves),
    )
    header = [f"# {key}: {value}" for key, value in zip(KEYS, values, strict=True) if value]
    return "\n".join([*header, *record.game.moves, ""]).encode()


def parse(data: bytes, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE) -> Record:
    """Replay a saved game aside.

    `choice` is what the command line named: it fills gaps in the header and must fit the rest.
    `default` is the game that a file of bare moves belongs to.
    """
    entries, moves = _sort_lines(_decode(data))
    header = _check_header(entries)
    if not header and not moves:
        raise Refusal("it holds no saved game")
    rules = _rules(header, choice if header or any(choice) else default)
    record = Record(_replay(rules, moves), (_player(header, "p1"), _player(header, "p2")))
    if "match" in header:
        number, value = header["match"]
        if value not in ("yes", "no"):
            raise Refusal(f"line {number}: match is yes or no")
        record.match = value == "yes"
    if "round one" in header:
        number, value = header["round one"]
        record.first_round = _replay(rules, [(number, move) for move in value.split(",")])
        if not (record.match and record.first_round.outcome):
            raise Refusal(f"line {number}: round one must be a finished game of a match")
    return record


def _decode(data: bytes) -> str:
    # A stray byte in a comment harms nothing, and in a move it is refused with its line.
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    return data.decode("utf-8", "replace")


def _sort_lines(text: str) -> tuple[list[tuple[str, Line]], list[Line]]:
    """The header's entries and the moves, each with its line number."""
    entries: list[tuple[str, Line]] = []
    moves: list[Line] = []
    # Ctrl-Z ends a file made by the Windows `copy` command.
    for number, line in enumerate(re.split(LINE_END, text.rstrip("\x1a")), 1):
        content, _, comment = " ".join(line.lstrip("\ufeff").lower().split()).partition("#")
        key, colon, value = map(str.strip, comment.partition(":"))
        if content:
            parts = filter(None, map(str.strip, re.split(MOVE_NUMBER, content)))
            moves += [(number, part) for part in list(parts) or [content]]
        elif colon and key in KEYS and not moves:
            entries.append((key, (number, value.partition("#")[0].strip())))
    if moves and moves[-1][1] == "q":
        moves.pop()
    return entries, moves


def _check_header(entries: list[tuple[str, Line]]) -> dict[str, Line]:
    # The version comes first, since nothing else in a newer file can be judged.
    for number, version in (line for key, line in entries if key == "format"):
        if version != str(FORMAT):
            newer = is_number(version) and version[0] != "0"
            cause = f"format {version[:9]} needs a newer occurses" if newer else "unknown format"
            raise Refusal(f"line {number}: {cause}; this one reads format {FORMAT}")
    header: dict[str, Line] = {}
    for key, (number, value) in entries:
        first, first_value = header.setdefault(key, (number, value))
        if value != first_value:
            raise Refusal(f"line {number}: line {first} gives another {key}")
    return header


def _rules(header: dict[str, Line], choice: Choice) -> Rules:
    name, rule, size = choice
    for key in ("game", "rule", "size"):
        if key in header:
            number, value = header[key]
            with _on_line(number):
                if key == "game":
                    name = value[:40]
                    find_rules(name)
                elif key == "rule":
                    rule = value[:40]
                    find_rules(name, rule)
                else:
                    size = parse_size(value)
                    find_rules(name, None, size)
                pairs = zip(choice, (name, rule, size), strict=True)
                if any(asked not in (None, found) for asked, found in pairs):
                    raise Refusal(f"the {key} here is {value[:40]}, but --{key} names another")
    return find_rules(name, rule, size)


def _player(header: dict[str, Line], side: str) -> str:
    number, value = header.get(side, (0, HUMAN))
    with _on_line(number):
        return parse_player(value)


def _replay(rules: Rules, moves: list[Line]) -> Game:
    game = Game(*rules.spec)
    for number, move in moves:
        with _on_line(number):
            game.play(move)
    return game


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"line {number}: {refusal}") from None
