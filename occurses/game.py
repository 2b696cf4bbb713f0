"""The Game class, through which other programs play a game."""

from .rules import DEFAULT_GAME, SIDES, Size, find_rules
from .rules.notation import format_move, parse_board
from .tree import Cursor, Node


class Game(Cursor):
    """A game that checks its moves and records them.

    The arguments are those of `--game`, `--rule` and `--size`, and a board to start from; a wrong
    one is a ValueError. The public members are `play`, `undo`, `redo`, `copy`, `board`, `turn`,
    `moves`, `legal_moves` and `outcome`.
    """

    def __init__(
        self,
        name: str = DEFAULT_GAME,
        rule: str | None = None,
        size: Size | None = None,
        position: str | None = None,
    ) -> None:
        if size is not None:
            size = (*size,)  # A caller may give a list.
        rules = find_rules(name, rule, size)
        start = rules.start
        if position is not None:
            start = parse_board(rules, position)
            rules.check_ending(start.cells)
        super().__init__(rules, Node(start, rules.outcome(start)))

    def play(self, line: str) -> None:
        """Make a move such as "1 2 X". UnreadableMove and IllegalMove leave the game as it was."""
        parent = self.node
        self.explore(line)
        # A program may search by `play` and `undo`, and must not fill the memory with its tries.
        parent.children, self.node.children = [self.node], []

    def redo(self) -> bool:
        """Replay a move that was taken back. Return False if there is none."""
        if self.outcome or not self.node.children:
            return False
        self.explore(self.node.children[0].text)
        return True

    def copy(self) -> "Game":
        """Return a separate game with the same moves, and with those that `redo` would replay."""
        game = Game(*self.rules.spec, self.start)
        game.root.absorb(self.root)
        game.go_to([game.root, *game.undone][self.ply])
        return game

    @property
    def board(self) -> list[str]:
        """The rows of the board, top first."""
        return self.rules.grid.split(self.rules.show(self.position.cells))

    @property
    def turn(self) -> str:
        """Who is to move: "p1" or "p2"."""
        return SIDES[self.position.side]

    @property
    def legal_moves(self) -> list[str]:
        """Every move that `play` would take now."""
        moves = [] if self.outcome else self.rules.moves(self.position)
        return [format_move(self.rules, move) for move in moves]

    def __reduce__(self) -> tuple[object, ...]:
        """Let `pickle` and `deepcopy` copy the moves as text.

        Node by node, they would overflow the stack in a long game.
        """
        later = [node.text for node in self.undone]
        return _rebuilt, ((*self.rules.spec, self.start), self.moves, later)


def _rebuilt(
    arguments: tuple[str, str | None, Size, str | None], moves: list[str], undone: list[str]
) -> Game:
    game = Game(*arguments)
    for move in [*moves, *undone]:
        game.play(move)
    for _ in undone:
        game.undo()
    return game
