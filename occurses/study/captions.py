"""A study's captions for mistakes and turning points, and the steps of `why` for them."""

from ..coach.inquiry import EngineAnswer
from ..coach.mistakes import Mistake
from ..coach.move_phrases import WHY, outlook, purpose
from ..coach.reasons import forcing_reason
from ..coach.remarks import Ghosts, Namer, Remark, numbered, remark
from ..coach.steps import Step, steps_of, steps_through
from ..engine import Analysis
from ..rules import DRAW, Rules
from ..session.phrases import counted, sentence
from ..tree import Node
from .mistake_phrases import mistake_made, reply_to_show
from .review import Review
from .turning import Defence


def on_mistake(rules: Rules, review: Review, mistake: Mistake, is_ahead: bool = False) -> Remark:
    """Say what a mistake cost, and draw the better move.

    With `is_ahead`, the board on show is the one before the mistake.
    """

    def write(namer: Namer) -> str:
        return sentence(("next, " if is_ahead else "") + mistake_made(namer, review, mistake))

    ghosts: Ghosts = {}
    if reply := reply_to_show(rules, mistake):
        moves = [mistake.move, reply.analysis.move] if is_ahead else [reply.analysis.move]
        ghosts = numbered(moves)
    return remark(rules, write, {**ghosts, mistake.better.analysis.move: ""}, WHY)


def mistake_steps(rules: Rules, mistake: Mistake) -> list[Step]:
    """Show the better move, and then the best reply to the played one. A win is shown in full."""
    better, allowed, side = mistake.better, mistake.allowed, mistake.side

    def write_better(namer: Namer) -> str:
        played, move = namer.move(mistake.move), namer.move(better.analysis.move)
        return f"{namer.side(side)} should play {move}, not {played}. {outlook(namer, better)}"

    def write_reply(namer: Namer) -> str:
        assert allowed
        reply = f"{namer.side(1 - side)} replies {namer.move(allowed.analysis.move)}"
        return f"After the game's {namer.move(mistake.move)}, {reply}. {outlook(namer, allowed)}"

    steps = []
    for found, write in ((better, write_better), (allowed, write_reply)):
        if found:
            steps.append(Step(found.question.node, remark(rules, write, {found.analysis.move: ""})))
            steps += steps_of(rules, found) if found.is_win else []
    return steps


def on_last_chance(rules: Rules, chance: EngineAnswer) -> Remark:
    """Write `turning`'s caption for a loser whose losing move has not been found.

    `chance` has the winning or drawing move in the last position where one is proven.
    """
    loser, analysis = chance.question.node.position.side, chance.analysis
    result = "draw" if analysis.result == DRAW else "win"

    def write(namer: Namer) -> str:
        move = namer.move(analysis.move)
        return f"This is {namer.side(loser)}'s last proven chance to {result}, with {move}."

    return remark(rules, write, {analysis.move: ""}, WHY)


def on_attack(rules: Rules, node: Node, attack: list[Node], defence: Defence | None) -> Remark:
    """Say where the winner's attack began, and add a tougher defence once that is found.

    `node` is the loser's move, and `attack` has the moves after it if they were all forcing.
    """

    def write(namer: Namer) -> str:
        told = _attack_began(namer, node, attack)
        return f"{told} {_defence(namer, defence, node)}" if defence else told

    ghosts = {}
    if defence and defence.is_another_move and defence.instead_of is node:
        ghosts[defence.move] = "" if defence.proof else "?"
    return remark(rules, write, ghosts, WHY)


def attack_steps(
    rules: Rules, node: Node, attack: list[Node], defence: Defence | None
) -> list[Step]:
    """Show the tougher defence, and then the attack as it was played."""
    steps = [_defence_step(rules, defence)] if defence and defence.is_another_move else []
    moves = tuple(each.move for each in attack if each.move)
    return steps + steps_through(rules, node, Analysis(None, moves))


def _defence_step(rules: Rules, defence: Defence) -> Step:
    before = defence.instead_of.previous

    def write(namer: Namer) -> str:
        move = namer.move_by(before.position.side, defence.move)
        reason = purpose(namer, before.position, defence.move) or "is worth a try"
        return f"In place of move {defence.instead_of.ply}, {move} {reason}."

    return Step(before, remark(rules, write, {defence.move: "" if defence.proof else "?"}))


def _attack_began(namer: Namer, node: Node, attack: list[Node]) -> str:
    if not attack:
        return f"Move {node.ply} is not proven to be a mistake."
    assert attack[0].move
    reason = forcing_reason(namer.rules, node.position, attack[0].move)
    assert reason
    winner, where = namer.side(node.position.side), namer.where(reason.lines[:1])
    return f"{winner}'s attack began after move {node.ply}, {where}."


def _defence(namer: Namer, defence: Defence, node: Node) -> str:
    """Offer the loser another defence, in place of the move to `node` or of an earlier one."""
    move, (played, _, proof) = namer.move(defence.move), defence
    if not defence.is_another_move:
        return "No tougher defence was found."
    if proof is None:
        return f"{move} looks tougher here, but that is only an estimate."
    _, leaves, instead_of = proof
    fewer = ("" if leaves.is_exact else "at most ") + counted(leaves.at_most, "way")
    more = str(instead_of.at_least) + ("" if instead_of.is_exact else " or more")
    when = "Here" if played is node else f"At move {played.ply},"
    winner = namer.side(played.position.side)
    return f"{when} {move} was tougher: it leaves {winner} {fewer} to win, not {more}."
