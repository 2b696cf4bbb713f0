"""The count of a small game's positions and games, made by visiting them all."""

from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..rules import Position, Refusal, Rules

# Twelve squares take seconds; sixteen hold some ten million positions.
MAX_SQUARES = 12

Graph = dict[Position, list[Position]]  # each canonical position, and where its moves lead


class Census(NamedTuple):
    positions: int
    distinct_positions: int
    distinct_final_positions: int
    games: int | None  # None where positions can repeat


def take_census(rules: Rules) -> Census:
    if rules.grid.area > MAX_SQUARES:
        raise Refusal(
            f"{rules.grid.area} squares are too many to count; the limit is {MAX_SQUARES}, "
            "so try --game tictactoe"
        )
    graph: Graph = {}
    waiting = [rules.start]
    while waiting:
        position = waiting.pop()
        if position not in graph:
            moves = [] if rules.outcome(position) else rules.moves(position)
            graph[position] = [rules.grid.canonical(rules.play(position, move)) for move in moves]
            waiting += graph[position]
    return Census(
        positions=sum(len(rules.grid.images(position.cells)) for position in graph),
        distinct_positions=len(graph),
        distinct_final_positions=sum(not children for children in graph.values()),
        games=_count_games(graph, rules.start),
    )


def _count_games(graph: Graph, start: Position) -> int | None:
    """Count the paths from the start to an ending. Return None if a position can repeat."""
    games: dict[Position, int] = {}
    try:
        for position in TopologicalSorter(graph).static_order():
            games[position] = sum(games[child] for child in graph[position]) or 1
    except CycleError:
        return None
    return games[start]
