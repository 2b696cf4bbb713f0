"""The value of every move, for the command `all`."""

import math

from ..engine import Analysis, AnalysisScope, Clock
from ..rules import EMPTY, SIDES, Move, Rules, worth
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Said, for_listeners
from ..session.phrases import counted, listed, sentence, side_name
from ..session.scene import Marks, Scene, Sign, Text
from ..session.worker import Job
from ..tree import Cursor
from .hints import Advice
from .inquiry import EngineAnswer, EngineQuestion, Inquiry, job_for
from .move_phrases import distance
from .remarks import Namer

PATIENCE = 5  # the time for all the moves, in units of `--time`
MOVES_READ_OUT = 5

# These two tables go by what a move is worth, or by None if that is unproven.
SIGNS: dict[int | None, Text] = {
    1: ("+", "good"),
    0: ("=", "bold"),
    -1: ("-", "bad"),
    None: ("?", "dim"),
}
VERBS: dict[int | None, tuple[str, str]] = {  # for one move, and for several
    1: ("wins", "win"),
    0: ("draws", "draw"),
    -1: ("loses", "lose"),
    None: ("is unproven", "are unproven"),
}


class MoveValues(Inquiry):
    """The search for the value of every move in one position."""

    def __init__(self, game: Cursor, seconds: float) -> None:
        super().__init__(lambda: seconds, PATIENCE)
        self._clock = Clock()
        self._mover = SIDES[game.position.side]
        self.nodes = {move: game.after(move) for move in game.rules.moves(game.position)}
        self.question = self._next_question()  # None once there is no more to prove

    def add(self, new: EngineAnswer) -> None:
        """Take in an answer, and choose the next question.

        On a large board, most of the time passes between the searches. So each answer is charged
        with all the time since the one before.
        """
        super().add(new._replace(took=self._clock.seconds_spent))
        self._clock = Clock()
        self.question = self._next_question()

    def of(self, move: Move) -> Analysis:
        """Return the result after a move. A win of the mover's has bounds that count that move."""
        node = self.nodes[move]
        found = self.known(node)
        if (result := found.result) != self._mover:
            return Analysis(result)
        if node.outcome:
            return Analysis(result, (), 1, 1) if node.outcome.runs else Analysis(result)
        if found.at_least is None or found.at_most is None:
            return Analysis(result)
        return Analysis(result, (), found.at_least + 1, found.at_most + 1)

    def _next_question(self) -> EngineQuestion | None:
        values = {node: self.of(move) for move, node in self.nodes.items()}
        unproven = [node for node, value in values.items() if value.result is None]
        inexact = [node for node, value in values.items() if value.at_least != value.at_most]
        return self._least_tried(
            [EngineQuestion(node, AnalysisScope.RESULT) for node in unproven]
            + [EngineQuestion(node, AnalysisScope.DISTANCE) for node in inexact]
        )


class AllMoves(Advice):
    """The overlay that shows each move's value on its square."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._values = MoveValues(self._game, session.context.seconds)

    def job(self) -> Job[EngineAnswer] | None:
        if (question := self._values.question) is None:
            return None
        context, rules = self._session.context, self._game.rules
        return job_for(context, rules, question, "Proving every move", self._take)

    @Command("hide", "take the values off the board", keys="a escape")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []

    def _take(self, found: EngineAnswer) -> Events:
        self._values.add(found)
        return self.read_out()

    def read_out(self) -> Events:
        """Say the values to a listener, once there is no more to prove."""
        if self._values.question:
            return []
        sentences = _summary(self._game.rules, self._values, self._game.position.side)
        return list(map(for_listeners, sentences))

    def decorate(self, scene: Scene) -> Scene:
        choices: dict[tuple[int | None, int], list[Move]] = {}  # by the piece in hand, and square
        for move in self._values.nodes:
            choices.setdefault((move.origin, move.square), []).append(move)
            if move.origin is not None:
                choices.setdefault((None, move.origin), []).append(move)
        signs = {key: self._sign(moves, key[1]) for key, moves in choices.items()}
        legend = _legend(scene.rules, self._values, self._game.position.side)
        return scene._replace(marks=Marks(signs=signs), caption=Said(legend))

    def _sign(self, moves: list[Move], square: int) -> Sign:
        namer, side, value_of = Namer(self._game.rules), self._game.position.side, self._values.of
        if moves[0].origin == square:  # A piece is as good as its best move.
            moves = [max(moves, key=lambda move: _merit(value_of(move), side))]
        texts = [_symbol(value_of(move), side) for move in moves]
        said = [sentence(f"{namer.move(move)} {_in_words(value_of(move), side)}") for move in moves]
        if len(texts) == 2:  # X's value goes on the left of the square, and O's on the right.
            texts.insert(1, (EMPTY, "dim"))
        return Sign(texts, " ".join(said))


def _worth(value: Analysis, side: int) -> int | None:
    return worth(value.result, side) if value.result else None


def _merit(value: Analysis, side: int) -> tuple[float, int]:
    """Return a key to sort moves by. An unproven one lies between a draw and a loss."""
    gain = _worth(value, side)
    return -0.5 if gain is None else gain, -(value.at_most or 0)


def _symbol(value: Analysis, side: int) -> Text:
    if value.at_most and value.at_least == value.at_most < 10:
        return str(value.at_most), "good"
    return SIGNS[_worth(value, side)]


def _in_words(value: Analysis, side: int) -> str:
    return VERBS[_worth(value, side)][0] + distance(value.at_least, value.at_most)


def _legend(rules: Rules, values: MoveValues, side: int) -> str:
    symbols = {_symbol(values.of(move), side)[0] for move in values.nodes}
    signs = [f"{sign} {VERBS[gain][0]}" for gain, (sign, _) in SIGNS.items() if sign in symbols]
    if any(map(str.isdigit, symbols)):
        signs.insert(0, "a digit wins in so many moves")
    moves = f"X (left) and {rules.show('O')} (right)" if rules.either_mark else "move"
    return f"Each square rates {side_name(rules, side)}'s {moves}: {', '.join(signs)}."


def _summary(rules: Rules, values: MoveValues, side: int) -> list[str]:
    """Count the moves of each value. Name a few of them, or of many only the best."""
    kinds: dict[int | None, list[str]] = {value: [] for value in VERBS}
    for move in sorted(values.nodes, key=lambda move: values.of(move).at_most or math.inf):
        each = values.of(move)
        named = Namer(rules).move(move) + distance(each.at_least, each.at_most)
        kinds[_worth(each, side)].append(named)
    sentences: list[str] = []
    for value, moves in kinds.items():
        examples = listed(moves[:MOVES_READ_OUT])
        if len(moves) > MOVES_READ_OUT:
            examples = f", among them {examples}" if value in (1, 0) and not sentences else ""
        else:
            examples = f": {examples}"
        if moves:
            sentences.append(
                f"{counted(len(moves), 'move')} {VERBS[value][len(moves) > 1]}{examples}."
            )
    return sentences
