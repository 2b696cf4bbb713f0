"""This module writes a record as the text of a saved game, in the newest format."""

from typing import get_args

from ..game import Game, Node, Place
from ..players import Player
from ..record import Record
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import format_size
from .limits import MAX_BYTES, MAX_MOVES, MAX_NESTING
from .notices import escape_comments
from .round_one import comment_lines
from .settings import NEWEST_FORMAT, SEATS

MAX_INDENT = 8

Step = Node | str  # a move, a bracket or a resignation


def dump(record: Record) -> bytes:
    record = record.as_saved()
    game, first = record.game, record.first_round
    rules = game.rules
    header = {
        "format": NEWEST_FORMAT,
        "game": rules.name,
        "rule": rules.rule,
        "size": format_size(rules.size),
        "p1": _seat(record.players[0]),
        "p2": _seat(record.players[1]),
        "seat": record.own_seat is not None and SEATS[record.own_seat],
        "match": record.match and "yes",
        "round one": first and (_joined(steps_of(first)) or _result(first)),
        "start": game.start,
    }
    header = {key: value for key, value in header.items() if value}
    body = [*(text for _, text in game.root.comments), *_move_lines(game)]
    if first:
        body[:0] = comment_lines(first, steps_of(first))
    settings = [f"# {key}: {value}" for key, value in header.items()]
    has_moves = bool(first or game.root.children)
    preface, body = escape_comments(record.preface, has_moves), escape_comments(body, has_moves)
    data = "\n".join([*preface, *settings, *body, ""]).encode(errors="surrogateescape")
    if len(data) > MAX_BYTES:
        raise Refusal("the game would be over 1 MB; delete some side lines or comments")
    return data


def _seat(player: Player) -> str:
    """Give the value of a `p1` or `p2` line. A name is written as a comment beside it."""
    if player.program:
        return f"{player.kind} # program: {player.program}"
    return f"{player.kind} # name: {player.name}" if player.name else player.kind


def steps_of(game: Game) -> list[Step]:
    line = game.line
    played = dict(zip(line, [*line[1:], None], strict=True))
    steps: list[Step] = []

    def follow(node: Node | None, depth: int) -> None:
        if depth > MAX_NESTING:
            raise Refusal(f"side lines nest at most {MAX_NESTING} deep; delete some")
        while node:
            steps.extend([node] if node.move else [])
            children = node.children
            node = played.get(node, children[0] if children else None)
            for side_line in (child for child in children if child is not node):
                steps.append("[")
                follow(side_line, depth + 1)
                steps.append("]")

    follow(game.root, 0)
    if game.resigned is not None:
        steps.append(f"{SIDES[game.resigned]} resigns")
    if sum(step not in ("[", "]") for step in steps) > MAX_MOVES:
        raise Refusal(f"a file holds at most {MAX_MOVES:,} moves; delete some side lines")
    return steps


def _joined(steps: list[Step]) -> str:
    text = ", ".join(step if isinstance(step, str) else step.text + step.grade for step in steps)
    return text.replace("[, ", "[").replace(", ]", "]")


def _result(game: Game) -> str:
    """All that can be said of a round that was over in its starting position."""
    assert game.outcome
    return DRAW if game.outcome.result == DRAW else f"{game.outcome.result} wins"


def _move_lines(game: Game) -> list[str]:
    lines, depth = [], 0
    for step in steps_of(game):
        inside = depth + {"[": 1, "]": -1}.get(str(step), 0)
        indent, depth = "  " * min(depth, inside, MAX_INDENT), inside
        if isinstance(step, str):
            lines.append(indent + step)
        else:
            above, beside, below = (
                [text for place, text in step.comments if place == wanted]
                for wanted in get_args(Place)
            )
            move = " ".join([step.text + step.grade, *beside[:1]])
            lines += [indent + text for text in (*above, move, *beside[1:], *below)]
    return lines
