"""The computer's help with the position on show: its best move, or the value of every move."""

from ..engine import Aim
from ..rules import Move, Refusal
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Pointed, for_listeners
from ..session.mode import Overlay
from ..session.scene import Ghost, Marks, Scene, Value
from ..session.worker import Job
from . import words
from .inquiry import Answer, Question, Ratings, job_for


def marks_of(found: Answer) -> Marks:
    """The move, and the lines and squares that its reasons speak of."""
    return Marks(
        ghosts=[Ghost(found.analysis.move, is_proven=found.analysis.result is not None)],
        strokes=[line for reason in found.reasons for line in reason.lines],
        gaps=[square for reason in found.reasons for square in reason.gaps],
        pairs=[pair for reason in found.reasons for pair in reason.pairs],
    )


class _Help(Overlay):
    def __init__(self, session: Session) -> None:
        if session.mode.is_waiting:
            raise Refusal("it is not your turn")
        self._session, self._game = session, session.mode.game

    def _hide(self) -> Events:
        self._session.overlay = None
        return []


class Hint(_Help):
    commands = Commands()
    commands.add("hide", "take the hint off the board")(_Help._hide)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: Answer | None = None

    def job(self) -> Job | None:
        if self._found:
            return None
        context = self._session.context
        question = Question(self._game.node, Aim.LINE, context.seconds)
        return job_for(context, self._game.rules, question, "Looking for the best move", self.take)

    def take(self, found: Answer) -> Events:
        self._found, move = found, found.analysis.move
        square = move.square if move.origin is None else move.origin
        return [Pointed(square), *words.hint(self._game.rules, found)]

    def decorate(self, scene: Scene) -> Scene:
        return scene._replace(marks=marks_of(self._found)) if self._found else scene


class AllMoves(_Help):
    commands = Commands()
    commands.add("hide", "take the values off the board", keys="a escape")(_Help._hide)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ratings = Ratings(self._game, session.context.seconds)

    def job(self) -> Job | None:
        if (question := self._ratings.question()) is None:
            return None
        context, rules = self._session.context, self._game.rules
        return job_for(context, rules, question, "Proving every move", self._take)

    def _take(self, found: Answer) -> Events:
        self._ratings.add(found)
        return self.read_out()

    def read_out(self) -> Events:
        """Once there is no more to learn."""
        if self._ratings.question():
            return []
        game = self._game
        return list(
            map(for_listeners, words.ratings(game.rules, self._ratings, game.position.side))
        )

    def decorate(self, scene: Scene) -> Scene:
        values = {move: self._value(move) for move in self._ratings.nodes}
        legend = words.legend(scene.rules, self._game.position.side)
        return scene._replace(marks=Marks(values=values), caption=legend)

    def _value(self, move: Move) -> Value:
        rated, side = self._ratings.of(move), self._game.position.side
        return Value(
            rated.worth_to(side),
            rated.at_most,
            is_exact=rated.at_most is not None and rated.at_least == rated.at_most,
            sentence=f"{self._ratings.nodes[move].text} {words.rating(rated, side)}.",
        )


def hint(session: Session) -> Events:
    return session.lay(Hint(session))


def rate_all(session: Session) -> Events:
    overlay = AllMoves(session)
    return session.lay(overlay) + overlay.read_out()
