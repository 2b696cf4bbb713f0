"""Writing a record as the text of a saved game, in the newest format."""

from datetime import datetime

from ..players import Player
from ..record import Notes, Record
from ..round import Round
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import format_size
from ..tree import Cursor, Node
from .facts import notes_line
from .limits import MAX_BYTES, MAX_MOVES, MAX_NESTING
from .notices import escape_comments
from .round_one import comment_lines
from .settings import NEWEST_FORMAT, NOT_PLAYED_OUT, SEATS

MAX_INDENT = 8  # Side lines that are nested deeper are indented no further.

Element = Node | str  # a move, a bracket or a resignation
Settings = dict[str, object]  # A key whose value is None gets no line.


def dump(record: Record, notes: Notes | None = None) -> bytes:
    """Return the bytes of a saved game, or refuse a game that is too large for a file.

    With `notes`, its kind says that it holds only notes on a file. The rest is the same.
    """
    game = record.present.played
    first = record.first_round.played if record.first_round else None
    body = comment_lines(first, elements_of(first)) if first else []
    body += [text for _, text in game.root.comments]
    body += _move_lines(game)
    has_moves = bool(first or game.root.children)
    settings = _settings(record, notes)
    lines = [
        *escape_comments(record.preface, has_moves),
        *(f"# {key}: {value}" for key, value in settings.items() if value is not None),
        *escape_comments(body, has_moves),
    ]
    data = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
    if len(data) > MAX_BYTES:
        raise Refusal("the game would be over 1 MB; delete some side lines or comments")
    return data


def moves_and_comments(record: Record) -> list[str]:
    """List the lines that a record's trees take in a file, to tell whether those have changed."""
    return [line for game in record.played for line in _move_lines(game)]


def _settings(record: Record, notes: Notes | None) -> Settings:
    rules, present = record.game.rules, record.present
    kind = present.kind if present.stated_kind else None
    return {
        "format": NEWEST_FORMAT,
        "game": rules.name,
        "rule": rules.rule,
        "size": format_size(rules.size),
        "p1": _seat(present.players[0]),
        "p2": _seat(present.players[1]),
        "seat": None if record.own_seat is None else SEATS[record.own_seat],
        "kind": notes_line(notes, kind) if notes else kind and kind.value,
        "date": _date(present.date),
        "id": record.id if present.date else record.stated_id,
        "aided": _aided(present),
        "match": "yes" if record.match else None,
        **_round_one_settings(record),
        "round two": NOT_PLAYED_OUT if present.played.is_cut_short else None,
        "start": record.game.start,
    }


def _round_one_settings(record: Record) -> Settings:
    """Describe round one. Its players and kind are left out where round two has the same."""
    first, second = record.first_round, record.present
    if first is None:
        return {}
    settings: Settings = {
        "round one": _round_on_one_line(first.played),
        "round one date": _date(first.date),
        "round one aided": _aided(first),
    }
    if first.kind is not second.kind:
        settings["round one kind"] = first.kind.value
    for side, before, after in zip(SIDES, first.players, second.players[::-1], strict=True):
        if _seat(before) != _seat(after):
            settings[f"round one {side}"] = _seat(before)
    return settings


def _aided(round_: Round) -> str | None:
    return " ".join(SIDES[side] for side in sorted(round_.aided)) or None


def _date(date: datetime | None) -> str | None:
    return date.isoformat(" ", "milliseconds") if date else None


def _seat(player: Player) -> str:
    """Return the value of a `p1` or `p2` line. A name is written as a comment beside it."""
    if player.program:
        return f"{player.kind} # program: {player.program}"
    return f"{player.kind} # name: {player.name}" if player.name else player.kind


def elements_of(game: Cursor) -> list[Element]:
    """List a game's moves in the order of a file, with brackets around each side line."""
    line = game.line
    next_played = dict(zip(line, [*line[1:], None], strict=True))
    elements: list[Element] = []

    def add_line(node: Node | None, depth: int) -> None:
        if depth > MAX_NESTING:
            raise Refusal(f"side lines nest at most {MAX_NESTING} deep; delete some")
        while node:
            if node.move:
                elements.append(node)
            children = node.children
            node = next_played.get(node, children[0] if children else None)
            for child in children:
                if child is not node:
                    elements.append("[")
                    add_line(child, depth + 1)
                    elements.append("]")

    add_line(game.root, 0)
    if game.resigned is not None:
        elements.append(f"{SIDES[game.resigned]} resigns")
    if sum(element not in ("[", "]") for element in elements) > MAX_MOVES:
        raise Refusal(f"a file holds at most {MAX_MOVES:,} moves; delete some side lines")
    return elements


def _round_on_one_line(game: Cursor) -> str:
    """Write a finished round. One that was over in its starting position has only its result."""
    assert game.outcome
    words = [
        each if isinstance(each, str) else each.text + each.grade for each in elements_of(game)
    ]
    if not words:
        return DRAW if game.outcome.result == DRAW else f"{game.outcome.result} wins"
    return ", ".join(words).replace("[, ", "[").replace(", ]", "]")


def _move_lines(game: Cursor) -> list[str]:
    lines, depth = [], 0
    for element in elements_of(game):
        if element == "]":
            depth -= 1
        indent = "  " * min(depth, MAX_INDENT)
        texts = [element] if isinstance(element, str) else _move_with_comments(element)
        lines += [indent + text for text in texts]
        if element == "[":
            depth += 1
    return lines


def _move_with_comments(node: Node) -> list[str]:
    """Return the lines of one move. Only one comment fits beside it, so any others go below."""
    above, beside, below = (
        [text for place, text in node.comments if place == wanted]
        for wanted in ("above", "beside", "below")
    )
    move = " ".join([node.text + node.grade, *beside[:1]])
    return [*above, move, *beside[1:], *below]
