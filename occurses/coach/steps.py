"""This module breaks a line of play into the steps that `why` shows, each with one sentence.

A step is usually an exchange: a move of the winning side's, and the reply to it.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..engine import Analysis, Five, Plan
from ..rules import SIDES, Move, Position, Rules
from ..rules.notation import format_move
from ..session.events import Said
from ..tree import Node
from .inquiry import Answer
from .pairs import pairs_remark
from .reasons import DECISIVE, DEFENCES, Point, main_reason, reasons_for
from .voice import Remark, Voice, remark
from .words import claim, distance, does, purpose

BY_ENDS = (
    "Order's sure way is four in the centre: when Chaos marks one end of such a line, Order puts "
    "the other mark on its far end."
)


class Step(NamedTuple):
    """A Step is a remark, with the position on which it is drawn."""

    board: Node
    remark: Remark


def steps_of(rules: Rules, found: Answer) -> list[Step]:
    """List the steps of `why` for the engine's move: the threat that it meets, then the play."""
    start, analysis = found.question.node, found.analysis
    if analysis.pairs:
        return [Step(start, pairs_remark(rules, start, analysis.pairs, analysis.move))]
    steps = [_threat_step(rules, start, found.threat)] if found.threat else []
    return steps + steps_through(rules, start, analysis)


def steps_through(rules: Rules, start: Node, analysis: Analysis) -> list[Step]:
    """List the steps of `why` for a line of play, up to the move that decides the game."""
    line, nodes = analysis.line, _nodes_along(rules, start, analysis.line)
    # If the loser is to move, its move is a step by itself.
    first_exchange = 1 if analysis.result == SIDES[1 - start.position.side] else 0
    steps = [_exchange_step(rules, nodes, line[:1], 0, ())] if first_exchange else []
    if len(lines := _lines_played(rules, analysis)) > 1:
        steps.append(_plan_step(rules, start, nodes[first_exchange].position.side, lines))
    for index in range(first_exchange, len(line), 2):
        reason = main_reason(rules, nodes[index].position, line[index])
        is_decisive = reason is not None and reason.point in DECISIVE
        end = index + (1 if is_decisive else 2)
        steps.append(_exchange_step(rules, nodes, line[:end], index, analysis.plan))
        if is_decisive:
            return steps
    if analysis.result and not nodes[-1].outcome:
        too_long = f"{claim(rules, Analysis(analysis.result))} The rest is too long to show."
        rest = BY_ENDS if analysis.by_ends else too_long
        board, (_, marks) = steps[-1]
        steps.append(Step(board, Remark(Said(rest), marks._replace(strokes=()))))
    return steps


def _nodes_along(rules: Rules, start: Node, line: Sequence[Move]) -> list[Node]:
    """List the positions of a line of play from its start. They do not join the game's tree."""
    nodes = [start]
    for move in line:
        position = rules.play(nodes[-1].position, move)
        outcome = rules.outcome(position, move)
        nodes.append(Node(position, outcome, nodes[-1], move, format_move(rules, move)))
    return nodes


def _lines_played(rules: Rules, analysis: Analysis) -> list[Five]:
    """Choose which of a plan's winning lines to draw: those that get a mark in the best play.

    Of several on one row, column or diagonal, only one is kept.
    """
    played = {
        rules.grid.track_of(five.line): five
        for move in analysis.line
        for five in analysis.plan
        if move.mark == five.mark and move.square in five.line
    }
    return list(played.values())


def _threat_step(rules: Rules, start: Node, threat: Analysis) -> Step:
    """Show the win that the opponent would have if the side to move did nothing."""

    def write(voice: Voice) -> str:
        attacker, lines = voice.side(1 - start.position.side), voice.lines(threat.plan)
        how_soon = distance(threat.at_least, threat.at_most)
        return f"{attacker} threatens {voice.move(threat.move)}, and a win{how_soon} using {lines}."

    return Step(start, remark(rules, write, {threat.move: ""}))


def _plan_step(rules: Rules, start: Node, winner: int, lines: list[Five]) -> Step:
    """Show all the lines of the winner's plan at once, before the play begins."""

    def write(voice: Voice) -> str:
        return f"{voice.side(winner)}'s plan uses {voice.lines(lines)} together."

    return Step(start, remark(rules, write))


def _exchange_step(
    rules: Rules, nodes: list[Node], moves: Sequence[Move], index: int, plan: Plan
) -> Step:
    """Make the step of `why` for the moves from `index` on: one move, and perhaps a reply.

    All the moves so far are drawn as numbered ghost marks. Pieces that move would pile up that way,
    so in Morris the earlier moves are played on the board.
    """
    first_ghost = index if rules.moves_pieces else 0
    ghosts = {move: str(at + 1) for at, move in enumerate(moves) if at >= first_ghost}
    write = partial(_exchange, position=nodes[index].position, moves=moves[index:], plan=plan)
    return Step(nodes[first_ghost], remark(rules, write, ghosts))


def _exchange(voice: Voice, position: Position, moves: Sequence[Move], plan: Plan) -> str:
    """Write the sentence for one move, and for the reply if there is one."""
    rules, move = voice.rules, moves[0]
    has_reply = len(moves) > 1
    if reason := main_reason(rules, position, move):
        # With a reply, there is no room to say why the move matters, and the reply shows it.
        told = does(voice, reason) if has_reply else purpose(voice, position, move)
        text = f"{voice.move_by(position.side, move)} {told}"
    else:
        text = f"{voice.side(position.side)} plays {voice.move(move)}"
    if has_reply:
        text += f", and {_reply(voice, rules.play(position, move), moves[1], plan)}"
    return f"{text}."


def _reply(voice: Voice, position: Position, move: Move, plan: Plan) -> str:
    """Tell of a reply, and of any line of the winner's plan that it cannot avoid helping."""
    rules = voice.rules
    reasons = reasons_for(rules, position, move)
    blocks = any(each.point in DEFENCES and each.marks > 1 for each in reasons)
    text = (
        f"{voice.side(position.side)} {'blocks with' if blocks else 'replies'} {voice.move(move)}"
    )
    for reason in reasons:
        if reason.point is Point.HELPS and reason.lines[0] in plan:
            return f"{text}, which helps {voice.lines(reason.lines)}"
    return text
