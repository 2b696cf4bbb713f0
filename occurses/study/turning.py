"""The moment of a lost game from which the loser can learn.

Most games are lost with no proven mistake, since Chaos is lost from the start. The moment is then
the loser's last move before the winner's attack, and a tougher defence is sought there.
"""

import threading
from typing import NamedTuple

from ..coach.reasons import forcing_reason
from ..engine import AnalysisScope, Clock, Engine, TougherDefence
from ..rules import DRAW, SIDES, Move, worth
from ..tree import Cursor, Node
from .review import Review

MOVES_TO_COMPARE = 3  # A tougher defence is sought in place of so many of the loser's moves.
PATIENCE = 5  # the time for that search, in units of `--time`


class Defence(NamedTuple):
    """A move that the loser might have tried."""

    instead_of: Node  # the position after the move that was played
    move: Move
    proof: TougherDefence | None  # Without this, the move is only estimated to be the toughest.

    @property
    def is_another_move(self) -> bool:
        return self.move != self.instead_of.move


def loser_of(game: Cursor) -> int | None:
    """Return the side that lost, or None if the game is drawn or unfinished."""
    if game.outcome is None or game.outcome.result == DRAW:
        return None
    return 1 - SIDES.index(game.outcome.result)


def moves_of(game: Cursor, side: int) -> list[Node]:
    """List the nodes of the game's own line that this side's moves led to."""
    return [node for node in game.line[1:] if node.position.side != side]


def attack_in(game: Cursor) -> list[Node]:
    """List the moves of the winner's attack, with the replies, up to the end of the game.

    The attack is the winner's last unbroken run of forcing moves. There may be none.
    """
    loser, first = loser_of(game), None
    if loser is None:
        return []
    for node in reversed(moves_of(game, 1 - loser)):
        assert node.move
        if not forcing_reason(game.rules, node.previous.position, node.move):
            break
        first = node
    return game.line[first.ply :] if first else []


def had_a_chance(review: Review, node: Node) -> bool:
    """Tell whether a search has found a win or a draw for the side that made this move."""
    result = review.known(node.previous).result
    return result is not None and worth(result, node.previous.position.side) >= 0


def turning_points(review: Review, game: Cursor) -> set[Node]:
    """Return the moves of a game at which `turning` stops: the mistakes, and the loser's moment."""
    moment = losers_moment(review, game)
    return {node for node in game.line if node is moment or review.mistake(node)}


def main_turning_point(review: Review, game: Cursor) -> Node | None:
    """Choose the move that a game's story leads to: the loser's worst, or else the latest."""
    loser = loser_of(game)
    if loser is None:
        return max(turning_points(review, game), key=lambda node: node.ply, default=None)
    if mistakes := review.mistakes_in(moves_of(game, loser)):
        return max(mistakes, key=lambda mistake: (mistake.is_blunder, mistake.node.ply)).node
    return losers_moment(review, game)


def losers_moment(review: Review, game: Cursor) -> Node | None:
    """Choose where `turning` stops for a loser who is not proven to have given a result away.

    That is the last move that it made with a proven win or draw in hand, or else its last move
    before the winner's attack.
    """
    loser = loser_of(game)
    moves = [] if loser is None else moves_of(game, loser)
    if not moves or any(mistake.is_blunder for mistake in review.mistakes_in(moves)):
        return None
    if chances := [node for node in moves if had_a_chance(review, node)]:
        return chances[-1]
    if attack := attack_in(game):
        return attack[0].previous if attack[0].ply > 1 else moves[0]
    # Without an attack, a game that was played out has no choices left near its end.
    return moves[0] if game.node.outcome else moves[-1]


def seek_defence(engine: Engine, node: Node, seconds: float, stop: threading.Event) -> Defence:
    """Look for a proven tougher defence than this move, or than the same side's moves before it.

    Failing that, return the move that expert would try here. This may run on the worker's thread.
    """
    clock = Clock(PATIENCE * seconds, stop.is_set)
    for played in node.line[:0:-2][:MOVES_TO_COMPARE]:
        assert played.move
        before = played.previous
        with clock.share(0.5):
            if tougher := engine.tougher_defence(
                before.position, played.move, clock, before.repeats
            ):
                return Defence(played, tougher.move, tougher)
    before, clock = node.previous, Clock(min(seconds, clock.seconds_left), stop.is_set)
    return Defence(
        node, engine.analyse(before.position, clock, AnalysisScope.MOVE, before.repeats).move, None
    )
