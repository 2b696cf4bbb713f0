"""The part of a header that says which save this is, and whether it counts.

The list of games and the reader both get these facts from here.
"""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ..record import Notes
from ..round import Kind
from ..rules import SIDES
from .settings import ID, SEATS, Header, parse_date

# What follows `# kind: notes`. On that line, it leaves the notes known as such to release 1.4.
NOTES_REMARK = re.compile(
    rf"""
    \#[ ]on:[ ] (?P<path> ".*" )                        # a string of JSON
    (?: [ ]\#[ ]fingerprint:[ ] (?P<fingerprint> {ID} ) )?
    (?: [ ]\#[ ]of:[ ] (?P<kind> game | practice ) )?   # the kind that the file states
    """,
    re.VERBOSE,
)


class RoundFacts(NamedTuple):
    kind: Kind | None  # GAME or PRACTICE, if the file says
    date: datetime | None
    aided: frozenset[int]


class Facts(NamedTuple):
    id: str | None
    own_seat: int | None
    notes: Notes | None
    present: RoundFacts
    first: RoundFacts  # of round one, in a match's second round


def facts_in(header: Header, has_round_one: bool) -> Facts:
    """Read the facts from a header. Without a round one, any line about it stays a comment."""
    kind, notes = header.get("kind", Kind, None), None
    if kind is Kind.NOTES:
        setting = header.in_force["kind"]
        notes, kind = _notes_in(setting.remark)
        header.remarks[setting.line] = ""
    first = present = _round_facts(header, "", kind)
    if has_round_one:
        first_kind = header.get("round one kind", Kind, kind)
        first_kind = Kind.PRACTICE if first_kind is Kind.NOTES else first_kind
        first = _round_facts(header, "round one ", first_kind)
    own_seat = header.get("seat", SEATS.index, None)
    return Facts(header.get("id", str, None), own_seat, notes, present, first)


def _round_facts(header: Header, prefix: str, kind: Kind | None) -> RoundFacts:
    date = header.get(f"{prefix}date", parse_date, None)
    aided = header.get(f"{prefix}aided", str, "").split()
    return RoundFacts(kind, date, frozenset(map(SIDES.index, aided)))


def _notes_in(remark: str) -> tuple[Notes, Kind | None]:
    """Return the file that some notes are on, and the kind of its game.

    The notes of release 1.4 have only the path, so they are taken for practice.
    """
    import json

    with suppress(ValueError):
        if found := NOTES_REMARK.match(remark):
            notes = Notes(str(json.loads(found["path"])), found["fingerprint"] or "")
            if not notes.fingerprint:
                return notes, Kind.PRACTICE
            return notes, Kind(found["kind"]) if found["kind"] else None
    return Notes("", ""), Kind.PRACTICE


def notes_line(notes: Notes, kind: Kind | None) -> str:
    """Return the value of `# kind:` for the notes on a file that states this kind."""
    import json

    line = f"{Kind.NOTES.value} # on: {json.dumps(notes.file)} # fingerprint: {notes.fingerprint}"
    return f"{line} # of: {kind.value}" if kind else line
