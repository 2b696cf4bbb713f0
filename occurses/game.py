"""One game: its rules, its history, undo and redo."""

from collections import Counter

from .rules import DEFAULT_GAME, DRAW, SIDES, IllegalMove, Move, Outcome, Position, Size, find_rules
from .rules.notation import format_move, parse_move
from .tuples import NamedTuple

DRAWING_OCCURRENCE = 3


class _Step(NamedTuple):
    move: Move | None
    text: str
    position: Position
    outcome: Outcome | None


class Game:
    """The only place where moves are checked and recorded.

    The arguments are those of `--game`, `--rule` and `--size`; a wrong one is a ValueError.
    The public members are `play`, `undo`, `redo`, `board`, `turn`, `moves` and `outcome`.
    """

    def __init__(
        self, name: str = DEFAULT_GAME, rule: str | None = None, size: Size | None = None
    ) -> None:
        self.rules = find_rules(name, rule, size and tuple(size))
        self.ply = 0  # the moves made; the steps beyond it wait for `redo`
        self._steps = [_Step(None, "", self.rules.start, None)]
        self._seen = Counter([self.rules.start])

    def play(self, line: str) -> None:
        """Make a move such as "1 2 X". UnreadableMove and IllegalMove leave the game as it was."""
        if self.outcome:
            raise IllegalMove("the game is over")
        move = parse_move(self.rules, self.position, line)
        self.rules.check(self.position, move)
        position = self.rules.play(self.position, move)
        outcome = self.rules.outcome(position, move)
        if self._seen[position] + 1 == DRAWING_OCCURRENCE:
            outcome = Outcome(DRAW, "the same position came up three times")
        self._steps[self.ply + 1 :] = [
            _Step(move, format_move(self.rules, move), position, outcome)
        ]
        self.redo()

    def undo(self) -> bool:
        """Take a move back. False if there is none."""
        if self.ply == 0:
            return False
        self._seen[self.position] -= 1
        self.ply -= 1
        return True

    def redo(self) -> bool:
        """Replay a move that was taken back. False if there is none."""
        if self.ply + 1 == len(self._steps):
            return False
        self.ply += 1
        self._seen[self.position] += 1
        return True

    @property
    def board(self) -> list[str]:
        """The rows, top first."""
        return self.rules.grid.split(self.rules.show(self.position.cells))

    @property
    def turn(self) -> str:
        """Who is to move: "p1" or "p2"."""
        return SIDES[self.position.side]

    @property
    def moves(self) -> list[str]:
        """The moves so far, as `play` takes them."""
        return [step.text for step in self._steps[1 : self.ply + 1]]

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._steps[self.ply].outcome

    # For the rest of the package

    @property
    def position(self) -> Position:
        return self._steps[self.ply].position

    @property
    def positions(self) -> list[Position]:
        return [step.position for step in self._steps[: self.ply + 1]]

    @property
    def last_move(self) -> Move | None:
        return self._steps[self.ply].move

    @property
    def drawing_positions(self) -> frozenset[Position]:
        """Those that would end the game if they came up once more."""
        return frozenset(p for p, count in self._seen.items() if count + 1 == DRAWING_OCCURRENCE)

    def go_to(self, ply: int) -> None:
        while self.ply > ply and self.undo():
            pass
        while self.ply < ply and self.redo():
            pass

    def copy(self) -> "Game":
        """The moves so far, as a game of their own."""
        game = Game(*self.rules.spec)
        game._steps = self._steps[: self.ply + 1]
        game.go_to(self.ply)
        return game
