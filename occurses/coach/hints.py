"""This module has the hint: the best move, with its strongest reason and what is proven."""

from ..engine import Aim
from ..rules import SIDES, Refusal, Rules
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Pointed, for_listeners
from ..session.mode import Overlay
from ..session.scene import Scene
from ..session.worker import Job
from .inquiry import Answer, Question, job_for
from .voice import Remark, Voice, remark
from .why import explain
from .words import WHY, claim, purpose


class Advice(Overlay):
    """Advice is an overlay that helps to choose a move. It is refused on somebody else's turn."""

    def __init__(self, session: Session) -> None:
        if session.mode.is_waiting:
            raise Refusal("it is not your turn")
        self._session, self._game = session, session.mode.game


class Hint(Advice):
    """A Hint asks the engine for the best move, and shows it."""

    commands = Commands["Hint"]()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: Answer | None = None

    def show(self, known: Answer | None = None) -> Events:
        """Put this hint on the board. `known` is the engine's answer, if the mode has it."""
        return self._session.show_overlay(self) + (self._take(known) if known else [])

    def job(self) -> Job[Answer] | None:
        if self._found:
            return None
        context, rules = self._session.context, self._game.rules
        question = Question(self._game.node, Aim.LINE, context.seconds)
        return job_for(context, rules, question, "Looking for the best move", self._take)

    def _take(self, found: Answer) -> Events:
        """Show the engine's answer, and move the cursor to its move."""
        self._found, move = found, found.analysis.move
        square = move.square if move.origin is None else move.origin
        return [Pointed(square), for_listeners(self._remark(found).said.aloud())]

    def _remark(self, found: Answer) -> Remark:
        return hint_remark(self._game.rules, found)

    def decorate(self, scene: Scene) -> Scene:
        if self._found is None:
            return scene
        said, marks = self._remark(self._found)
        return scene._replace(marks=marks, caption=said)

    @commands.add(
        "why",
        "walk through the hint's plan, or show its pairs",
        keys="w",
        label="why",
        when=lambda hint: hint._found is not None,
    )
    def _why(self) -> Events:
        assert self._found
        return explain(self._session, self._found)

    @commands.add("hide", "take the hint off the board")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []


class ExplainedHint(Hint):
    """An ExplainedHint goes straight on to its plan. It answers `why` when no hint is on show."""

    def _take(self, found: Answer) -> Events:
        self._session.close_overlay()
        return explain(self._session, found)


def hint_remark(rules: Rules, found: Answer) -> Remark:
    """Say and draw the best move. A side that is lost, or may be, is told to try it."""
    position, analysis = found.question.node.position, found.analysis
    move, label = analysis.move, "" if analysis.result else "?"
    verb = "Try" if analysis.result in (None, SIDES[1 - position.side]) else "Play"
    wins_at_once = found.is_win and rules.outcome(rules.play(position, move), move)

    def write(voice: Voice) -> str:
        advice = f"{verb} {voice.move(move)}"
        if reason := purpose(voice, position, move):
            advice += f": it {reason}"
        return f"{advice}." if wins_at_once and reason else f"{advice}. {claim(rules, analysis)}"

    return remark(rules, write, {move: label}, tip="" if wins_at_once else WHY)
