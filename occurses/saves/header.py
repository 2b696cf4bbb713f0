"""A saved game's header, however a person has spelt or placed it.

`# key: value` above the moves always counts. Any other spelling or place counts if its value makes
sense, is refused if it nearly does, and is otherwise somebody's prose.
"""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ..players import KINDS, PREFIX
from ..rules import GAMES, Choice, Refusal, Rules, find_rules
from ..rules.notation import is_number, parse_size
from .lines import FileLine, fold

NEWEST_FORMAT = 2
KEYS = ("format", "game", "rule", "size", "p1", "p2", "match", "round one", "start")
SYNONYMS = {"variant": "rule", "ruleset": "rule", "version": "format", "board": "size"}
SYNONYMS |= {"player 1": "p1", "player 2": "p2", "round 1": "round one"}
SETTING = (
    r"[#/;*\- ]*((?:round|player) (?:one|1|2)|[a-z][a-z0-9]{1,9}) ?([:=\uff1a]|-(?= )| ) ?(.*)"
)
NAME_SIGN = r"#\s*(name|program):(.*)"
RULES = [rule for game in GAMES.values() for rule, _ in game.variants]


class Entry(NamedTuple):
    line: FileLine
    key: str
    value: str
    is_exact: bool  # spelt as the program writes it
    remark: str  # a comment after the value


Header = dict[str, Entry]


def _letters(text: str) -> str:
    """What is left of a name however it is spaced or accented."""
    return re.sub(r"\band\b|[^a-z0-9]", "", text.lower().replace("è", "e").replace("5", "five"))


GAME_NAMES = {_letters(text): name for name, g in GAMES.items() for text in (name, g.title)}
RULE_NAMES = {_letters(rule): rule for rule in RULES}


def entry_in(line: FileLine) -> Entry | None:
    """What the line would set, if it is shaped like a header line."""
    beside_move = bool(line.content and line.comment) and not line.content[0].isalpha()
    text = line.comment if beside_move else line.text
    lead = re.match(r"[#\s]*", text)
    start = lead.end() if lead else 0
    body, sign, remark = text[start:].partition("#")
    if len(body) < 3 or not (found := re.fullmatch(SETTING, fold(body))):
        return None
    word, separator, value = found.groups()
    key = _key_for(word)
    if key is None or (beside_move and key not in ("game", "rule", "size")):
        return None
    is_exact = text[:start].strip() == "#" and not beside_move and fold(body).startswith(word)
    is_exact = is_exact and word == key and separator == ":"
    return Entry(line, key, _tidy(key, value), is_exact, sign + remark)


@lru_cache
def _key_for(word: str) -> str | None:
    alike = [key for key in KEYS[:4] if key[0] == word[0]]  # or a name would pass for a game
    near = [word] if word in KEYS else get_close_matches(word, alike, 1, 0.75)
    return SYNONYMS.get(word) or next(iter(near), None)


def _tidy(key: str, value: str) -> str:
    if key == "size":
        return ",".join(re.split(r" ?[,x\xd7;] ?| ", value))
    names = {"game": GAME_NAMES, "rule": RULE_NAMES}.get(key, {})
    return names.get(_letters(value), value)


def makes_sense(entry: Entry) -> bool:
    value = entry.value
    return {
        "format": is_number(value) and "format" in entry.line.text.lower(),
        "game": value in GAMES,
        "rule": value in RULES,
        "size": bool(re.fullmatch(r"\d+,\d+,\d+", value)),
        "match": value in ("yes", "no"),
        "round one": bool(re.match(r"\d+ \d+ [xo0]\b|p[12] resigns$", value)),
        "start": "/" in value,
    }.get(entry.key, value in KINDS or value.startswith(PREFIX))


def counts(entry: Entry, first_move: int) -> bool:
    return makes_sense(entry) or (entry.is_exact and entry.line.number < first_move)


def read_header(entries: list[Entry], moves: range) -> tuple[int, Header]:
    """The format, and the entries that count. `moves` spans the numbers of the lines of moves."""
    version = _version([e for e in entries if e.key == "format" and counts(e, moves.start)])
    header: Header = {}
    for entry in entries:
        holds = counts(entry, moves.start) and (entry.key != "start" or version > 1)
        among_moves = entry.line.number in moves and not entry.line.content[:1].isdigit()
        again = holds and (entry.key in header or entry.key in ("format", "game"))
        if among_moves and (again or (entry.key == "game" and re.fullmatch("[2-9]", entry.value))):
            raise entry.line.refusal("a second game starts here, and a file holds one")
        if holds:
            first = header.setdefault(entry.key, entry)
            if entry.value != first.value:
                raise entry.line.refusal(f"line {first.line.number} gives another {entry.key}")
    return version, header


def _version(entries: list[Entry]) -> int:
    """It comes first, since nothing else in a newer file can be judged."""
    for line, _, version, _, _ in entries:
        if version not in ("1", "2"):
            newer = is_number(version) and version[0] != "0"
            cause = f"format {version[:9]} needs a newer occurses" if newer else "unknown format"
            raise line.refusal(f"{cause}; this one reads up to format {NEWEST_FORMAT}")
    return int(entries[0].value) if entries else 1


def rules_of(header: Header, choice: Choice) -> Rules:
    name, rule, size = choice
    for line, key, value, _, _ in (header[key] for key in KEYS[1:4] if key in header):
        with line.blamed():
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


def check_prose(line: FileLine, entry: Entry | None, rules: Rules, header: Header) -> None:
    """Refuse a title or a near miss that names another game or rule than the one assumed."""
    own_rules = {letters: r for letters, r in RULE_NAMES.items() if r in dict(rules.variants)}
    for key, names, assumed in (("game", GAME_NAMES, rules.name), ("rule", own_rules, rules.rule)):
        if key in header:
            continue
        named = [_letters(line.comment)] if not line.content else []
        if line.content or (entry and entry.key in ("game", key)):
            named += [letters for letters in names if letters in _letters(line.text)]
        if entry and entry.key == key:
            named += get_close_matches(_letters(entry.value[:40]), names, 1, 0.7)
        for other in (names[each] for each in named if names.get(each, assumed) != assumed):
            raise line.refusal(f"if the {key} is {other}, write '# {key}: {other}' at the top")
