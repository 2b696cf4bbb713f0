"""Asking the engine about many positions, one at a time and the easy ones first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..engine import Analysis, AnalysisScope, Cancelled, Clock, Engine
from ..rules import SIDES, Rules
from ..session.context import Context
from ..session.events import Events
from ..session.worker import Job
from ..tree import Node

ROUNDS = (0.02, 0.1, 0.5, 2, 8, 32)  # a question's time at each try, in units of `--time`

UNKNOWN = Analysis(None)


class EngineQuestion(NamedTuple):
    node: Node
    scope: AnalysisScope
    seconds: float = 0
    moves: int = 0  # if given, only a move that outlasts so many of the opponent's is wanted


class EngineAnswer(NamedTuple):
    question: EngineQuestion
    analysis: Analysis
    threat: Analysis | None = None  # a quick win of the opponent's that its move breaks
    took: float = 0  # seconds

    @property
    def is_win(self) -> bool:
        return self.analysis.result == SIDES[self.question.node.position.side]


def answer(
    engine: Engine, question: EngineQuestion, cancelled: Cancelled = lambda: False
) -> EngineAnswer:
    """Put a question to the engine. This may run on the worker's thread."""
    node, scope, seconds, moves = question
    clock, position = Clock(seconds, cancelled), node.position
    if moves:
        analysis = engine.settle(position, SIDES[1 - position.side], moves, clock, node.repeats)
    else:
        analysis = engine.analyse(position, clock, scope, node.repeats)
    found = EngineAnswer(question, analysis, took=clock.seconds_spent)
    wants_move = scope in (AnalysisScope.MOVE, AnalysisScope.LINE)
    is_bare = not wants_move or not analysis.line or cancelled()
    return found if is_bare else with_defence(engine, found, cancelled)


def with_defence(engine: Engine, found: EngineAnswer, cancelled: Cancelled) -> EngineAnswer:
    """Add the threat that an answer's move breaks, and the pairs that it leaves."""
    threat, pairs = engine.defence(found.question.node.position, found.analysis.move, cancelled)
    return found._replace(analysis=found.analysis._replace(pairs=pairs), threat=threat)


def job_for(
    context: Context,
    rules: Rules,
    question: EngineQuestion,
    label: str,
    take: Callable[[EngineAnswer], Events],
) -> Job[EngineAnswer]:
    """Make the job that puts a question to the engine, and gives the answer to `take`."""
    engine = context.engine(rules)
    return Job(label, (engine, question), lambda stop: answer(engine, question, stop.is_set), take)


class Inquiry:
    """A store of the engine's answers about many positions, with one time budget for them all.

    It stops asking once it has spent `patience` times the time for one position.
    """

    def __init__(self, seconds: Callable[[], float], patience: float) -> None:
        """Start with nothing known. If `seconds` later changes, the time and tries start afresh."""
        self._known: dict[Node, Analysis] = {}
        self._seconds, self._patience = seconds, patience
        self._spent: defaultdict[float, float] = defaultdict(float)
        self._rounds: Counter[EngineQuestion] = Counter()

    def add(self, new: EngineAnswer) -> None:
        """Take in an answer. Keep the closest bounds, with the move that earned the upper one."""
        (node, scope, *_), found = new.question, new.analysis
        self._rounds[new.question._replace(seconds=self._seconds())] += 1
        # A line is asked for only to be shown, and has its own time.
        if scope is not AnalysisScope.LINE:
            self._spent[self._seconds()] += new.took
        if not found.result:
            return
        old = self._known.get(node, found)
        quickest = min(found, old, key=lambda each: each.at_most or 0)
        at_least = max(old.at_least, found.at_least, key=lambda bound: bound or 0)
        self._known[node] = quickest._replace(at_least=at_least)

    def rounds(self, question: EngineQuestion) -> int:
        """Count how often this question has been tried."""
        return self._rounds[question._replace(seconds=self._seconds())]

    def known(self, node: Node) -> Analysis:
        """Return what has been proven by a search from this node."""
        if node.outcome:
            return Analysis(node.outcome.result)
        return self._known.get(node, UNKNOWN)

    def _least_tried(self, questions: Iterable[EngineQuestion]) -> EngineQuestion | None:
        """Return the first question that has been tried least, with the time for its next try."""
        question = min(questions, key=self.rounds, default=None)
        seconds = self._seconds()
        left = seconds * self._patience - self._spent.get(seconds, 0)
        if question is None or self.rounds(question) == len(ROUNDS) or left <= 0:
            return None
        return question._replace(seconds=min(seconds * ROUNDS[self.rounds(question)], left))
