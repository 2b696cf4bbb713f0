"""The tactic by which Order has won, found from the rules alone."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import combinations, product, takewhile
from typing import NamedTuple

from ..engine import Analysis, Five
from ..rules import CHAOS, ORDER, SIDES, Move, OrderChaos, Position, Rules
from ..rules.notation import format_move
from ..tree import Cursor, Node
from .tactics import Tactic
from .threats import blocks_of, run_allowed, threat_blocked, threats_against


class Pattern(NamedTuple):
    tactic: Tactic
    lines: tuple[Five, ...]


@lru_cache(maxsize=1000)
def pattern_faced(rules: Rules, position: Position) -> Pattern | None:
    """Classify the opponent's threats to win on its next move, or return None if it has none.

    The tactic is BLOCK_A_FOUR if the side to move can stop them safely.
    """
    threats = threats_against(rules, position)
    if not threats:
        return None
    fours = tuple(dict.fromkeys(threats.values()))
    if blocks := blocks_of(rules, position, threats):
        helped = [run for block in blocks if (run := run_allowed(rules, position, block))]
        if rules.either_mark and len(helped) == len(blocks):
            return Pattern(Tactic.POISONED_BLOCK, (fours[0], helped[0]))
        return Pattern(Tactic.BLOCK_A_FOUR, fours)
    for (one_end, four), (other_end, other_four) in combinations(threats.items(), 2):
        is_one_track = rules.grid.track_of(four.line) == rules.grid.track_of(other_four.line)
        span = abs(one_end.square - other_end.square) // four.line.step
        if is_one_track and span == rules.grid.length:
            return Pattern(Tactic.OPEN_FOUR, (four, other_four))
    if len({move.square for move in threats}) > 1:
        return Pattern(Tactic.DOUBLE_THREAT, fours)
    # Either mark completes a five on the one square. In Morris, no piece can reach it.
    return Pattern(Tactic.POISONED_BLOCK if rules.either_mark else Tactic.BLOCK_A_FOUR, fours)


def ending_of(game: Cursor) -> Pattern | None:
    """Name the way in which Order has won a game. A resignation is named by what Chaos faced."""
    rules, node = game.rules, game.node
    if isinstance(rules, OrderChaos) and game.resigned == CHAOS == node.position.side:
        faced = pattern_faced(rules, node.position)
        return faced if faced and faced.tactic is not Tactic.BLOCK_A_FOUR else None
    return ending_at(rules, node)


def ending_after(rules: Rules, start: Node, line: Sequence[Move]) -> Pattern | None:
    """Name the way in which Order wins by a line of play, if that runs to the end."""
    return ending_at(rules, nodes_along(rules, start, line)[-1])


def threat_ending(rules: Rules, position: Position, threat: Analysis) -> Pattern | None:
    """Return the tactic, such as an open four, with which Order threatens to win.

    Chaos is to move in `position`, and `threat` is Order's win if Chaos passed.
    """
    return ending_after(rules, after_a_pass(position), threat.line)


def after_a_pass(position: Position) -> Node:
    """Return a node with the same board, and the other side to move."""
    return Node(Position(position.cells, 1 - position.side), None)


def nodes_along(rules: Rules, start: Node, line: Sequence[Move]) -> list[Node]:
    """List the positions of a line of play from its start. They do not join the game's tree."""
    nodes = [start]
    for move in line:
        position = rules.play(nodes[-1].position, move)
        outcome = rules.outcome(position, move)
        nodes.append(Node(position, outcome, nodes[-1], move, format_move(rules, move)))
    return nodes


def ending_at(rules: Rules, end: Node) -> Pattern | None:
    """Return the tactic by which Order has won at this node, or None if none fits.

    That is what Chaos faced before its last move, unless Order's closing run of fours forced a
    block that the five uses. An earlier block counts only if nothing else fits.
    """
    if not isinstance(rules, OrderChaos):
        return None
    replies = [node for node in end.line[1:] if node.position.side == ORDER]
    if not (replies and end.outcome and end.outcome.result == SIDES[ORDER]):
        return None
    faced = pattern_faced(rules, replies[-1].previous.position)
    if faced is None or faced.tactic is Tactic.BLOCK_A_FOUR:
        return _four_completed(rules, end, faced) or _block_used(rules, end, replies)
    if faced.tactic is Tactic.POISONED_BLOCK:
        return faced
    closing_blocks = takewhile(partial(_four_blocked, rules), reversed(replies[:-1]))
    return _block_used(rules, end, closing_blocks) or faced


def _four_completed(rules: Rules, end: Node, faced: Pattern | None) -> Pattern | None:
    """Return the four that Chaos left unblocked, if the winning move has completed it."""
    assert end.move
    runs = rules.runs(end.position.cells, end.move.square)
    for four in faced.lines if faced else ():
        if any(set(four.line) <= set(run) for run in runs):
            return Pattern(Tactic.BLOCK_A_FOUR, (four,))
    return None


def _block_used(rules: Rules, end: Node, replies: Iterable[Node]) -> Pattern | None:
    """Find a forced block, among these moves of Chaos's, that is part of the winning run."""
    assert end.move
    for node, run in product(replies, rules.runs(end.position.cells, end.move.square)):
        if node.move and node.move.square in run and (four := _four_blocked(rules, node)):
            return Pattern(Tactic.POISONED_BLOCK, (four, Five(run, end.move.mark)))
    return None


def _four_blocked(rules: Rules, node: Node) -> Five | None:
    """Return the four that this node's move has blocked, or None if it has blocked none."""
    assert node.move
    blocked = threat_blocked(rules, node.previous.position, node.move)
    return blocked[1] if blocked else None
