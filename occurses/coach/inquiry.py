"""Learning about many positions, one question at a time, the easy ones first."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..engine import Aim, Analysis, Cancelled, Clock, Engine, repeats_at
from ..game import Game, Node
from ..rules import SIDES, Move, Rules, worth
from ..session.context import Context
from ..session.events import Events
from ..session.worker import Job
from .reasons import Reason, explain

ROUNDS = (0.02, 0.1, 0.5, 2, 8, 32)  # a position's time in each, in units of `--time`
TIME_FOR_ALL_MOVES = 5


class Question(NamedTuple):
    node: Node
    aim: Aim
    seconds: float


class Answer(NamedTuple):
    question: Question
    analysis: Analysis
    reasons: tuple[Reason, ...] = ()  # for its move, where the aim was the line
    took: float = 0


def answer(engine: Engine, question: Question, cancelled: Cancelled = lambda: False) -> Answer:
    node, aim, seconds = question
    clock = Clock(seconds, cancelled)
    analysis = engine.analyse(node.position, clock, aim, repeats_at(node))
    explained = aim is Aim.LINE and not cancelled()
    reasons = explain(engine.rules, node.position, analysis) if explained else ()
    return Answer(question, analysis, reasons, clock.seconds_spent)


def _work(engine: Engine, question: Question, stop: threading.Event) -> Answer:
    return answer(engine, question, stop.is_set)


def job_for(
    context: Context, rules: Rules, question: Question, busy: str, take: Callable[[Answer], Events]
) -> Job:
    return Job(busy, _work, (context.engine(rules), question), take)


class Inquiry:
    """What has been found. It stops asking after `patience` times the time for one position."""

    def __init__(self, seconds: Callable[[], float], patience: float) -> None:
        """The time may change. Each starts afresh, but for what is proven."""
        self.answers: dict[Node, Answer] = {}
        self._seconds, self._patience = seconds, patience
        self._spent: defaultdict[float, float] = defaultdict(float)
        self._rounds: Counter[tuple[float, Node, Aim]] = Counter()

    def add(self, new: Answer) -> None:
        node, aim, _ = new.question
        self._rounds[self._seconds(), node, aim] += 1
        self._spent[self._seconds()] += new.took
        old = self.answers.get(node)
        if old is None or new.analysis.result or (new.reasons and not old.analysis.result):
            self.answers[node] = new

    def rounds(self, node: Node, aim: Aim) -> int:
        return self._rounds[self._seconds(), node, aim]

    def proven(self, node: Node) -> str | None:
        if node.outcome:
            return node.outcome.result
        return self.answers[node].analysis.result if node in self.answers else None

    def _least_tried(self, nodes: Iterable[Node], aim: Aim) -> Question | None:
        node = min(nodes, key=lambda each: self.rounds(each, aim), default=None)
        seconds = self._seconds()
        left = seconds * self._patience - self._spent.get(seconds, 0)
        if node is None or self.rounds(node, aim) == len(ROUNDS) or left <= 0:
            return None
        return Question(node, aim, min(seconds * ROUNDS[self.rounds(node, aim)], left))


class Rating(NamedTuple):
    result: str | None
    at_least: int | None = None  # for a win, counting this move
    at_most: int | None = None

    def worth_to(self, side: int) -> int | None:
        return worth(self.result, side) if self.result else None


class Ratings(Inquiry):
    """The value of every move in one position."""

    def __init__(self, game: Game, seconds: float) -> None:
        super().__init__(lambda: seconds, TIME_FOR_ALL_MOVES)
        self._mover = SIDES[game.position.side]
        self.nodes = {move: game.after(move) for move in game.rules.moves(game.position)}

    def of(self, move: Move) -> Rating:
        node = self.nodes[move]
        if (result := self.proven(node)) != self._mover:
            return Rating(result)
        if node.outcome:
            return Rating(result, 1, 1) if node.outcome.runs else Rating(result)
        found = self.answers[node].analysis
        if found.at_least is None or found.at_most is None:
            return Rating(result)
        return Rating(result, found.at_least + 1, found.at_most + 1)

    def question(self) -> Question | None:
        ratings = {node: self.of(move) for move, node in self.nodes.items()}
        unproven = [node for node, rating in ratings.items() if rating.result is None]
        inexact = [node for node, rating in ratings.items() if rating.at_least != rating.at_most]
        questions = (
            self._least_tried(unproven, Aim.RESULT),
            self._least_tried(inexact, Aim.DISTANCE),
        )
        return min(filter(None, questions), key=lambda each: each.seconds, default=None)
