"""This module has the two overlays that help: the best move, and the value of every move."""

from ..engine import Aim, Pairs
from ..rules import EMPTY, SIDES, Move, Refusal, Rules
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Pointed, Said, for_listeners
from ..session.mode import Overlay
from ..session.phrases import sentence
from ..session.scene import Marks, Scene, Sign, Text
from ..session.worker import Job
from . import words
from .inquiry import Answer, Question, Rating, Ratings, job_for
from .marks import marks_of
from .pairs import how_to_use, pair_marks, pairs_left, partner
from .telling import plan

SIGNS: dict[int | None, Text] = {  # by what a move is worth, or None if that is unproven
    1: ("+", "good"),
    0: ("=", "bold"),
    -1: ("-", "bad"),
    None: ("?", "dim"),
}


class _Help(Overlay):
    def __init__(self, session: Session) -> None:
        if session.mode.is_waiting:
            raise Refusal("it is not your turn")
        self._session, self._game = session, session.mode.game


class Hint(_Help):
    """A Hint shows the best move, and says why it is best."""

    commands = Commands["Hint"]()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: Answer | None = None
        self._pairs: Pairs = ()  # those of the hint's that are left, after further moves

    def job(self) -> Job[Answer] | None:
        if self._found:
            return None
        context = self._session.context
        question = Question(self._game.node, Aim.LINE, context.seconds)
        return job_for(context, self._game.rules, question, "Looking for the best move", self.take)

    @commands.add("hide", "take the hint off the board")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []

    def take(self, found: Answer) -> Events:
        """Show the engine's answer, and move the cursor to its move."""
        self._found, move = found, found.analysis.move
        square = move.square if move.origin is None else move.origin
        return [Pointed(square), *_hint_words(self._game.rules, found)]

    def follow_board(self) -> Events | None:
        """Keep Chaos's pairs on the board for as long as they still stop every line."""
        game = self._session.mode.game
        if not (self._found and self._found.analysis.pairs and game is self._game):
            return None
        self._pairs = pairs_left(game.rules, game.node, self._found.analysis.pairs)
        return partner(game.rules, game.node, self._pairs) if self._pairs else None

    def decorate(self, scene: Scene) -> Scene:
        if self._pairs:
            cells = scene.node.position.cells
            return scene._replace(marks=pair_marks(scene.rules.grid, cells, self._pairs))
        return scene._replace(marks=marks_of(scene.rules, self._found)) if self._found else scene


def _hint_words(rules: Rules, found: Answer) -> Events:
    analysis, side = found.analysis, found.question.node.position.side
    lost = analysis.result == SIDES[1 - side]
    label = "Best guess" if analysis.result is None else "Best try" if lost else "Best"
    names = words.LineNames(rules)
    why = "" if found.steps and not lost else f" {words.reasons(rules, found, names)}"
    events: Events = [Said(f"{label}: {words.in_prose(rules, analysis.move)}{why}.")]
    events += [*how_to_use(rules, analysis.pairs), Said(words.claim(rules, analysis))]
    if told := plan(rules, found, names):
        events.append(Said(told))
    if words.needs_line(found) and not found.steps:
        events.append(Said(f"The line: {words.best_line(rules, analysis)}."))
    return events


class AllMoves(_Help):
    """AllMoves shows the value of every move on its square."""

    commands = Commands["AllMoves"]()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ratings = Ratings(self._game, session.context.seconds)

    def job(self) -> Job[Answer] | None:
        if (question := self._ratings.question()) is None:
            return None
        context, rules = self._session.context, self._game.rules
        return job_for(context, rules, question, "Proving every move", self._take)

    @commands.add("hide", "take the values off the board", keys="a escape", is_reversible=True)
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []

    def _take(self, found: Answer) -> Events:
        self._ratings.add(found)
        return self.read_out()

    def read_out(self) -> Events:
        """Give the values in words for a listener, once there is no more to prove."""
        if self._ratings.question():
            return []
        game = self._game
        return list(
            map(for_listeners, words.ratings(game.rules, self._ratings, game.position.side))
        )

    def decorate(self, scene: Scene) -> Scene:
        choices: dict[tuple[int | None, int], list[Move]] = {}  # by the piece in hand, and square
        for move in self._ratings.nodes:
            choices.setdefault((move.origin, move.square), []).append(move)
            if move.origin is not None:
                choices.setdefault((None, move.origin), []).append(move)
        signs = {key: self._sign(moves, key[1]) for key, moves in choices.items()}
        legend = words.legend(scene.rules, self._game.position.side)
        return scene._replace(marks=Marks(signs=signs), caption=Said(legend))

    def _sign(self, moves: list[Move], square: int) -> Sign:
        rules, side, rated = self._game.rules, self._game.position.side, self._ratings.of
        if moves[0].origin == square:  # A piece is as good as its best move.
            moves = [max(moves, key=lambda move: _merit(rated(move), side))]
        texts = [_symbol(rated(move), side) for move in moves]
        said = [
            sentence(f"{words.in_prose(rules, move)} {words.rating(rated(move), side)}")
            for move in moves
        ]
        if len(texts) == 2:  # X's value goes on the left of the square, and O's on the right.
            texts.insert(1, (EMPTY, "dim"))
        return Sign(texts, " ".join(said))


def _merit(rated: Rating, side: int) -> tuple[float, int]:
    """Give a key to sort moves by. An unproven one lies between a draw and a loss."""
    worth = rated.worth_to(side)
    return -0.5 if worth is None else worth, -(rated.at_most or 0)


def _symbol(rated: Rating, side: int) -> Text:
    if rated.at_most and rated.at_least == rated.at_most < 10:
        return str(rated.at_most), "good"
    return SIGNS[rated.worth_to(side)]
