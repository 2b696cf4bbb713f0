"""What a player is told after a try at a puzzle, lesson or mistake."""

from ..coach.endings import Pattern
from ..coach.mistakes import Goal
from ..coach.move_phrases import WHY, distance, does, threat_stopped
from ..coach.reasons import harm_done, main_reason
from ..coach.remarks import Namer, Remark, remark
from ..engine import Analysis
from ..rules import DRAW, SIDES, Move, Rules
from ..session.events import Said
from ..session.phrases import counted
from ..tree import Node

TRY_AGAIN = "{undo} tries again."
UNPROVEN = Remark(Said("That is too deep to prove either way.", tip=TRY_AGAIN))


def goal_in_words(goal: Goal, side: int) -> str:
    """Put a side's goal into words, as in "win in 3 moves"."""
    if goal.moves is None:
        return "keep the draw" if goal.result == DRAW else "keep the win"
    moves = counted(goal.moves, "move")
    return f"win in {moves}" if goal.result == SIDES[side] else f"make the win take {moves} or more"


def right(
    rules: Rules,
    tried: Node,
    reply: Move | None,
    threat: Analysis | None,
    ending: Pattern | None,
    tip: str,
) -> Remark:
    """Tell a player that their move was right, and what it does.

    `tried` is the position after that move. It may have broken a `threat`, or won with an `ending`.
    """
    position, move = tried.previous.position, tried.move
    assert move
    reason = main_reason(rules, position, move)

    def write(namer: Namer) -> str:
        if ending:
            return f"Right. You won with {ending.tactic.noun}, {namer.where(ending.lines)}."
        told = threat_stopped(namer, position, move, threat) or (reason and does(namer, reason))
        return _with_reply(namer, f"Right: it {told}." if told else "Right.", tried, reply)

    return remark(rules, write, tip=tip)


def in_own_words(rules: Rules, text: str, tried: Node, reply: Move | None, tip: str) -> Remark:
    """Remark on a move in a lesson's own words, with the reply if there is one.

    Any line of the opponent's that the move has helped is drawn.
    """
    assert tried.move
    harm = harm_done(rules, tried.previous.position, tried.move)

    def write(namer: Namer) -> str:
        namer.draw(harm.lines if harm else ())
        return _with_reply(namer, text, tried, reply)

    return remark(rules, write, tip=tip)


def _with_reply(namer: Namer, text: str, tried: Node, reply: Move | None) -> str:
    if reply is None:
        return text
    return f"{text} {namer.side(tried.position.side)} replies {namer.move(reply)}."


def wrong(rules: Rules, tried: Node, goal: Goal, refutation: Analysis | None) -> Remark:
    """Write the message that tells a player why their move in a puzzle was wrong.

    `tried` is the position after that move. `refutation` is the opponent's best play from there, or
    None if the move has ended the game.
    """
    assert tried.move
    harm = harm_done(rules, tried.previous.position, tried.move)

    def write(namer: Namer) -> str:
        if refutation is None:
            return f"Not that one: it {does(namer, harm) if harm else 'ends the game'}."
        punishment = _punishment(namer, tried.position.side, goal, refutation)
        # A line that the try has helped is to blame only if the reply goes on with it.
        if harm and refutation.move.square in rules.grid.track_of(harm.lines[0].line):
            return f"Not that one: it {does(namer, harm)}. {punishment}"
        return f"Not that one: {punishment}"

    return remark(rules, write, tip=f"{TRY_AGAIN} {WHY}" if refutation else TRY_AGAIN)


def _punishment(namer: Namer, opponent: int, goal: Goal, refutation: Analysis) -> str:
    replies = f"{namer.side(opponent)} replies {namer.move(refutation.move)}"
    if refutation.result == SIDES[opponent]:
        how_soon = (
            "" if refutation.at_most == 1 else distance(refutation.at_least, refutation.at_most)
        )
        return f"{replies} and wins{how_soon}."
    if refutation.result == DRAW:
        return f"{replies} and holds the draw."
    if goal.moves is None:
        return f"{replies}, and the win is gone."
    return f"{replies}, and your win would take more than {counted(goal.moves, 'move')}."
