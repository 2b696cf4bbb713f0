"""This module writes study's captions for mistakes and turning points, and the steps of `why`."""

from ..coach.inquiry import Answer
from ..coach.mistakes import Mistake
from ..coach.reasons import forcing_reason
from ..coach.steps import Step, steps_of, steps_through
from ..coach.voice import Remark, Voice, remark
from ..coach.words import WHY, claim
from ..engine import Analysis
from ..rules import DRAW, Rules
from ..session.phrases import counted, sentence
from ..tree import Node
from .review import Review
from .turning import Defence
from .words import mistake_made, move_named


def on_mistake(rules: Rules, review: Review, mistake: Mistake, lead: str = "") -> Remark:
    """Say what a mistake cost, and draw the better move."""

    def write(voice: Voice) -> str:
        return sentence(lead + mistake_made(voice, review, mistake))

    return remark(rules, write, {mistake.better.analysis.move: ""}, WHY)


def mistake_steps(rules: Rules, mistake: Mistake) -> list[Step]:
    """Show the best reply to a mistake, and then the better move. A win is shown in full."""
    allowed, better, steps = mistake.allowed, mistake.better, []
    if allowed and allowed.is_win:
        steps += steps_of(rules, allowed)
    elif allowed:
        steps.append(_outlook_step(rules, allowed, "replies"))
    steps.append(_outlook_step(rules, better, "should instead play"))
    return steps + steps_of(rules, better) if better.is_win else steps


def _outlook_step(rules: Rules, found: Answer, verb: str) -> Step:
    """Make one step of `why` for a mistake: the engine's move, and the result that it leads to.

    `verb` joins the side to that move, as in "Chaos replies 1 1 X".
    """
    node, analysis = found.question.node, found.analysis

    def write(voice: Voice) -> str:
        side, outlook = node.position.side, claim(rules, analysis)
        if analysis.at_least and not found.is_win:
            bound = "" if analysis.is_exact else "at least "
            moves = counted(analysis.at_least, "move")
            outlook = f"Then {voice.side(1 - side)} needs {bound}{moves} to win."
        return f"{voice.side(side)} {verb} {voice.move(analysis.move)}. {outlook}"

    return Step(node, remark(rules, write, {analysis.move: ""}))


def on_last_chance(rules: Rules, review: Review, node: Node) -> Remark:
    """Write `turning`'s caption for a loser whose losing move has not been found.

    It names the winning or drawing move in the last position where one is proven. `node` is the
    move that was played there.
    """
    known, loser = review.known(node.previous), node.previous.position.side
    result = "draw" if known.result == DRAW else "win"

    def write(voice: Voice) -> str:
        return f"Here {voice.side(loser)} last had a proven {result}, by {voice.move(known.move)}."

    return remark(rules, write, {known.move: ""}, WHY)


def on_attack(rules: Rules, node: Node, attack: list[Node], defence: Defence | None) -> Remark:
    """Say where the winner's attack began, and add the toughest defence once that is found.

    `node` is the loser's move, and `attack` has the moves after it if they were all forcing.
    """

    def write(voice: Voice) -> str:
        told = _attack_began(voice, node, attack)
        return f"{told} {_defence(voice, defence)}" if defence else told

    ghosts = {}
    if defence and defence.instead_of is node:
        ghosts[defence.move] = "" if defence.proof else "?"
    return remark(rules, write, ghosts, WHY)


def attack_steps(
    rules: Rules, node: Node, attack: list[Node], defence: Defence | None
) -> list[Step]:
    """Show a defence that is proven tougher, and then the attack as it was played."""
    steps = []
    if defence and defence.proof:
        told = remark(rules, lambda voice: _defence(voice, defence), {defence.move: ""})
        steps.append(Step(defence.instead_of.previous, told))
    moves = tuple(each.move for each in attack if each.move)
    return steps + steps_through(rules, node, Analysis(None, moves))


def _attack_began(voice: Voice, node: Node, attack: list[Node]) -> str:
    if not attack:
        return f"Next, {move_named(voice, node)}"
    first = attack[0]
    assert first.move
    reason = forcing_reason(voice.rules, node.position, first.move)
    assert reason
    winner, where = voice.side(node.position.side), voice.where(reason.lines[:1])
    return f"{winner}'s attack began at move {first.ply}, {where}."


def _defence(voice: Voice, defence: Defence) -> str:
    """Write the sentence that offers the loser another defence, with its proven counts if any."""
    move, (played, _, proof) = voice.move(defence.move), defence
    if proof is None:
        was_played = ", as played" if defence.move == played.move else ""
        return f"By an estimate, the toughest defence here was {move}{was_played}."
    _, leaves, instead_of = proof
    fewer = ("" if leaves.is_exact else "at most ") + counted(leaves.at_most, "winning move")
    more = str(instead_of.at_least) + ("" if instead_of.is_exact else " or more")
    winner = voice.side(played.position.side)
    return f"At move {played.ply}, {move} would have left {winner} {fewer}, not {more}."
