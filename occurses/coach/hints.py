"""The hint: the best move, with its strongest reason and what is proven."""

from functools import partial

from ..engine import AnalysisScope
from ..rules import SIDES, Refusal, Rules
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Pointed, for_listeners
from ..session.mode import Overlay
from ..session.scene import Scene
from ..session.worker import Job
from .inquiry import EngineAnswer, EngineQuestion, job_for
from .move_phrases import WHY, claim, outlook, purpose, threat_stopped
from .remarks import Namer, Remark, remark
from .why import explain

NEAR = 4  # A hint tells a side that it is lost only if the winner needs at most so many moves.


class Advice(Overlay):
    """An overlay that helps to choose a move. It is refused on somebody else's turn."""

    def __init__(self, session: Session) -> None:
        if session.mode.is_waiting:
            raise Refusal("it is not your turn")
        self._session, self._game = session, session.mode.game


class Hint(Advice):
    """The engine's best move, shown on the board."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.found: EngineAnswer | None = None

    def show(self, known: EngineAnswer | None = None) -> Events:
        """Put this hint on the board. `known` is the engine's answer, if the mode has it."""
        return self._session.show_overlay(self) + (self._take(known) if known else [])

    def job(self) -> Job[EngineAnswer] | None:
        if self.found:
            return None
        context, rules = self._session.context, self._game.rules
        question = EngineQuestion(self._game.node, AnalysisScope.LINE, context.seconds)
        return job_for(context, rules, question, "Looking for the best move", self._take)

    def _take(self, found: EngineAnswer) -> Events:
        """Show the engine's answer, and move the cursor to its move."""
        self.found, move = found, found.analysis.move
        square = move.square if move.origin is None else move.origin
        return [Pointed(square), for_listeners(self._remark(found).said.aloud())]

    def _remark(self, found: EngineAnswer) -> Remark:
        return hint_remark(self._game.rules, found)

    def decorate(self, scene: Scene) -> Scene:
        if self.found is None:
            return scene
        said, marks = self._remark(self.found)
        return scene._replace(marks=marks, caption=said)

    def _why_no_more(self) -> str:
        assert self.found
        return "" if _has_more_to_show(self._game.rules, self.found) else "there is no more to show"

    @Command(
        "why",
        "walk through the hint's plan, or show its pairs",
        keys="w",
        label="why",
        when=lambda hint: hint.found is not None,
        refusal_reason=_why_no_more,
    )
    def _why(self) -> Events:
        assert self.found
        return self._session.give_away(partial(explain, self._session, self.found))

    @Command("hide", "take the hint off the board")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []


class ExplainedHint(Hint):
    """The answer to `why` when no hint is on show. It goes straight on to any plan."""

    def _take(self, found: EngineAnswer) -> Events:
        if not _has_more_to_show(self._game.rules, found):
            return super()._take(found)
        self._session.close_overlay()
        return explain(self._session, found)


def hint_remark(rules: Rules, found: EngineAnswer) -> Remark:
    """Say and draw the best move. A side that is lost, or may be, is told to try it."""
    position, analysis = found.question.node.position, found.analysis
    move, label = analysis.move, "" if analysis.result or analysis.at_least else "?"
    verb = "Try" if analysis.result in (None, SIDES[1 - position.side]) else "Play"

    def write(namer: Namer) -> str:
        advice = f"{verb} {namer.move(move)}"
        threat = found.threat if found.is_win else None
        reason = threat_stopped(namer, position, move, threat) or purpose(namer, position, move)
        if reason:
            advice += f": it {reason}"
        if (reason and _wins_at_once(rules, found)) or _is_distant_loss(found):
            return f"{advice}."
        return f"{advice}. {claim(rules, analysis) if analysis.result else outlook(namer, found)}"

    return remark(rules, write, {move: label}, tip=WHY if _has_more_to_show(rules, found) else "")


def _wins_at_once(rules: Rules, found: EngineAnswer) -> bool:
    position, move = found.question.node.position, found.analysis.move
    return found.is_win and rules.outcome(rules.play(position, move), move) is not None


def _is_distant_loss(found: EngineAnswer) -> bool:
    """Tell whether the side to move is proven lost, with no win known within NEAR moves."""
    analysis = found.analysis
    is_lost = analysis.result == SIDES[1 - found.question.node.position.side]
    return is_lost and (analysis.at_most is None or analysis.at_most > NEAR)


def _has_more_to_show(rules: Rules, found: EngineAnswer) -> bool:
    analysis = found.analysis
    has_reasons = analysis.pairs or analysis.by_ends or found.threat or len(analysis.line) > 1
    return bool(has_reasons or _is_distant_loss(found)) and not _wins_at_once(rules, found)
