"""The text around the board: the players, the moves, and the strips beneath it."""

from __future__ import annotations

from ..record import HUMAN
from ..rules import DRAW, SIDES
from ..rules.notation import number_key, side_by_side
from ..session.core import Session
from ..session.match import player_name
from ..session.words import result_line
from .frame import Style, window, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session.review import Review

Line = tuple[str, Style]
GAP: Line = ("", "plain")


def _wrapped(text: str, width: int, style: Style = "plain") -> list[Line]:
    return [(f"  {line}", style) for line in wrap(text, width - 2)]


def side_title(session: Session, side: int) -> str:
    name, label = session.game.rules.side_names[side], SIDES[side].upper()
    return name if name == label else f"{label} {name}"


def status(session: Session, width: int) -> list[Line]:
    game = session.game
    lines: list[Line] = []
    for side, seat in enumerate(session.activity.seats):
        to_move = side == game.position.side and not game.outcome
        who = "" if seat == HUMAN else f" ({seat})"
        title = f"{'▶' if to_move else ' '} {side_title(session, side)}{who}"
        lines.append((title, "bold" if to_move else "plain"))
        if session.record.match and session.activity is session.play:
            lines += _wrapped(player_name(session.record, side), width)
        lines += [*_wrapped(game.rules.goal(side), width, "dim"), GAP]
    if game.outcome:
        lines += [*_wrapped(result_line(game.rules, game.outcome.result), width, "good"), GAP]
    else:
        lines += [*_wrapped(game.rules.progress(game.position), width), GAP]
    for note in session.activity.notes():
        lines += _wrapped(note, width)
    return lines


def moves(session: Session, height: int, width: int) -> list[Line]:
    """The moves in numbered columns: the latest, or in a review those near the one on show."""
    game, review = session.game, session.review
    key: list[Line] = [(row, "plain") for row in number_key(game.rules)]
    lines = [("Squares", "dim"), *key, GAP] if key and height > 10 else []
    lines.append(("Moves", "dim"))
    room = height - len(lines)
    played = review.moves if review else game.moves
    digits = max(2, len(str(len(played))))

    def entry(ply: int) -> str:
        return f"{ply:>{digits}}. {played[ply - 1]}"

    if review:
        mistakes = set(review.mistakes)
        for index in window(len(played), room, game.ply - 1):
            shown = index + 1 == game.ply
            text = f"{'▶' if shown else ' '}{entry(index + 1)}{' ??' * (index + 1 in mistakes)}"
            lines.append((text, "bad" if index + 1 in mistakes else "bold" if shown else "plain"))
        return lines
    widest = digits + 2 + max(map(len, played), default=0)
    across = 2 if 2 * widest + 2 <= width else 1
    starts = range(1, len(played) + 1, across)
    for row in window(len(starts), room, len(starts)):
        plies = range(starts[row], min(starts[row] + across, len(played) + 1))
        lines.append(("  ".join(entry(ply).ljust(widest) for ply in plies).rstrip(), "plain"))
    return lines


def strip(session: Session, width: int) -> list[str]:
    """Three lines under the board: who was winning, or the boards so far. Or nothing."""
    game, review = session.game, session.review
    if review:
        return _review_strip(review, width)
    if not game.rules.shows_history:
        return []
    fitting = max(1, (width + 3) // (2 * game.rules.grid.columns + 2))
    return side_by_side(game.rules, game.positions[1:][-fitting:]) or [""] * game.rules.grid.rows


def _review_strip(review: Review, width: int) -> list[str]:
    names, here = review.game.rules.side_names, review.game.ply
    indent = max(map(len, names)) + 1
    plies = window(len(review.moves) + 1, max(1, width - indent), here)

    def bar(ply: int, side: str) -> str:
        if ply not in review.findings:
            return " "
        signs = {side: "█", DRAW: "=", None: "·"}
        return signs.get(review.findings[ply].result, " ")

    mistakes = set(review.mistakes)
    pointers = "".join("▲" if ply == here else "?" if ply in mistakes else " " for ply in plies)
    bars = [
        name.ljust(indent) + "".join(bar(ply, side) for ply in plies)
        for name, side in zip(names, SIDES, strict=True)
    ]
    return [*bars, " " * indent + pointers]
