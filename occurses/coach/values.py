"""This module finds and shows the value of every move, for the command `all`."""

import math
from typing import NamedTuple

from ..engine import Aim, Clock
from ..rules import EMPTY, SIDES, Move, Rules, worth
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Said, for_listeners
from ..session.phrases import counted, listed, sentence, side_name
from ..session.scene import Marks, Scene, Sign, Text
from ..session.worker import Job
from ..tree import Cursor
from .hints import Advice
from .inquiry import Answer, Inquiry, Question, job_for
from .voice import Voice
from .words import distance

PATIENCE = 5  # This is the time for all the moves, in units of `--time`.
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


class Rating(NamedTuple):
    """A Rating is the result after one move, with bounds on the win if the mover has one."""

    result: str | None
    at_least: int | None = None  # These count the move itself.
    at_most: int | None = None

    def worth_to(self, side: int) -> int | None:
        return worth(self.result, side) if self.result else None


class Ratings(Inquiry):
    """Ratings finds the value of every move in one position."""

    def __init__(self, game: Cursor, seconds: float) -> None:
        super().__init__(lambda: seconds, PATIENCE)
        self._clock = Clock()
        self._mover = SIDES[game.position.side]
        self.nodes = {move: game.after(move) for move in game.rules.moves(game.position)}
        self.question = self._next_question()  # It is None once there is no more to prove.

    def add(self, new: Answer) -> None:
        """Take in an answer, and choose the next question.

        On a large board, most of the time passes between the searches. So each answer is charged
        with all the time since the one before.
        """
        super().add(new._replace(took=self._clock.seconds_spent))
        self._clock = Clock()
        self.question = self._next_question()

    def of(self, move: Move) -> Rating:
        node = self.nodes[move]
        found = self.known(node)
        if (result := found.result) != self._mover:
            return Rating(result)
        if node.outcome:
            return Rating(result, 1, 1) if node.outcome.runs else Rating(result)
        if found.at_least is None or found.at_most is None:
            return Rating(result)
        return Rating(result, found.at_least + 1, found.at_most + 1)

    def _next_question(self) -> Question | None:
        ratings = {node: self.of(move) for move, node in self.nodes.items()}
        unproven = [node for node, rating in ratings.items() if rating.result is None]
        inexact = [node for node, rating in ratings.items() if rating.at_least != rating.at_most]
        return self._least_tried(
            [Question(node, Aim.RESULT) for node in unproven]
            + [Question(node, Aim.DISTANCE) for node in inexact]
        )


class AllMoves(Advice):
    """AllMoves shows the value of every move on its square."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ratings = Ratings(self._game, session.context.seconds)

    def job(self) -> Job[Answer] | None:
        if (question := self._ratings.question) is None:
            return None
        context, rules = self._session.context, self._game.rules
        return job_for(context, rules, question, "Proving every move", self._take)

    @Command("hide", "take the values off the board", keys="a escape")
    def _hide(self) -> Events:
        self._session.close_overlay()
        return []

    def _take(self, found: Answer) -> Events:
        self._ratings.add(found)
        return self.read_out()

    def read_out(self) -> Events:
        """Give the values in words for a listener, once there is no more to prove."""
        if self._ratings.question:
            return []
        sentences = _summary(self._game.rules, self._ratings, self._game.position.side)
        return list(map(for_listeners, sentences))

    def decorate(self, scene: Scene) -> Scene:
        choices: dict[tuple[int | None, int], list[Move]] = {}  # by the piece in hand, and square
        for move in self._ratings.nodes:
            choices.setdefault((move.origin, move.square), []).append(move)
            if move.origin is not None:
                choices.setdefault((None, move.origin), []).append(move)
        signs = {key: self._sign(moves, key[1]) for key, moves in choices.items()}
        legend = _legend(scene.rules, self._ratings, self._game.position.side)
        return scene._replace(marks=Marks(signs=signs), caption=Said(legend))

    def _sign(self, moves: list[Move], square: int) -> Sign:
        voice, side, rated = Voice(self._game.rules), self._game.position.side, self._ratings.of
        if moves[0].origin == square:  # A piece is as good as its best move.
            moves = [max(moves, key=lambda move: _merit(rated(move), side))]
        texts = [_symbol(rated(move), side) for move in moves]
        said = [sentence(f"{voice.move(move)} {_in_words(rated(move), side)}") for move in moves]
        if len(texts) == 2:  # X's value goes on the left of the square, and O's on the right.
            texts.insert(1, (EMPTY, "dim"))
        return Sign(texts, " ".join(said))


def _merit(rated: Rating, side: int) -> tuple[float, int]:
    """Give a key to sort moves by. An unproven one lies between a draw and a loss."""
    value = rated.worth_to(side)
    return -0.5 if value is None else value, -(rated.at_most or 0)


def _symbol(rated: Rating, side: int) -> Text:
    if rated.at_most and rated.at_least == rated.at_most < 10:
        return str(rated.at_most), "good"
    return SIGNS[rated.worth_to(side)]


def _in_words(rated: Rating, side: int) -> str:
    return VERBS[rated.worth_to(side)][0] + distance(rated.at_least, rated.at_most)


def _legend(rules: Rules, ratings: Ratings, side: int) -> str:
    """Explain the signs that are on the board."""
    symbols = {_symbol(ratings.of(move), side)[0] for move in ratings.nodes}
    signs = [f"{sign} {VERBS[value][0]}" for value, (sign, _) in SIGNS.items() if sign in symbols]
    if any(map(str.isdigit, symbols)):
        signs.insert(0, "a digit wins in so many moves")
    moves = f"X (left) and {rules.show('O')} (right)" if rules.either_mark else "move"
    return f"Each square rates {side_name(rules, side)}'s {moves}: {', '.join(signs)}."


def _summary(rules: Rules, rated: Ratings, side: int) -> list[str]:
    """Count the moves of each value. Name a few of them, or of many only the best."""
    kinds: dict[int | None, list[str]] = {value: [] for value in VERBS}
    for move in sorted(rated.nodes, key=lambda move: rated.of(move).at_most or math.inf):
        each = rated.of(move)
        named = Voice(rules).move(move) + distance(each.at_least, each.at_most)
        kinds[each.worth_to(side)].append(named)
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
