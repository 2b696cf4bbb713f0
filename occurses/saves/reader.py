"""Reading the text of a game into a Record.

Every line is a setting, a comment, a title or moves. docs/saves.md has the whole grammar.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..game import Game
from ..players import MAX_NAME, PREFIX, Person, Player, StandIn, parse_name, parse_player
from ..record import Record
from ..round import Kind, Round
from ..rules import NO_CHOICE, Choice, Refusal, Rules, Spec, find_rules
from ..rules.notation import is_number, parse_size
from ..rules.tokens import RESIGNATION, normalised, tokens_in
from ..tree import Cursor
from .facts import Facts, facts_in
from .notices import HAS_BOARD, HAS_MOVE, notices_for
from .round_one import take_comments
from .settings import NEWER_VALUES, NEWEST_FORMAT, Header, Setting, TextLine, setting_in
from .tree_builder import Token, TreeBuilder
from .writer import elements_of

LINE_END = re.compile(
    r"""
      (?<!\r) \r* \n    # LF, CRLF or CRCRLF; the look-behind keeps a long run of CRs linear
    | \r
    """,
    re.VERBOSE,
)
HAS_WORD = re.compile(
    r"""
      (?<!\w) (?! [xo]+ \b ) [^\W\d_]{2,}   # two letters or more, unless all are marks: "friday"
    | [\udc80-\udcff]                       # a byte that is not UTF-8, and so probably a letter
    | ^ x [ ,;]+ y [ ,;]+ t $               # the headings of a spreadsheet: "x,y,t"
    """,
    re.VERBOSE,
)
RULER = re.compile(r"[-=_*~`]{3,}")  # "-----"
QUOTED_COMMENT = re.compile(r'"(#.*)"[,;]*')  # as a spreadsheet writes one: "# bold",,
QUIT_LINE = re.compile(r"q[\s,;]*(#.*)?", re.IGNORECASE)
UP_TO_LAST_WORD = re.compile(r".*[a-z]{2}[^\r\n]*", re.IGNORECASE | re.DOTALL)
NAME_COMMENT = re.compile(r"#\s*(?P<kind>name|program):(?P<name>.*)", re.DOTALL)  # "# name: Ann"


def read_game(
    given: bytes | str, choice: Choice = NO_CHOICE, default: Spec | None = None
) -> Record:
    """Read a game from a file's bytes, or from a string that was typed or pasted.

    `choice` is what the command line named: it fills gaps in the header and must fit the rest.
    `default` is the game that bare moves belong to. Typed moves or boards are always practice.
    """
    if isinstance(given, bytes):
        record = _read(_lines(decoded(given), 1), choice, default, version=1)
        if record.stated_id or record.started:  # A header alone begins a new game each time.
            record.id = record.stated_id or fingerprint(record, given)
        return record
    record = _read(_typed_lines(given), choice, default, NEWEST_FORMAT)
    record.branch_off()
    if not record.started:
        record.present.stated_kind = Kind.GAME
    return record


def read_facts(data: bytes) -> Facts:
    """Read a file as `read_game` does, but only as far as it takes to know its header's facts."""
    words = UP_TO_LAST_WORD.match(decoded(data))  # Below that, there are only moves.
    _, settings = _scan(_lines(words[0] if words else "", 1))
    return facts_in(Header(settings), has_round_one=True)


def fingerprint(record: Record, data: bytes) -> str:
    """Return a hash of a file's bytes and its rules, since bare moves can fit several games."""
    return short_hash(repr(tuple(record.game.rules.spec)).encode() + data)


def short_hash(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:16]


def _read(lines: Iterable[TextLine], choice: Choice, default: Spec | None, version: int) -> Record:
    tokens, settings = _scan(lines)
    try:
        return _record(tokens, Header(settings), choice, default, version)
    except Refusal:
        # A setting below moves that it does not fit is a comment after all, so try without it.
        certain = ("format", *NEWER_VALUES)  # No move can contradict these.
        early = [each for each in settings if not each.is_late or each.key in certain]
        if early != settings:
            with suppress(Refusal):
                return _record(tokens, Header(early), choice, default, version)
        raise


def _record(
    tokens: list[Token], header: Header, choice: Choice, default: Spec | None, version: int
) -> Record:
    """Set the game up from the header, and play the other tokens into it."""
    # The format comes first, since nothing else in a file of a newer one can be judged.
    version = header.get("format", _version, version)
    record = _set_up(header, choice, default, version)
    is_cut_short = header.get("round two", bool, False)
    tokens = list(_without_settings(tokens, header))
    record.notices = notices_for(tokens, record, header)
    if not (header.in_force or record.notices or any(each.kind != "comment" for each in tokens)):
        raise tokens[0].line.refusal("this is no game") if tokens else Refusal("it is empty")
    header_start = header.first_line_number()
    record.preface = tuple(token.text for token in tokens if token.line.number < header_start)
    try:
        TreeBuilder(record.game, version).play(tokens[len(record.preface) :])
    except Refusal as refusal:
        # The cause may lie in a line that was taken for a comment, so the first notice is added.
        raise Refusal(". ".join([str(refusal), *record.notices[:1]])) from None
    if first := record.first_round:
        take_comments(first.game, elements_of(first.game), record.game)
    # Release 1.4 keeps that line as a comment, and may have played on or taken moves back.
    if is_cut_short and record.sure_winner is not None:
        record.present.cut_short()
    return record


def _without_settings(tokens: list[Token], header: Header) -> Iterator[Token]:
    """Drop the lines that the header has used, but keep any comment that stood beside them."""
    for token in tokens:
        if token.line not in header.remarks:
            yield token
        elif remark := header.remarks[token.line]:
            yield token._replace(text=remark)


def decoded(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32."""
    import json

    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise Refusal(f"its {error.encoding} text is damaged at byte {error.start}") from None
    return text.rstrip("\x1a")  # The Windows `copy` command ends a file with Ctrl-Z.


def _typed_lines(text: str) -> Iterator[TextLine]:
    """Split typed text into lines. A board at its start becomes a `start` setting."""
    first_kind, _ = next(tokens_in(text), ("", ""))
    if first_kind == "board":
        board, _, text = text.partition(",")
        yield TextLine(0, f"# start: {normalised(board)}")
    yield from _lines(text, 1 if "\n" in text else 0)


def _lines(whole: str, first_number: int) -> Iterator[TextLine]:
    """Yield the lines that are not blank, without the quoting of mail or a spreadsheet."""
    for number, text in enumerate(LINE_END.split(whole), first_number):
        if bare := text.lstrip("\ufeff> \t").strip():
            in_quotes = QUOTED_COMMENT.fullmatch(bare)
            yield TextLine(number, in_quotes[1] if in_quotes else bare)


def _scan(lines: Iterable[TextLine]) -> tuple[list[Token], list[Setting]]:
    """Return the tokens of all the lines, and the lines that may be settings.

    A setting or a title is also among the tokens, as a comment, in case it must be kept as one.
    """
    tokens: list[Token] = []
    settings: list[Setting] = []
    last: Token | None = None  # the latest token that is no comment
    for line in lines:
        is_late = last is not None
        setting = setting_in(line, is_late)
        if setting:
            settings.append(setting)
        if line.text.startswith("#"):
            tokens.append(Token(line, "comment", line.text))
        elif setting or _is_title(line, is_late):
            tokens.append(Token(line, "comment", f"# {line.text}"))
        else:
            for kind, text in tokens_in(line.text):
                tokens.append(Token(line, kind, text))
                if kind != "comment":
                    last = tokens[-1]
    if last and QUIT_LINE.fullmatch(last.line.text):  # Input for plain mode may end with q.
        tokens.remove(last)
    return tokens, settings


def _is_title(line: TextLine, is_late: bool) -> bool:
    """Tell whether a line is a ruler, or words above the moves with no move or board in them."""
    text = normalised(line.text.partition("#")[0])
    if is_late or not HAS_WORD.search(text):
        return bool(RULER.fullmatch(text))
    is_resignation = re.match(RESIGNATION, text, re.VERBOSE)
    return not (is_resignation or HAS_MOVE.search(text) or HAS_BOARD.search(text))


def _set_up(header: Header, choice: Choice, default: Spec | None, version: int) -> Record:
    """Make the record that the header describes, before any move of the present round."""
    players = _player(header, "p1", Person()), _player(header, "p2", Person())
    match = header.get("match", _yes_or_no, False)
    spec = _rules(header, choice, default).spec
    game = Game(*spec)
    # Only a file that declares format 1 has a board after `start:` as a comment.
    if version > 1 or ("format" not in header.in_force and header.has_valid("start")):
        game = header.get("start", lambda board: Game(*spec, board), game)

    def first_round(text: str) -> Cursor:
        first = game.fresh()
        tokens = [Token(TextLine(0, text), kind, part) for kind, part in tokens_in(text)]
        TreeBuilder(first, version).play(tokens)
        if not (match and first.outcome):
            raise Refusal("round one must be a finished game of a match")
        return first

    record = Record(game, players, match)
    if first := header.get("round one", first_round, None):
        p1 = _player(header, "round one p1", players[1])
        p2 = _player(header, "round one p2", players[0])
        record.rounds.insert(0, Round(first, (p1, p2)))
    facts = facts_in(header, has_round_one=first is not None)
    record.stated_id, record.own_seat, record.notes = facts.id, facts.own_seat, facts.notes
    for each in record.rounds:
        stated = facts.present if each is record.present else facts.first
        each.stated_kind, each.date, each.aided = stated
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


def _rules(header: Header, choice: Choice, default: Spec | None) -> Rules:
    """Combine the header with the command line's choice. If both are silent, use the default."""
    name, rule, size = choice
    name = header.get("game", lambda text: find_rules(text[:40]).name, name)
    rule = header.get("rule", lambda text: find_rules(name, text[:40]).rule, rule)
    size = header.get("size", lambda text: find_rules(name, None, parse_size(text)).size, size)
    found = Choice(name, rule, size)
    for key, asked, value in zip(("game", "rule", "size"), choice, found, strict=True):
        if asked not in (None, value):
            setting = header.in_force[key]
            cause = f"the {key} here is {setting.value}, but --{key} names another"
            raise setting.line.refusal(cause)
    has_header = not all(setting.is_late for setting in header.in_force.values())
    if default and found == NO_CHOICE and not has_header:
        return find_rules(*default)
    return find_rules(*found)


def _player(header: Header, key: str, otherwise: Player) -> Player:
    """Read one side's player. A comment beside it may name the person, or a program."""
    player = header.get(key, _parse_seat, otherwise)
    setting = header.in_force.get(key)
    if setting and player.is_here and (comment := NAME_COMMENT.match(setting.remark)):
        name = comment["name"].strip()
        with suppress(Refusal):  # A name that cannot be used stays a comment.
            player = Person(parse_name(name)) if comment["kind"] == "name" else _stand_in(name)
            header.remarks[setting.line] = ""
    return player


def _parse_seat(text: str) -> Player:
    return _stand_in(text.removeprefix(PREFIX)) if text.startswith(PREFIX) else parse_player(text)


def _stand_in(program: str) -> Player:
    return StandIn(program[:MAX_NAME].strip() or "a program")
