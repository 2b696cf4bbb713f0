"""This module has what a player is told after a try at a puzzle, lesson or mistake."""

from ..coach.mistakes import Goal
from ..coach.reasons import harm_done, main_reason
from ..coach.voice import Remark, Voice, remark
from ..coach.words import WHY, distance, does, winner
from ..engine import Analysis
from ..rules import DRAW, SIDES, Move, Rules
from ..session.events import Said
from ..tree import Node

TRY_AGAIN = "{undo} tries again."
UNPROVEN = Remark(Said("That is too deep to prove either way.", tip=TRY_AGAIN))


def right(rules: Rules, tried: Node, reply: Move | None, moral: str = "", tip: str = "") -> Remark:
    """Write the message that tells a player that their move in a puzzle was right.

    `tried` is the position after that move. The message says what the move does, unless a lesson
    gives its `moral` to be said instead.
    """
    assert tried.move
    reason = None if moral else main_reason(rules, tried.previous.position, tried.move)

    def write(voice: Voice) -> str:
        sentences = [f"Right: it {does(voice, reason)}." if reason else "Right.", moral]
        if reply:
            sentences.append(f"{voice.side(tried.position.side)} replies {voice.move(reply)}.")
        return " ".join(filter(None, sentences))

    return remark(rules, write, tip=tip)


def wrong(rules: Rules, tried: Node, goal: Goal, refutation: Analysis | None) -> Remark:
    """Write the message that tells a player why their move in a puzzle was wrong.

    `tried` is the position after that move. `refutation` is the opponent's best play from there, or
    None if the move has ended the game.
    """
    assert tried.move
    harm = harm_done(rules, tried.previous.position, tried.move)

    def write(voice: Voice) -> str:
        if refutation is None:
            return f"Not that one: it {does(voice, harm) if harm else 'ends the game'}."
        punishment = _punishment(voice, tried.position.side, goal, refutation)
        # A line that the try has helped is to blame only if the reply goes on with it.
        if harm and refutation.move.square in rules.grid.track_of(harm.lines[0].line):
            return f"Not that one: it {does(voice, harm)}. {punishment}"
        return f"Not that one: {punishment}"

    return remark(rules, write, tip=f"{TRY_AGAIN} {WHY}" if refutation else TRY_AGAIN)


def _punishment(voice: Voice, opponent: int, goal: Goal, refutation: Analysis) -> str:
    replies = f"{voice.side(opponent)} replies {voice.move(refutation.move)}"
    if refutation.result == SIDES[opponent]:
        how_soon = (
            "" if refutation.at_most == 1 else distance(refutation.at_least, refutation.at_most)
        )
        return f"{replies} and wins{how_soon}."
    if refutation.result == DRAW:
        return f"{replies} and holds the draw."
    return f"{replies}, and {winner(voice.rules, goal.result)} can no longer win in time."
