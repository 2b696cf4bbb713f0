"""Comparing and joining two records that may be one game at different times."""

from ..record import Record
from ..round import Round
from ..tree import Node
from .notices import bare_comment


def includes(record: Record, other: Record) -> bool:
    """Tell whether a record has every move, note and result of another.

    Names are labels, and play no part in this.
    """
    if not has_moves_and_notes(record, other):
        return False
    return all(map(_keeps_result, record.rounds, other.rounds))


def _keeps_result(own: Round, theirs: Round) -> bool:
    """Tell whether the round `own` could replace `theirs` without losing a result.

    If `theirs` is finished, both must end alike. If it counts in the statistics, `own` must count
    too, with the same kind of player (person, level or program) in each seat.
    """
    if not theirs.played.is_over:
        return True
    own_seats, their_seats = (
        [(player.kind, player.program) for player in each.players] for each in (own, theirs)
    )
    counts_alike = not theirs.counts or (own.counts and own_seats == their_seats)
    return counts_alike and own.played.agrees_with(theirs.played)


def has_moves_and_notes(record: Record, other: Record) -> bool:
    """Tell whether a record has every round, move, comment and grade of another."""
    game, other_game = record.game, other.game
    if (game.rules.spec, game.start) != (other_game.rules.spec, other_game.start):
        return False
    if len(record.rounds) < len(other.rounds) or _top_comments(other) - _top_comments(record):
        return False
    pairs = zip(record.rounds, other.rounds, strict=False)
    return all(_has_tree(own.game.root, theirs.game.root) for own, theirs in pairs)


def _top_comments(record: Record) -> set[str]:
    """Collect the comments above the moves, which a new header may have shifted."""
    comments = set(map(bare_comment, record.preface))
    return comments.union(*(_comments(game.root) for game in record.played))


def _comments(node: Node) -> set[str]:
    return {bare_comment(text) for _, text in node.comments}


def _has_tree(root: Node, other_root: Node) -> bool:
    pairs = [(root, other_root)]
    while pairs:
        parent, other_parent = pairs.pop()
        children = {child.move: child for child in parent.children}
        for theirs in other_parent.children:
            own = children.get(theirs.move)
            if own is None or theirs.grade not in ("", own.grade):
                return False
            if _comments(theirs) - _comments(own):
                return False
            pairs.append((own, theirs))
    return True


def absorb(record: Record, earlier: Record) -> None:
    """Give a record the moves and comments that only an earlier state of its game has."""
    record.preface += tuple(text for text in earlier.preface if text not in record.preface)
    for own, theirs in zip(record.rounds, earlier.rounds, strict=False):
        own.game.root.absorb(theirs.game.root)
