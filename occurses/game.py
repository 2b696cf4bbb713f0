"""One game: a starting position, a tree of moves, and the place in it that play has reached."""

from collections import Counter
from typing import Literal

from .rules import DEFAULT_GAME, DRAW, SIDES, IllegalMove, Move, Outcome, Position, Size, find_rules
from .rules.notation import format_board, format_move, parse_board, parse_move

DRAWING_OCCURRENCE = 3
Place = Literal["above", "beside", "below"]  # where a comment stands by its move in a saved game


class Node:
    """A position and the move that led to it. Only its children and comments ever change."""

    __slots__ = ("children", "comments", "move", "outcome", "parent", "ply", "position", "text")

    def __init__(
        self,
        position: Position,
        outcome: Outcome | None,
        parent: "Node | None" = None,
        move: Move | None = None,
        text: str = "",
    ) -> None:
        self.position, self.outcome = position, outcome
        self.parent, self.move, self.text = parent, move, text
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Node] = []  # the first continues this line; the rest are side lines
        self.comments: list[tuple[Place, str]] = []  # each from its # on

    @property
    def line(self) -> "list[Node]":
        """From the start to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def promote(self) -> None:
        """Make this the move that continues its parent's line."""
        if self.parent:
            self.parent.children.remove(self)
            self.parent.children.insert(0, self)


class Game:
    """The only place where moves are checked and recorded.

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
        self.rules = rules = find_rules(name, rule, size and (*size,))
        start = rules.start
        if position is not None:
            start = parse_board(rules, position)
            rules.check_ending(start.cells)
        self.root = self.node = Node(start, rules.outcome(start))
        self.resigned: int | None = None  # the side that gave up here
        self.undone: list[Node] = []  # what `redo` replays, the next move last
        self._undone_resignation: tuple[Node, int] | None = None  # where it was, and whose
        self._seen = Counter([start])

    def play(self, line: str) -> None:
        """Make a move such as "1 2 X". UnreadableMove and IllegalMove leave the game as it was."""
        parent = self.node
        self.explore(line)
        # A program may search by `play` and `undo`, and must not fill the memory with its tries.
        parent.children, self.node.children = [self.node], []

    def undo(self) -> bool:
        """Take a move back. False if there is none."""
        if self.resigned is not None:
            self._undone_resignation, self.resigned = (self.node, self.resigned), None
            return True
        if self.node.parent is None:
            return False
        self._seen[self.position] -= 1
        if not self._seen[self.position]:
            del self._seen[self.position]
        self.undone.append(self.node)
        self.node = self.node.parent
        return True

    def redo(self) -> bool:
        """Replay a move that was taken back. False if there is none."""
        if self.outcome:
            return False
        if self._undone_resignation and self._undone_resignation[0] is self.node:
            self.resign(self._undone_resignation[1])
            return True
        if not self.undone:
            return False
        self.node = self.undone.pop()
        self._seen[self.position] += 1
        return True

    def copy(self) -> "Game":
        """The same moves, and those that `redo` would replay, as a game of their own."""
        game = self.fresh()
        for node in [*self.line[1:], *reversed(self.undone)]:
            game.node.children = [
                Node(node.position, node.outcome, game.node, node.move, node.text)
            ]
            game.node = game.node.children[0]
        game.go_to(game.node)
        for _ in self.undone:
            game.undo()
        game.resigned = self.resigned
        return game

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
        return [node.text for node in self.line[1:]]

    @property
    def legal_moves(self) -> list[str]:
        """Every move that `play` would take now."""
        moves = [] if self.outcome else self.rules.moves(self.position)
        return [format_move(self.rules, move) for move in moves]

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        if self.resigned is None:
            return self.node.outcome
        return self.rules.resignation(self.position, self.resigned)

    # For the rest of the package

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def ply(self) -> int:
        return self.node.ply

    @property
    def line(self) -> list[Node]:
        return self.node.line

    @property
    def start(self) -> str | None:
        """The board that the game began with, unless that is the usual one."""
        position = self.root.position
        return None if position == self.rules.start else format_board(self.rules, position)

    @property
    def sequel(self) -> list[Node]:
        """The moves that go on from here, less a plain run of undone ones, which nobody keeps."""
        chain = [self.node, *reversed(self.undone)]
        plain = all(node.children == chain[at + 1 : at + 2] for at, node in enumerate(chain))
        return (
            [] if plain and not any(node.comments for node in self.undone) else self.node.children
        )

    @property
    def has_side_lines(self) -> bool:
        return bool(self.sequel) or any(len(node.children) > 1 for node in self.line[:-1])

    def fresh(self) -> "Game":
        """The same start, with no moves."""
        return Game(*self.rules.spec, self.start)

    def explore(self, line: str) -> None:
        """Make a move, and keep all that was played from here before."""
        if self.outcome:
            raise IllegalMove("the game is over")
        move = parse_move(self.rules, self.position, line)
        self.rules.check(self.position, move)
        node = next((child for child in self.node.children if child.move == move), None)
        if node is None:
            node = self.after(move)
            self.node.children.append(node)
        self.undone, self._undone_resignation = [node], None
        self.redo()

    def advance(self, line: str) -> None:
        """Make a move of the game's own line. What was played from here becomes a side line."""
        self.explore(line)
        self.node.promote()

    def after(self, move: Move) -> Node:
        """Where a legal move would lead. The tree does not hold it."""
        position = self.rules.play(self.position, move)
        outcome = self.rules.outcome(position, move)
        if self._seen[position] + 1 == DRAWING_OCCURRENCE:
            outcome = Outcome(DRAW, "the same position came up three times")
        return Node(position, outcome, self.node, move, format_move(self.rules, move))

    def resign(self, side: int) -> None:
        if self.outcome:
            raise IllegalMove("the game is over")
        self.resigned = side

    def go_to(self, node: Node) -> None:
        """To any node of this game's tree."""
        self.node, self.resigned = node, None
        self.undone, self._undone_resignation = [], None
        self._seen = Counter(each.position for each in node.line)

    def __reduce__(self) -> tuple[object, ...]:
        # Node by node, `pickle` and `deepcopy` would overflow the stack in a long game.
        later = [node.text for node in reversed(self.undone)]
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
