"""This module sums a game up in one sentence for each player."""

from itertools import pairwise, takewhile

from ..game import Game, Node
from ..record import Players
from ..rules import DRAW, SIDES, worth
from ..session.phrases import listed, player_name
from .review import Review

MOVES_NAMED = 4


def story(review: Review, game: Game, players: Players, is_busy: bool) -> str:
    sentences = []
    for side in (0, 1):
        if moves := [node for node in game.line[1:] if node.position.side != side]:
            parts = [*_unplaced(review, game, side), *_faults(review, moves, side)]
            parts = parts or _no_fault(review, moves, side, is_busy)
            sentences.append(f"{player_name(game.rules, players, side)} {', and '.join(parts)}.")
    return " ".join(sentences)


def _faults(review: Review, moves: list[Node], side: int) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for mistake in review.mistakes_in(moves):
        if mistake.is_blunder:
            kind = f"gave away the {'draw' if mistake.goal.result == DRAW else 'win'}"
        elif mistake.goal.result == SIDES[side]:
            kind = "missed a quicker win"
        else:
            kind = "could have held out longer"
        kinds.setdefault(kind, []).append(str(mistake.node.ply))
    return [f"{kind} {_when(numbers)}" for kind, numbers in kinds.items()]


def _unplaced(review: Review, game: Game, side: int) -> list[str]:
    """Tell of a first loss that is certain, though the move that caused it is not known."""
    proven = [(node.ply, result) for node in game.line if (result := review.result(node))]
    return [
        f"gave away the {'draw' if before == DRAW else 'win'} between moves {first + 1} and {last}"
        for (first, before), (last, after) in pairwise(proven)
        if last > first + 1 and worth(after, side) < worth(before, side)
    ][:1]


def _when(numbers: list[str]) -> str:
    if len(numbers) > MOVES_NAMED:
        return f"{len(numbers)} times, last at move {numbers[-1]}"
    return f"at move{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def _no_fault(review: Review, moves: list[Node], side: int, is_busy: bool) -> list[str]:
    """Describe play with no mistake. Call a move the best only where that is proven."""
    results = {review.result(each) for node in moves for each in (node.parent, node) if each}
    states = {SIDES[side]: "kept the win", SIDES[1 - side]: "was lost", DRAW: "kept the draw"}
    parts = [f"{state} throughout" for result, state in states.items() if results == {result}]
    best = list(takewhile(review.is_best, reversed(moves)))
    if len(best) == len(moves):
        return [*parts, "had nothing better to play"]
    if is_busy:
        return [*parts, "has no proven mistake so far"]
    since = f": from move {best[-1].ply} on there was nothing better" if len(best) > 1 else ""
    return [*parts, f"made no proven mistake{since}"]
