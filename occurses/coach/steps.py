"""The steps in which `why` shows a line of play, each with one sentence.

A step is usually an exchange: a move of the winning side's, and the reply to it.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..engine import Analysis, Five, Plan
from ..rules import ORDER, SIDES, Move, OrderChaos, Position, Rules
from ..session.events import Said
from ..tree import Node
from .endings import after_a_pass, ending_at, nodes_along, threat_ending
from .inquiry import EngineAnswer
from .move_phrases import claim, distance, does, lines_spoilt, purpose
from .pairs import pairs_remark
from .reasons import DECISIVE, DEFENCES, Point, main_reason, reasons_for
from .remarks import Namer, Remark, numbered, remark
from .threats import threat_blocked

BY_ENDS = (
    "Order has a proven win: it builds four in the centre, and answers a mark on one edge with "
    "the other mark on the opposite edge."
)
TOO_LONG = "The rest is too long to show."


class Step(NamedTuple):
    board: Node
    remark: Remark


def steps_of(rules: Rules, found: EngineAnswer) -> list[Step]:
    """List the steps of `why` for the engine's move, after any attack that it stops."""
    start, analysis = found.question.node, found.analysis
    if analysis.result != SIDES[1 - start.position.side]:
        steps = threat_steps(rules, start, analysis.move, found.threat)
    else:  # The winning attack is about to be played out, and a second one would confuse.
        steps = [_threat_met(rules, start, analysis.move, found.threat)] if found.threat else []
    if analysis.pairs:
        return [*steps, Step(start, pairs_remark(rules, start, analysis.pairs, analysis.move))]
    return steps + steps_through(rules, start, analysis)


def threat_steps(rules: Rules, start: Node, defence: Move, threat: Analysis | None) -> list[Step]:
    """Name the attack that a defence stops, play it out, and show what the defence takes from it.

    `threat` is that attack, if a search has found one. Without any attack, there are no steps.
    """
    threat = threat or _five_prevented(rules, start.position, defence)
    if threat is None:
        return []
    return [
        _threat_named(rules, start, threat),
        *(_threat_played(rules, start, threat) if len(threat.line) > 1 else []),
        _threat_stopped(rules, start, defence, threat),
    ]


def _five_prevented(rules: Rules, position: Position, move: Move) -> Analysis | None:
    """Return Order's win in one, if this move of Chaos's stops it."""
    blocked = threat_blocked(rules, position, move) if isinstance(rules, OrderChaos) else None
    if blocked is None:
        return None
    winning_move, five = blocked
    return Analysis(SIDES[ORDER], (winning_move,), 1, 1, plan=(five,))


def _threat_named(rules: Rules, start: Node, threat: Analysis) -> Step:
    passed, ending = after_a_pass(start.position), threat_ending(rules, start.position, threat)

    def write(namer: Namer) -> str:
        if threat.at_most == 1:
            gain = purpose(namer, passed.position, threat.move)
        elif ending:
            gain = f"wins with {ending.tactic.noun}, {namer.where(ending.lines)}"
        else:
            how_soon = distance(threat.at_least, threat.at_most)
            gain = f"wins{how_soon}, using {namer.lines(threat.plan)}"
        attacker = namer.side(passed.position.side)
        return f"{attacker} threatens {namer.move(threat.move)}, which {gain}."

    return Step(start, remark(rules, write, {threat.move: "!"}))


def _threat_played(rules: Rules, start: Node, threat: Analysis) -> list[Step]:
    """List the steps that show how a threat would win, each with a move and its reply.

    The last reply is shown with the winning move instead, so that each sentence fits the screen.
    """
    line, plan = threat.line, threat.plan
    nodes, attack = nodes_along(rules, after_a_pass(start.position), line), line[:-2]
    steps = [
        _exchange_step(rules, nodes, attack[: index + 2], index, plan)._replace(board=start)
        for index in range(0, len(attack), 2)
    ]

    def write_end(namer: Namer) -> str:
        reply = _reply(namer, nodes[-3].position, line[-2], plan)
        return f"{reply}. {_exchange(namer, nodes[-2].position, line[-1:], plan)}"

    return [*steps, Step(start, remark(rules, write_end, numbered(line)))]


def _threat_stopped(rules: Rules, start: Node, defence: Move, threat: Analysis) -> Step:
    def write(namer: Namer) -> str:
        told = f"{namer.move_by(start.position.side, defence)} stops that"
        if threat.at_most == 1:
            return f"{told}: it blocks the four {namer.where(threat.plan)}."
        spoilt = lines_spoilt(defence, threat)
        return f"{told}: it spoils {namer.lines(spoilt)}." if spoilt else f"{told}."

    return Step(start, remark(rules, write, {defence: ""}))


def steps_through(rules: Rules, start: Node, analysis: Analysis) -> list[Step]:
    """List the steps of `why` for a line of play, up to the move that decides the game."""
    line, nodes = analysis.line, nodes_along(rules, start, analysis.line)
    is_lost = analysis.result == SIDES[1 - start.position.side]
    steps = [_losers_step(rules, start, analysis)] if is_lost else []
    winners_move = 1 if is_lost else 0
    if len(lines := _lines_played(rules, analysis)) > 1 and len(line) > winners_move:
        steps.append(_plan_step(rules, nodes, winners_move, lines))
    for index in range(winners_move, len(line), 2):
        reason = main_reason(rules, nodes[index].position, line[index])
        is_decisive = reason is not None and reason.point in DECISIVE
        end = index + (1 if is_decisive else 2)
        steps.append(_exchange_step(rules, nodes, line[:end], index, analysis.plan))
        if is_decisive:
            return steps
    if analysis.result and not nodes[-1].outcome:
        rest = TOO_LONG if is_lost else f"{claim(rules, Analysis(analysis.result))} {TOO_LONG}"
        board, (_, marks) = steps[-1]
        said = Said(BY_ENDS if analysis.by_ends else rest)
        steps.append(Step(board, Remark(said, marks._replace(strokes=()))))
    return steps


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


def _threat_met(rules: Rules, start: Node, move: Move, threat: Analysis) -> Step:
    """Show a defence, and the win that the opponent would have without it."""

    def write(namer: Namer) -> str:
        side, how_soon = start.position.side, distance(threat.at_least, threat.at_most)
        return (
            f"{namer.move_by(side, move)} meets a threat: {namer.move_by(1 - side, threat.move)} "
            f"would win{how_soon}, using {namer.lines(threat.plan)}."
        )

    return Step(start, remark(rules, write, {threat.move: "!", move: "1"}))


def _losers_step(rules: Rules, start: Node, analysis: Analysis) -> Step:
    """Show the best try of a side that is lost, and say that it is."""

    def write(namer: Namer) -> str:
        return f"{_exchange(namer, start.position, [analysis.move], ())} {claim(rules, analysis)}"

    return Step(start, remark(rules, write, {analysis.move: "1"}))


def _plan_step(rules: Rules, nodes: list[Node], index: int, lines: list[Five]) -> Step:
    """Show the winner's first move, which is made at `nodes[index]`, and all of its plan."""
    moves = [node.move for node in nodes[1:] if node.move]
    ending = ending_at(rules, nodes[-1])

    def write(namer: Namer) -> str:
        first = namer.move_by(nodes[index].position.side, moves[index])
        tactic = f", to win with {ending.tactic.noun}" if ending else ""
        return f"{first} starts a plan that uses {namer.lines(lines)}{tactic}."

    return Step(nodes[0], remark(rules, write, numbered(moves[: index + 1])))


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


def _exchange(namer: Namer, position: Position, moves: Sequence[Move], plan: Plan) -> str:
    """Write the sentence for one move, and for the reply if there is one."""
    rules, move = namer.rules, moves[0]
    has_reply = len(moves) > 1
    if reason := main_reason(rules, position, move):
        # With a reply, there is no room to say why the move matters, and the reply shows it.
        told = does(namer, reason) if has_reply else purpose(namer, position, move)
        text = f"{namer.move_by(position.side, move)} {told}"
    else:
        text = f"{namer.side(position.side)} plays {namer.move(move)}"
    if has_reply:
        text += f", and {_reply(namer, rules.play(position, move), moves[1], plan)}"
    return f"{text}."


def _reply(namer: Namer, position: Position, move: Move, plan: Plan) -> str:
    """Tell of a reply, and of any line of the winner's plan that it cannot avoid helping."""
    rules = namer.rules
    reasons = reasons_for(rules, position, move)
    blocks = any(each.point in DEFENCES and each.marks > 1 for each in reasons)
    text = (
        f"{namer.side(position.side)} {'blocks with' if blocks else 'replies'} {namer.move(move)}"
    )
    for reason in reasons:
        if reason.point is Point.HELPS and reason.lines[0] in plan:
            return f"{text}, which {does(namer, reason)}"
    return text
