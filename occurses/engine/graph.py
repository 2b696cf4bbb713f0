"""The solver of any small game, which lists every position and works back from the ends."""

from collections import defaultdict, deque
from functools import lru_cache

from ..rules import DRAW, SIDES, Move, Position, Rules, worth
from ..tree import Repeats
from .clock import OutOfTime
from .solver import TINY_BOARD, Analysis, Solver

MAX_POSITIONS = 200_000

Value = tuple[str, int]  # the result, and the number of moves of both sides until then
Values = dict[Position, Value]


@lru_cache(maxsize=4)
def _values(rules: Rules, repeats: Repeats) -> Values:
    """Return the table of the positions solved so far, which every solver of these rules shares.

    Positions that would draw by repetition change the values, so each set of them has its own
    table.
    """
    return {}


class GraphSolver(Solver):
    """A solver with exact values, since it prunes nothing but mirror images."""

    ranks_moves = False

    def candidates(self, position: Position) -> list[Move]:
        return self.rules.moves(position)

    def solve(self, position: Position) -> Analysis:
        with self.clock.limit():
            (result, plies), move = self._best(position)
            if result == DRAW:
                return Analysis(result, (move,))
            # The winner makes every other move, starting with this one or with the next.
            distance = plies // 2 + 1 if result == SIDES[position.side] else (plies + 1) // 2
            line = [move]
            for _ in range(plies):
                position = self.rules.play(position, line[-1])
                line.append(self._best(position)[1])
            return Analysis(result, tuple(line), distance, distance)
        return Analysis(None, (self.candidates(position)[0],))

    def win_within(self, position: Position, moves: int, width: int | None = None) -> Move | None:
        win_in_one = self._win_in_one(position)
        if win_in_one or moves == 1:
            return win_in_one
        (result, plies), move = self._best(position)
        return move if worth(result, position.side) > 0 and plies < 2 * moves else None

    def _win_in_one(self, position: Position) -> Move | None:
        """Find a move that wins at once, or else one after which every reply loses at once."""
        mover = SIDES[position.side]
        endings = {move: self.ending(position, move) for move in self.candidates(position)}
        for move, result in endings.items():
            if result == mover:
                return move
        for move, result in endings.items():
            if result is None:
                after = self.rules.play(position, move)
                if all(self.ending(after, reply) == mover for reply in self.candidates(after)):
                    return move
        return None

    def _best(self, position: Position) -> tuple[Value, Move]:
        """Return the quickest win, or else a draw, or else the slowest loss, with its move."""

        def preference(choice: tuple[Value, Move]) -> tuple[int, int]:
            result, plies = choice[0]
            gain = worth(result, position.side)
            return gain, -gain * plies

        values = _values(self.rules, self.repeats)
        moves = self.candidates(position)
        children = [self._key(self.rules.play(position, move)) for move in moves]
        if not all(child in values for child in children):
            values.update(self._work_back(children))
        return max(zip([values[child] for child in children], moves, strict=True), key=preference)

    def _key(self, position: Position) -> Position:
        """Let mirror images share a value, unless a repetition draws one and not the others."""
        return position if self.repeats else self.rules.grid.canonical(position)

    def _work_back(self, roots: list[Position]) -> Values:
        """Return the value of every position that these lead to.

        A position is won if one move wins, and lost once all its moves lose. One that neither rule
        ever decides can be played for ever, and is a draw.
        """
        values: Values = {}
        parents: dict[Position, list[Position]] = defaultdict(list)
        # For each position, the number of moves that are not yet known to lose.
        open_moves: dict[Position, int] = {}
        waiting = list(roots)
        while waiting:
            position = waiting.pop()
            if position in values or position in open_moves:
                continue
            if self.rules.grid.area > TINY_BOARD:  # A tiny game is solved whatever the clock says.
                self.clock.tick()
                if len(open_moves) > MAX_POSITIONS:
                    raise OutOfTime
            outcome = self.rules.outcome(position)
            if outcome or position in self.repeats:
                values[position] = (outcome.result if outcome else DRAW, 0)
                continue
            after = {self.rules.play(position, move) for move in self.rules.moves(position)}
            children = set(map(self._key, after))
            open_moves[position] = len(children)
            for child in children:
                parents[child].append(position)
            waiting += children

        # The nearest endings go first, so that a win is as short and a loss as long as can be.
        decided = deque(position for position, (result, _) in values.items() if result != DRAW)
        while decided:
            child = decided.popleft()
            result, plies = values[child]
            for parent in parents[child]:
                open_moves[parent] -= 1
                is_decided = result == SIDES[parent.side] or open_moves[parent] == 0
                if is_decided and parent not in values:
                    values[parent] = (result, plies + 1)
                    decided.append(parent)
        return dict.fromkeys(open_moves, (DRAW, 0)) | values
