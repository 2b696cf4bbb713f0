"""From the text of a saved game to its record. docs/saves.md describes what is accepted."""

import re
from contextlib import suppress

from ..game import Game
from ..players import HUMAN, PREFIX, Person, Player, StandIn, parse_name, seat
from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal, Rules
from ..rules.notation import is_number, tidy_move
from .header import (
    NAME_SIGN,
    Entry,
    Header,
    check_prose,
    counts,
    entry_in,
    makes_sense,
    read_header,
    rules_of,
)
from .lines import FileLine, file_lines, fold
from .moves import RESIGNATION, RESULT, Group, Replay, groups_in

RULER = r"[-=_*~`]+"
# What a title cannot hold, lest a mistyped move or a board be passed over as one.
MOVE_LIKE = r"\d[ ,]*\d[ ,]*[xo]\b|\b[xo]$|[.xo-]{3}/|^\d[.:)]? |: ?\d\b(?![-./:]\d)"


def parse(data: bytes, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE) -> Record:
    """Replay a saved game aside.

    `choice` is what the command line named: it fills gaps in the header and must fit the rest.
    `default` is the game that a file of bare moves belongs to.
    """
    lines = file_lines(data)
    entries = {line.number: entry for line in lines if (entry := _entry(line))}
    body = _move_lines(lines, entries)
    span = range(body[0].number, body[-1].number) if body else range(len(data) + 2, 0)
    version, header = read_header(list(entries.values()), span)
    rules = rules_of(header, choice if header or any(choice) else default)

    numbers = {line.number for line in body}
    held = {n for n, e in entries.items() if e.key in header and counts(e, span.start)}
    prose = [line for line in lines if line.number not in numbers | held]
    for line in prose if not any(choice) else ():
        check_prose(line, entries.get(line.number), rules, header)

    commented_out = _commented_out(rules, prose, bool(body))
    if not header and not body:
        raise lines[0].refusal("this is no saved game") if lines else Refusal("it is empty")

    record = Record(_start(rules, header), (_player(header, "p1"), _player(header, "p2")))
    replay = Replay(record.game, version)
    replay.play((group for line in body for group in groups_in(line, line.content)), commented_out)
    _read_match(record, header, version)
    _keep_comments(record, lines, replay, {n: entries[n] for n in held}, numbers)
    return record


def _entry(line: FileLine) -> Entry | None:
    return entry_in(line) if line.comment or not line.content[0].isdigit() else None


def _move_lines(lines: list[FileLine], entries: dict[int, Entry]) -> list[FileLine]:
    """All with content, less header lines, rulers, the titles at the top and a closing q."""
    body: list[FileLine] = []
    for line in lines:
        entry, content = entries.get(line.number), line.content
        is_header = entry and not content[:1].isdigit() and counts(entry, 0)
        is_ruler = len(content) > 6 and re.fullmatch(RULER, content)
        if content and not (is_header or is_ruler) and (body or not _is_title(content)):
            body.append(line)
    return body[:-1] if body and body[-1].content == "q" else body


def _is_title(content: str) -> bool:
    if re.fullmatch(r"x[ ,;]+y[ ,;]+t|[=_*~`]+|-{4,5}", content):
        return True
    has_word = any(word.strip("xo") for word in re.findall(r"[^\W\d_]{2,}", content[:500]))
    is_ending = re.fullmatch(f"{RESULT}|{RESIGNATION}", content)
    return has_word and not (is_ending or re.search(MOVE_LIKE, content))


def _commented_out(rules: Rules, prose: list[FileLine], has_moves: bool) -> list[Group]:
    """Moves behind a `#`. Where the `#` may be a number sign, nobody can tell what was meant."""

    def is_move(text: str) -> bool:
        with suppress(Refusal):
            return bool(tidy_move(rules, rules.start, text))
        return False

    found = []
    for line in prose:
        text = fold(line.comment.lstrip("#").partition("#")[0][:200])
        numbered = re.fullmatch(r"\d+([.:)]?) (.+)", text)
        if numbered and is_move(numbered[2]):
            glued = line.comment[1].isdigit()
            clear = (has_moves or not glued) if numbered[1] else is_move(text)
            if not clear:
                raise line.refusal("# starts a comment; to number a move, write 1. before it")
        found += [group for group in groups_in(line, text) if is_move(group.text)]
    return found


def _start(rules: Rules, header: Header) -> Game:
    if "start" not in header:
        return Game(*rules.spec)
    with header["start"].line.blamed():
        return Game(*rules.spec, header["start"].value)


def _player(header: Header, side: str) -> Player:
    if (entry := header.get(side)) is None:
        return Person()
    if program := _program(entry):
        return StandIn(program)
    named = re.fullmatch(NAME_SIGN, entry.remark)
    with entry.line.blamed():
        return seat(entry.value, parse_name(named[2].strip()) if named else "")


def _program(entry: Entry) -> str | None:
    """The name of the program that had this seat."""
    if entry.value.startswith(PREFIX):
        return entry.value.removeprefix(PREFIX)[:40] or "a program"
    named = entry.value == HUMAN and re.fullmatch(NAME_SIGN, entry.remark)
    return named[2].strip()[:40] if named and named[1] == "program" else None


def _read_match(record: Record, header: Header, version: int) -> None:
    if entry := header.get("match"):
        if entry.value not in ("yes", "no"):
            raise entry.line.refusal("match is yes or no")
        record.match = entry.value == "yes"
    if entry := header.get("round one"):
        record.first_round = record.game.fresh()
        Replay(record.first_round, version).play(groups_in(entry.line, entry.value), [])
        if not (record.match and record.first_round.outcome):
            raise entry.line.refusal("round one must be a finished game of a match")


def _keep_comments(
    record: Record, lines: list[FileLine], replay: Replay, held: dict[int, Entry], body: set[int]
) -> None:
    """Each stays with the move that it stands beside or below."""
    node, top = record.game.root, min([*held, *body]) if held else 0
    kept: dict[object, list[str]] = {}
    preface: list[str] = []
    for line in lines:
        if line.number in replay.last_nodes:
            node = replay.last_nodes[line.number]
            beside = "" if line.number in held else line.comment
            kept[node] = [beside, *kept.get(node, [])[1:]]
        elif line.number in held:
            remark = held[line.number].remark
            if remark and not re.fullmatch(NAME_SIGN, remark):
                kept.setdefault(node, [""]).append(remark)
        elif text := line.comment if line.number in body or not line.content else f"# {line.text}":
            (preface if line.number < top else kept.setdefault(node, [""])).append(text)
    record.preface = tuple(_harmless(text, at_top=True) for text in preface)
    for node in (record.game.root, *replay.last_nodes.values()):
        if any(kept.get(node, ())):
            beside, *below = kept[node]
            node.comments = (beside, *(_harmless(text, not node.move) for text in below))


def _harmless(comment: str, at_top: bool) -> str:
    """Wherever it is written again, a comment must not come to mean something."""
    entry = entry_in(FileLine(0, comment, "", comment))
    means = entry and (makes_sense(entry) or is_number(entry.value) or (at_top and entry.is_exact))
    numbered = at_top and re.match(r"#\d+[.:)] ", comment)
    return f"# note: {comment.lstrip('# ')}" if means or numbered else comment
