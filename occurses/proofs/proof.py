"""The check that Order's strategy beats every defence.

It shares only the rules with the search that it checks. docs/engine.md has the argument.
"""

from collections.abc import Callable, Iterator
from itertools import cycle, product
from operator import itemgetter

from ..rules import CHAOS, EMPTY, MARKS, Move, Position, Rules, other_mark
from ..rules.notation import format_move

Strategy = Callable[[str], list[Move]]  # every move that Order might choose on a board

FOURS = {"XXXX", "OOOO"}
ANSWERED_ENDS = (EMPTY * 2, "XO", "OX")  # the two ends of a track, after Order's answer


class Disproof(Exception):
    """The strategy fails, and the message says where."""


class Proof:
    """A check that a strategy wins for Order, made by playing it against Chaos's defences.

    It only asks the strategy for moves, and knows nothing of how they are chosen.
    """

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self._rules = rules
        self._strategy = strategy
        grid = rules.grid
        self._centre = [grid.square(x, y) for y in range(1, 5) for x in range(1, 5)]
        # The ten rows, columns and diagonals that have four squares in the centre.
        self._tracks = tracks = [t for t in grid.tracks if len(t) == 6 and t[1] in self._centre]
        self._far_end = {track[end]: track[5 - end] for track in tracks for end in (0, 5)}
        self._read_centre = itemgetter(*(slice(track[1], track[5], track.step) for track in tracks))
        # `check_centre` fills these two lists, and the other checks use them.
        self._positions = [rules.start.cells]  # the boards of the central game with Order to move
        self._fours: list[str] = []  # the boards on which the central game ends

    def steps(self) -> Iterator[str]:
        """Say what has been checked as the check goes on, or raise Disproof."""
        yield from self.check_centre()
        yield from self.check_fours()
        yield from self.check_border()

    def check_fours(self) -> Iterator[str]:
        """Check that a central four with empty or unlike ends becomes a five, whoever moves."""
        rules = self._rules
        cases = list(product(self._tracks, MARKS, ANSWERED_ENDS))
        for track, mark, ends in cases:
            cells = _filled(rules.start.cells, track, ends[0] + mark * 4 + ends[1])
            self._must_finish(cells)
            for defence in rules.moves(Position(cells, CHAOS)):
                self._must_finish(_filled(cells, [defence.square], defence.mark))
        yield f"Fours: alone on the board, all {len(cases)} become a five against every reply."
        for cells, reply in zip(self._fours, cycle(rules.moves(rules.start))):
            self._must_finish(cells)
            if cells[reply.square] == EMPTY:
                self._must_finish(_filled(cells, [reply.square], reply.mark))
        yield f"Fours: so do all {len(self._fours):,} that the central game ends in."

    def check_centre(self) -> Iterator[str]:
        """Check that a central four appears, whatever Chaos plays in the centre."""
        boards, defences = {self._rules.start.cells}, 0
        for number in range(1, len(self._centre) // 2 + 1):
            after_order = {
                _filled(cells, [move.square], move.mark)
                for cells in boards
                for move in self._central_moves(cells)
            }
            replies = [
                _filled(cells, [square], mark)
                for cells in after_order
                if not self._has_four(cells)
                for square, mark in product(self._centre, MARKS)
                if cells[square] == EMPTY
            ]
            defences += len(replies)
            self._fours += sorted(filter(self._has_four, after_order.union(replies)))
            yield f"Centre: Order's move {number}, positions checked: {len(boards):,}."
            boards = {cells for cells in replies if not self._has_four(cells)}
            if not boards:
                yield f"Centre: Order makes a four against all {defences:,} defences."
                return
            self._positions += sorted(boards)
        raise self._failure(min(boards), "the centre is full with no four")

    def check_border(self) -> Iterator[str]:
        """Check that each border mark is answered at the far end, with no effect on the centre."""
        if sorted([*self._centre, *self._far_end]) != list(range(self._rules.grid.area)):
            raise Disproof("the ends of the central lines do not make up the border")
        ends = [track[end] for track in self._tracks for end in (0, 5)]
        answers = [
            (square, mark, [Move(self._far_end[square], other_mark(mark))])
            for square, mark in product(ends, MARKS)
        ]
        borders = list(product(ANSWERED_ENDS, repeat=len(self._tracks)))
        defences = 0
        cases = zip(borders, cycle(self._positions), cycle(self._fours))
        for done, (border, centre, four) in enumerate(cases, 1):
            self._must_finish(_filled(four, ends, "".join(border)))
            cells = _filled(centre, ends, "".join(border))
            if set(self._strategy(cells)) != set(self._strategy(centre)):
                raise self._failure(cells, "the border changes the central move")
            for square, mark, answer in answers:
                if cells[square] == EMPTY:
                    defences += 1
                    after = cells[:square] + mark + cells[square + 1 :]
                    if self._strategy(after) != answer:
                        raise self._failure(after, "a border mark is not answered at the far end")
            if done % (len(borders) // 3) == 0:
                yield f"Border: {done:,} of {len(borders):,} borders checked."
        yield f"Border: all {defences:,} border moves are answered at the far end."
        yield (
            "By reasoning, not by trial: every centre, border and reply to a four was tried, but "
            "not in every combination. They cannot interact, since the strategy erases answered "
            "ends before it looks at the centre, and completes a four by that line alone."
        )

    def _has_four(self, cells: str) -> bool:
        return not FOURS.isdisjoint(self._read_centre(cells))

    def _legal_moves(self, cells: str) -> list[Move]:
        moves = self._strategy(cells)
        if not moves or any(cells[m.square] != EMPTY or m.mark not in MARKS for m in moves):
            raise self._failure(cells, "the strategy has no legal move")
        return moves

    def _central_moves(self, cells: str) -> list[Move]:
        moves = self._legal_moves(cells)
        if any(move.square not in self._centre for move in moves):
            raise self._failure(cells, "the strategy leaves the centre unprovoked")
        return moves

    def _must_finish(self, cells: str) -> None:
        """Check that Order, who is to move, makes a five, unless Chaos has just made one."""
        rules = self._rules
        if rules.runs(cells):
            return
        for move in self._legal_moves(cells):
            if not rules.runs(_filled(cells, [move.square], move.mark), move.square):
                raise self._failure(cells, f"{format_move(rules, move)} makes no five")

    def _failure(self, cells: str, cause: str) -> Disproof:
        return Disproof(f"{cause}, at {'/'.join(self._rules.grid.split(cells))}")


def _filled(cells: str, squares: range | list[int], marks: str) -> str:
    for square, mark in zip(squares, marks, strict=True):
        cells = cells[:square] + mark + cells[square + 1 :]
    return cells
