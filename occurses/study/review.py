"""Who was winning after each move, and which moves gave that away."""

from collections.abc import Callable, Iterator, Sequence

from ..coach.inquiry import Answer, Inquiry, Question, answer
from ..engine import Aim, Engine
from ..game import Game, Node
from ..rules import SIDES, worth

PATIENCE = 15  # in units of `--time`, while somebody waits for the review to end
SCREEN_PATIENCE = 120  # there a review goes on while the player reads


class Review(Inquiry):
    def __init__(
        self, games: Sequence[Game], seconds: Callable[[], float], patience: float
    ) -> None:
        super().__init__(seconds, patience)
        self._games = games
        self._reported: set[Node] = set()

    @property
    def nodes(self) -> list[Node]:
        """The games' own lines, as they now stand."""
        return [node for game in self._games for node in game.line]

    def result(self, node: Node) -> str | None:
        """Proven by a search from here, by a move that wins, or by a position that was lost."""
        if result := self.proven(node):
            return result
        mover = SIDES[node.position.side]
        lost_before = node.parent and self.proven(node.parent) == mover
        return mover if lost_before or mover in map(self.proven, node.children) else None

    def _gives_away(self, node: Node) -> bool:
        if node.parent is None:
            return False
        before, after, mover = self.result(node.parent), self.result(node), 1 - node.position.side
        return bool(before and after and worth(after, mover) < worth(before, mover))

    def better(self, node: Node) -> Answer | None:
        """What should have been played, if the move that led here is proven to be a mistake."""
        if node.parent and self._gives_away(node) and self.proven(node.parent):
            return self.answers[node.parent]
        return None

    def line_from(self, node: Node) -> Answer | None:
        """The best play from there, once it has been sought."""
        found = self.answers.get(node)
        return found if found and found.reasons else None

    @property
    def mistakes(self) -> list[Node]:
        return [node for node in self.nodes if self.better(node)]

    def question(self, focus: Node | None = None) -> Question | None:
        """The position on show comes first. The rest go from the end, where proofs are short."""
        nodes = [*self.nodes, *(focus.line if focus else ())][::-1]
        turns = [node.parent for node in nodes if node.parent and self._gives_away(node)]
        unproven = [node for node in nodes if not self.result(node)]
        unproven += [node for node in turns if not self.proven(node)]
        quick = self._least_tried(unproven, Aim.RESULT)
        first_round = quick and not self.rounds(quick.node, Aim.RESULT)
        for node in filter(None, [focus, *([] if first_round else turns)]):
            if not node.outcome and self._lacks_line(node):
                return Question(node, Aim.LINE, self._seconds())
        return quick

    def _lacks_line(self, node: Node) -> bool:
        """A result that was proven after the line was sought earns one more try."""
        tries = self.rounds(node, Aim.LINE)
        return tries == 0 or (tries == 1 and not self.answers[node].reasons)

    def settled(self, finished: bool) -> Iterator[Node]:
        """The next moves, in order, about which there is no more to learn."""
        for node in [node for node in self.nodes if node not in self._reported]:
            unexplained = node.parent and self._gives_away(node) and self._lacks_line(node.parent)
            if not finished and (unexplained or not self.result(node)):
                return
            self._reported.add(node)
            if node.parent:
                yield node

    def run(self, engine: Engine) -> Iterator[Node]:
        """The whole review, here and now."""
        while question := self.question():
            self.add(answer(engine, question))
            yield from self.settled(finished=False)
        yield from self.settled(finished=True)
