"""From the text of a game to its record. Every line is a setting, a comment, a title or moves."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from ..game import Game
from ..players import HUMAN, MAX_NAME, PREFIX, Person, Player, StandIn, parse_name, seat
from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal, Rules, find_rules
from ..rules.notation import is_number, parse_size
from ..rules.tokens import RESIGNATION, fold, tokens_in
from .notices import BOARD, MOVE, notices_for
from .replay import Replay, Token
from .round_one import take_comments
from .settings import NEWEST_FORMAT, SEATS, Header, Line, Setting, setting_in
from .writer import steps_of

LINE_END = r"(?<!\r)\r*\n|\r"  # without the look-behind, a run of CRs takes quadratic time
RULER = r"[-=_*~`]{3,}"
WORD = r"(?<!\w)(?![xo]+\b)[^\W\d_]{2,}|[\udc80-\udcff]|^x[ ,;]+y[ ,;]+t$"
# Release 1.2.0 kept the seat in one of these comments above the header.
SEAT_COMMENTS = [f"# Played on two machines; this one had the {seat} move." for seat in SEATS]


def read_game(
    given: bytes | str, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE
) -> Record:
    """Read a game from a file's bytes, or from a string that was typed or pasted.

    `choice` is what the command line named: it fills gaps in the header and must fit the rest.
    `default` is the game that bare moves belong to.
    """
    if isinstance(given, bytes):
        lines, version = _file_lines(given), 1
    else:
        lines, version = _typed_lines(given), NEWEST_FORMAT
    tokens, settings = _scan(lines)
    read = partial(_record, tokens, choice, default, version)
    try:
        return read(Header(settings))
    except Refusal:
        # A game's name below moves that it does not fit is a comment after all.
        surer = [each for each in settings if not each.is_late or each.key == "format"]
        if surer != settings:
            with suppress(Refusal):
                return read(Header(surer))
        raise


def _record(
    tokens: list[Token], choice: Choice, default: Choice, version: int, header: Header
) -> Record:
    version = header.get("format", _version, version)  # nothing else in a newer file can be judged
    record = _set_up(header, choice, default, version)
    tokens = list(_less_settings(tokens, header))
    record.notices = notices_for(tokens, record, header)
    if not (header.held or record.notices or any(token.kind != "comment" for token in tokens)):
        raise tokens[0].line.refusal("this is no game") if tokens else Refusal("it is empty")
    top = min((each.line.number for each in header.held.values() if not each.is_late), default=0)
    preface = [token.text for token in tokens if token.line.number < top]
    record.preface = tuple(text for text in preface if text not in SEAT_COMMENTS)
    for seat_number, text in enumerate(SEAT_COMMENTS):
        if text in preface:
            record.own_seat = seat_number
    try:
        Replay(record.game, version).play(tokens[len(preface) :])
    except Refusal as refusal:  # the cause may lie in what was passed over
        raise Refusal(". ".join([str(refusal), *record.notices[:1]])) from None
    if first := record.first_round:
        take_comments(first, steps_of(first), record.game)
    return record


def _less_settings(tokens: list[Token], header: Header) -> Iterator[Token]:
    for token in tokens:
        if token.line not in header.remarks:
            yield token
        elif remark := header.remarks[token.line]:
            yield token._replace(text=remark)


def _file_lines(data: bytes) -> Iterator[Line]:
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise Refusal(f"its {error.encoding} text is damaged at byte {error.start}") from None
    return _lines(text.rstrip("\x1a"), 1)  # Ctrl-Z ends a file made by the Windows `copy` command


def _typed_lines(text: str) -> Iterator[Line]:
    if next(tokens_in(text), ("", ""))[0] == "board":
        board, _, text = text.partition(",")
        yield Line(0, f"# start: {fold(board)}")
    yield from _lines(text, 1 if "\n" in text else 0)


def _lines(whole: str, first_number: int) -> Iterator[Line]:
    for number, text in enumerate(re.split(LINE_END, whole), first_number):
        if bare := text.lstrip("\ufeff> \t").strip():  # as mail quotes it
            in_quotes = re.fullmatch(r'"(#.*)"[,;]*', bare)  # as a spreadsheet does
            yield Line(number, in_quotes[1] if in_quotes else bare)


def _scan(lines: Iterable[Line]) -> tuple[list[Token], list[Setting]]:
    """A setting or a title is a comment among the tokens, in case it has to be kept as one."""
    tokens: list[Token] = []
    settings: list[Setting] = []
    last = None  # of the tokens that are no comment
    for line in lines:
        if setting := setting_in(line, is_late=bool(last)):
            settings.append(setting)
        is_words = not line.text.startswith("#") and (setting or _is_prose(line, bool(last)))
        for kind, text in tokens_in(f"# {line.text}" if is_words else line.text):
            tokens.append(Token(line, kind, text))
            last = last if kind == "comment" else tokens[-1]
    if last and re.fullmatch(r"(?i)q[\s,;]*(#.*)?", last.line.text):  # as plain mode is left
        tokens.remove(last)
    return tokens, settings


def _is_prose(line: Line, is_late: bool) -> bool:
    """Whether it is a ruler, or a title."""
    text = fold(line.text.partition("#")[0])
    if is_late or not re.search(WORD, text):
        return bool(re.fullmatch(RULER, text))
    return not re.search(f"{MOVE}|{BOARD}|^{RESIGNATION}", text)


def _set_up(header: Header, choice: Choice, default: Choice, version: int) -> Record:
    players = _player(header, "p1"), _player(header, "p2")
    match = header.get("match", _yes_or_no, False)
    game = Game(*(spec := _rules(header, choice, default).spec))
    # Only a file that declares format 1 has a board after `start:` as a comment.
    if version > 1 or ("format" not in header.held and header.has_valid("start")):
        game = header.get("start", lambda board: Game(*spec, board), game)

    def first_round(text: str) -> Game:
        tokens = [Token(Line(0, text), kind, part) for kind, part in tokens_in(text)]
        Replay(first := game.fresh(), version).play(tokens)
        if not (match and first.outcome):
            raise Refusal("round one must be a finished game of a match")
        return first

    record = Record(game, players, match)
    record.own_seat = header.get("seat", SEATS.index, None)
    record.first_round = header.get("round one", first_round, None)
    return record


def _version(text: str) -> int:
    if text not in ("1", "2"):
        newer = is_number(text) and text[0] != "0"
        cause = f"format {text[:9]} needs a newer occurses" if newer else "unknown format"
        raise Refusal(f"{cause}; this one reads up to format {NEWEST_FORMAT}")
    return int(text)


def _yes_or_no(text: str) -> bool:
    if text not in ("yes", "no"):
        raise Refusal("match is yes or no")
    return text == "yes"


def _rules(header: Header, choice: Choice, default: Choice) -> Rules:
    name = header.get("game", lambda text: find_rules(text[:40]).name, choice[0])
    rule = header.get("rule", lambda text: find_rules(name, text[:40]).rule, choice[1])
    size = header.get("size", lambda text: find_rules(name, None, parse_size(text)).size, choice[2])
    found = (name, rule, size)
    for key, asked, value in zip(("game", "rule", "size"), choice, found, strict=True):
        if asked not in (None, value):
            line, _, text, *_ = header.held[key]
            raise line.refusal(f"the {key} here is {text}, but --{key} names another")
    is_bare = not any(found) and all(setting.is_late for setting in header.held.values())
    return find_rules(*(default if is_bare else found))


def _player(header: Header, side: str) -> Player:
    """A person's name, or that of the program that had the seat, is a comment beside it."""
    player, setting = header.get(side, _seat, seat(HUMAN)), header.held.get(side)
    if setting and player.is_here and (sign := re.match(r"#\s*(name|program):", setting.remark)):
        with suppress(Refusal):
            name = setting.remark[sign.end() :].strip()
            player = Person(parse_name(name)) if sign[1] == "name" else _seat(PREFIX + name)
            header.remarks[setting.line] = ""
    return player


def _seat(text: str) -> Player:
    if text.startswith(PREFIX):
        return StandIn(text.removeprefix(PREFIX)[:MAX_NAME].strip() or "a program")
    return seat(text)
