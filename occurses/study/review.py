"""The review of a game, which finds who was winning after each move, and the mistakes.

A review works from the end of the game, since a proven move often proves the position before it.
It comes back to the open positions with ever more time.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..coach.inquiry import EngineAnswer, EngineQuestion, Inquiry, answer
from ..coach.mistakes import Goal, Mistake
from ..engine import Analysis, AnalysisScope, Engine
from ..rules import SIDES, OrderChaos, worth
from ..tree import Cursor, Node

PATIENCE = 15  # a review's whole time, in units of `--time`
SCREEN_PATIENCE = 120  # longer, since the player reads meanwhile
COSTLY = 2  # A move is costly if it changes the win's length by so many moves.
REACH = 6  # For a win of more moves than this, a quicker one can seldom be ruled out.
ROUNDS_FOR_A_LONG_WIN, ROUNDS_FOR_A_SHORT_ONE = 2, 4


class Race(NamedTuple):
    """A comparison of the two positions beside a move, to see whether the move was costly.

    In one of them the winner is to move, and its proven win sets `par`. In the other the loser is
    to move. The move costs as many moves as the loser can hold out there beyond par.
    """

    losers_turn: Node
    winner: str
    par: int  # With no loss of time, the win from the loser's turn takes at most so many moves.


class Review(Inquiry):
    """The search for a game's mistakes. It chooses what to ask the engine next."""

    def __init__(
        self, games: Sequence[Cursor], seconds: Callable[[], float], patience: float
    ) -> None:
        super().__init__(seconds, patience)
        self._games = games
        self._rules = games[0].rules
        self._on_a_full_board = self._rules.full_board_result()  # This result has no distance.
        self._lines: dict[Node, EngineAnswer] = {}
        self._defences: dict[Node, EngineAnswer] = {}  # the longest defence that is proven

    @property
    def nodes(self) -> list[Node]:
        """The nodes of each round's own line, as it now stands."""
        return [node for game in self._games for node in game.line]

    def add(self, new: EngineAnswer) -> None:
        super().add(new)
        (node, scope, *_), found = new.question, new.analysis

        is_line = scope is AnalysisScope.LINE
        if is_line and (found.result or not self._lines.get(node, new).analysis.result):
            self._lines[node] = new
        has_best_defence = (
            (is_line or scope is AnalysisScope.MOVE) and found.line and not new.is_win
        )
        if has_best_defence and found.at_least:
            old = self._defences.get(node, new)
            self._defences[node] = max(new, old, key=lambda each: each.analysis.at_least or 0)

    def carry_line_on(self, before: EngineAnswer, node: Node) -> None:
        """Keep the rest of an exact best line for the node that its first move leads to.

        A new search from there might find another line, and the one on show should stay the same.
        """
        analysis = before.analysis
        if not analysis.is_exact or node.outcome:
            return
        moves_left = (analysis.at_most or 0) - (1 if before.is_win else 0)
        rest = analysis._replace(line=analysis.line[1:], at_least=moves_left, at_most=moves_left)
        self.add(EngineAnswer(EngineQuestion(node, AnalysisScope.LINE), rest))

    # What is known

    def known(self, node: Node) -> Analysis:
        """Return what is proven of a node. A five that Chaos completes counts as Order's move."""
        if not (node.outcome and node.outcome.runs):
            return super().known(node)
        result = node.outcome.result
        is_by_chaos = isinstance(self._rules, OrderChaos) and result == SIDES[node.position.side]
        moves = 1 if is_by_chaos else 0
        return Analysis(result, (), moves, moves)

    def result(self, node: Node) -> str | None:
        """Return a node's result with best play, if that is proven.

        The side to move also wins if one of its moves is proven to, or if it was winning before the
        opponent's last move.
        """
        if result := self.known(node).result:
            return result
        mover = SIDES[node.position.side]
        near = [node.parent, *node.children] if node.parent else node.children
        return mover if any(self.known(each).result == mover for each in near) else None

    def line_from(self, node: Node) -> EngineAnswer | None:
        """Return the best play from this node, once it has been sought."""
        return self._lines.get(node)

    # Mistakes

    def mistakes_in(self, nodes: list[Node]) -> list[Mistake]:
        return [mistake for node in nodes if (mistake := self.mistake(node))]

    def mistake(self, node: Node) -> Mistake | None:
        """Describe the move that led here, if it is proven to be a mistake."""
        if node.parent is None:
            return None
        if self._gives_away(node) and (kept := self.known(node.parent).result):
            return Mistake(node, Goal(kept), self.best_known(node.parent), self.line_from(node))
        return self._costly_move(node)

    def _costly_move(self, node: Node) -> Mistake | None:
        race = self._race(node)
        if race is None or race.losers_turn not in self._defences:
            return None
        defence = self._defences[race.losers_turn]
        lasts = defence.analysis.at_least or 0
        if lasts < race.par + COSTLY:
            return None
        if race.losers_turn is node:  # The winner made the move, and has put the win off.
            goal = Goal(race.winner, race.par + 1)
            return Mistake(node, goal, self.best_known(node.previous), defence, lasts)
        if defence.analysis.move == node.move:  # A repetition can make the two searches disagree.
            return None
        return Mistake(node, Goal(race.winner, lasts), defence, self.line_from(node), race.par)

    def best_known(self, node: Node) -> EngineAnswer:
        """Return the best line, or a bare move if another search has proven more."""
        known, found = self.known(node), self._lines.get(node)
        if (
            found
            and found.analysis.result == known.result
            and found.analysis.at_most == known.at_most
        ):
            return found
        return EngineAnswer(EngineQuestion(node, AnalysisScope.RESULT), known)

    def _gives_away(self, node: Node) -> bool:
        if node.parent is None:
            return False
        before, after, mover = self.result(node.parent), self.result(node), 1 - node.position.side
        return bool(before and after and worth(after, mover) < worth(before, mover))

    def _race(self, node: Node) -> Race | None:
        """Find the Race beside a move, if one side has a proven win on its turn there.

        The loser's turn need not be proven lost. If it is not lost, the move is all the worse.
        """
        for losers_turn, winners_turn in ((node, node.parent), (node.parent, node)):
            if losers_turn and winners_turn:
                winner, found = SIDES[winners_turn.position.side], self.known(winners_turn)
                is_won = found.result == winner and self.result(losers_turn) in (winner, None)
                if is_won and found.at_most is not None:
                    moves_spent = 1 if losers_turn is node else 0
                    return Race(losers_turn, winner, found.at_most - moves_spent)
        return None

    # What to ask

    def question(self, focus: Node | None = None) -> EngineQuestion | None:
        """Return the next question for the engine, starting with the position on show.

        The other positions go from the end of the game, where proofs are short.
        """
        return next(self._agenda(focus), None)

    def _agenda(self, focus: Node | None) -> Iterator[EngineQuestion]:
        """Yield the next round of questions. Each is checked only when its turn comes."""
        nodes = self.nodes
        if focus:
            yield from self._explanations(focus)
            nodes = list(dict.fromkeys(nodes + focus.line))
        nodes.reverse()
        first = self._least_tried(self._searches(nodes))
        # The mistakes are explained before any slow search.
        if not first or first.seconds > self._seconds():
            for node in filter(self.mistake, nodes):
                yield from self._explanations(node)
        if first:
            this_round = self.rounds(first)
            for search in self._searches(nodes):
                if self.rounds(search) <= this_round and (question := self._least_tried([search])):
                    yield question

    def _explanations(self, node: Node) -> Iterator[EngineQuestion]:
        """Ask for the best play from here, and for a mistake also from before it."""
        for each in [node, node.parent] if self.mistake(node) else [node]:
            if each and not each.outcome:
                question = EngineQuestion(each, AnalysisScope.LINE, self._seconds())
                # A line gets one more try if more was proven after it had been sought.
                has_line = self.best_known(each).question.scope is AnalysisScope.LINE
                is_outdated = self.known(each).result and not has_line
                if self.rounds(question) < (2 if is_outdated else 1):
                    yield question

    def _searches(self, nodes: list[Node]) -> Iterator[EngineQuestion]:
        """Ask what is still open: first which moves are costly, then results and distances."""
        for node in nodes:
            race = self._race(node)
            if race and race.par <= REACH and not self.mistake(node):
                at_most = self.known(race.losers_turn).at_most
                if at_most is None or at_most >= race.par + COSTLY:
                    moves = race.par + COSTLY - 1
                    yield EngineQuestion(race.losers_turn, AnalysisScope.MOVE, moves=moves)
        for node in nodes:
            known, result = self.known(node), self.result(node)
            if not result:
                yield EngineQuestion(node, AnalysisScope.RESULT)
            elif result != self._on_a_full_board and not known.is_exact:
                may_be_short = (known.at_most or 0) <= REACH or (known.at_least or 0) < 3
                most = ROUNDS_FOR_A_SHORT_ONE if may_be_short else ROUNDS_FOR_A_LONG_WIN
                if self.rounds(question := EngineQuestion(node, AnalysisScope.DISTANCE)) < most:
                    yield question
        for node in filter(self._gives_away, nodes):
            if node.parent and not self.known(node.parent).result:
                yield EngineQuestion(node.parent, AnalysisScope.RESULT)

    def run(self, engine: Engine) -> None:
        """Do the whole review on this thread."""
        while self.question():
            for question in self._agenda(None):
                self.add(answer(engine, question))
