"""A game is a starting position, a tree of moves, and the place in it that play has reached."""

from collections import Counter
from typing import Literal, NamedTuple

from .rules import DEFAULT_GAME, DRAW, SIDES, IllegalMove, Move, Outcome, Position, Size, find_rules
from .rules.notation import format_board, format_move, parse_board, parse_move

DRAWING_OCCURRENCE = 3  # A position that comes up this often draws the game.
Repeats = frozenset[Position]  # Each of these would draw the game if it came up once more.
Place = Literal["above", "beside", "below"]  # where a comment stands by its move in a saved game


class Node:
    """A Node is a position in a game's tree, with the move that led to it.

    Only its children, comments and grade ever change.
    """

    __slots__ = (
        "children",
        "comments",
        "grade",
        "move",
        "outcome",
        "parent",
        "ply",
        "position",
        "text",
    )

    def __init__(
        self,
        position: Position,
        outcome: Outcome | None,
        parent: "Node | None" = None,
        move: Move | None = None,
        text: str = "",
    ) -> None:
        self.position, self.outcome = position, outcome
        self.parent, self.move, self.text = parent, move, text  # `text` is the move as `x y t`.
        self.ply: int = parent.ply + 1 if parent else 0  # the number of moves that led here
        # The first child continues this line, and the others start side lines.
        self.children: list[Node] = []
        self.comments: list[tuple[Place, str]] = []  # Each text starts with its #.
        self.grade = ""  # the signs that a saved game had after the move, such as ! or ??

    @property
    def line(self) -> "list[Node]":
        """List the nodes from the start of the game to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def previous(self) -> "Node":
        """Give the parent of a node that is known to have one."""
        assert self.parent
        return self.parent

    @property
    def continuation(self) -> "list[Node]":
        """List the nodes after this one, taking the first child each time."""
        nodes, node = [], self
        while node.children:
            node = node.children[0]
            nodes.append(node)
        return nodes

    @property
    def repeats(self) -> Repeats:
        """Give the positions that would draw the game if they came up once more."""
        if self.move is None or self.move.origin is None:  # Only moving a piece can repeat one.
            return frozenset()
        seen = Counter(node.position for node in self.line)
        return frozenset(each for each, count in seen.items() if count + 1 == DRAWING_OCCURRENCE)

    def promote(self) -> None:
        """Make this the move that continues its parent's line."""
        if self.parent:
            self.parent.children.remove(self)
            self.parent.children.insert(0, self)

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the tree."""
        if self.parent:
            self.parent.children.remove(self)

    def includes(self, other: "Node") -> bool:
        """Tell whether the tree from this node has every move, comment and grade of another."""
        pairs = [(self, other)]
        while pairs:
            own, theirs = pairs.pop()
            if not set(own.comments) >= set(theirs.comments) or theirs.grade not in ("", own.grade):
                return False
            own_children = {child.move: child for child in own.children}
            for child in theirs.children:
                if child.move not in own_children:
                    return False
                pairs.append((own_children[child.move], child))
        return True

    def add_comment(self, place: Place, text: str) -> None:
        self.comments.append((place, text))

    def set_note(self, text: str) -> None:
        """Set the note on this move, which is the comment on the same line in a saved game."""
        self._drop_comment_beside()
        self.comments.insert(0, ("beside", f"# {text}"))

    def erase_note(self) -> None:
        """Erase this move's note, for the `note` command with no text.

        The note is the comment on the move's own line in a saved game. If the move has none, the
        comments on the lines above and below it are erased instead.
        """
        if not self._drop_comment_beside():
            self.comments = []

    def _drop_comment_beside(self) -> bool:
        for comment in self.comments:
            if comment[0] == "beside":
                self.comments.remove(comment)
                return True
        return False


class End(NamedTuple):
    """An End is the point at which a game is saved: its last move, and any resignation."""

    node: Node
    resigned: int | None  # the side that gave up there


class Game:
    """A Game checks moves and records them. Nothing else does.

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
        self.rules = rules = find_rules(name, rule, size)
        start = rules.start
        if position is not None:
            start = parse_board(rules, position)
            rules.check_ending(start.cells)
        self.root = self.node = Node(start, rules.outcome(start))
        self.resigned: int | None = None  # the side that gave up here
        self.is_as_opened = False  # True from reading it from a file until somebody plays on
        self._end_ahead: End | None = None  # the game's end, while `undo` only looks back from it
        self._seen = Counter([start])  # how often each position has come up on the way here

    def play(self, line: str) -> None:
        """Make a move such as "1 2 X". UnreadableMove and IllegalMove leave the game as it was."""
        parent = self.node
        self.explore(line)
        # A program may search by `play` and `undo`, and must not fill the memory with its tries.
        parent.children, self.node.children = [self.node], []
        self._end_ahead, self.is_as_opened = None, False

    def undo(self) -> bool:
        """Take a move back. Give False if there is none."""
        if self.resigned is None and self.node.parent is None:
            return False
        if self.outcome or self.is_as_opened:
            self._end_ahead = self.end
        if self.resigned is not None:
            self.resigned = None
        elif self.node.parent:
            self._seen[self.position] -= 1
            if not self._seen[self.position]:
                del self._seen[self.position]
            self.node = self.node.parent
        return True

    def redo(self) -> bool:
        """Replay a move that was taken back. Give False if there is none."""
        end = self.end
        if self.outcome:
            return False
        if end.node is self.node and end.resigned is not None:
            self.resign(end.resigned)
        elif self.node.children:
            self.advance(self.node.children[0].text)
        else:
            return False
        return True

    def copy(self) -> "Game":
        """Make a separate game with the same moves, and with those that `redo` would replay."""
        game = self.fresh()
        last = game.root
        for node in [*self.line[1:], *self.undone]:
            last.children = [Node(node.position, node.outcome, last, node.move, node.text)]
            last = last.children[0]
        game.go_to(last.line[self.ply])
        game.resigned = self.resigned
        return game

    @property
    def board(self) -> list[str]:
        """Give the rows of the board, top first."""
        return self.rules.grid.split(self.rules.show(self.position.cells))

    @property
    def turn(self) -> str:
        """Say who is to move: "p1" or "p2"."""
        return SIDES[self.position.side]

    @property
    def moves(self) -> list[str]:
        """List the moves so far, as `play` takes them."""
        return [node.text for node in self.line[1:]]

    @property
    def legal_moves(self) -> list[str]:
        """List every move that `play` would take now."""
        moves = [] if self.outcome else self.rules.moves(self.position)
        return [format_move(self.rules, move) for move in moves]

    @property
    def outcome(self) -> Outcome | None:
        """Say how the game ended, or give None while it goes on."""
        if self.resigned is None:
            return self.node.outcome
        return self.rules.resignation(self.position, self.resigned)

    # The members below are for the rest of the package, and are not public.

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
        """Give the board that the game began with, or None if that is the usual one."""
        position = self.root.position
        return None if position == self.rules.start else format_board(self.rules, position)

    @property
    def as_one_line(self) -> str:
        """Give the starting board, if it is unusual, and the moves, as `:position` takes them."""
        return ", ".join([self.start, *self.moves] if self.start else self.moves)

    @property
    def undone(self) -> list[Node]:
        """List the moves that `redo` would replay, in order."""
        return self.node.continuation

    @property
    def end(self) -> End:
        """Give the point that is saved and scored as this game's last.

        That is the position on show, with one exception. In a game that is finished, or that nobody
        has played on since it was opened, `undo` only looks back: the end stays until a different
        move is played.
        """
        return self._end_ahead or End(self.node, self.resigned)

    @property
    def is_looking_back(self) -> bool:
        """Tell whether `undo` has stepped back from the game's `end` without changing it."""
        return self._end_ahead is not None

    def fresh(self) -> "Game":
        """Make a game with the same rules and starting position, and no moves."""
        return Game(*self.rules.spec, self.start)

    def explorer_at(self, node: Node) -> "Game":
        """Make a second game on the same tree, which can move without moving this one."""
        other = self.fresh()
        other.root = self.root
        other.go_to(node)
        return other

    def at_end(self) -> "Game":
        """Give the game to save and score, including moves that `undo` has only stepped back over.

        See `end` for when that happens. The result is this game itself, or a second Game that
        shares its tree and stands at the last move.
        """
        if self._end_ahead is None:
            return self
        game = self.explorer_at(self._end_ahead.node)
        game.resigned = self._end_ahead.resigned
        return game

    def mark_as_opened(self) -> None:
        """Protect a game that was just read from a file from being shortened by `undo`.

        Until somebody plays on, `undo` shows earlier positions, but the game is still saved as
        standing at its last move.
        """
        self.is_as_opened = True

    def explore(self, line: str) -> None:
        """Make a move as a side line, or step into it if it has been played here before."""
        if self.outcome:
            raise IllegalMove("the game is over")
        move = parse_move(self.rules, self.position, line)
        self.rules.check(self.position, move)
        node = next((child for child in self.node.children if child.move == move), None)
        if node is None:
            node = self.after(move)
            self.node.children.append(node)
        self.node = node
        self._seen[self.position] += 1

    def advance(self, line: str) -> None:
        """Make a move of the game's own line. What was played from here becomes a side line."""
        parent = self.node
        self.explore(line)
        was_before_end = self.is_looking_back and parent is not self.end.node
        if was_before_end and self.node is parent.children[0]:  # It is the same move as before.
            if self.end == End(self.node, None):
                self._end_ahead = None
        else:
            self.node.promote()
            self._end_ahead, self.is_as_opened = None, False

    def replay_to(self, last: Node) -> None:
        """Start again, and play the moves that lead to `last` in another game with the same start.

        Any other moves that this game has stay in it as side lines.
        """
        self.go_to(self.root)
        for node in last.line[1:]:
            self.advance(node.text)

    def after(self, move: Move) -> Node:
        """Give the node that a legal move would lead to, without adding it to the tree."""
        position = self.rules.play(self.position, move)
        outcome = self.rules.outcome(position, move)
        if self._seen[position] + 1 == DRAWING_OCCURRENCE:
            outcome = Outcome(DRAW, "the same position came up three times")
        return Node(position, outcome, self.node, move, format_move(self.rules, move))

    def resign(self, side: int) -> None:
        if self.outcome:
            raise IllegalMove("the game is over")
        if self.end != End(self.node, side):
            self.is_as_opened = False
        self.resigned, self._end_ahead = side, None

    def go_to(self, node: Node) -> None:
        """Go to any node of this game's tree, which then is the game's end."""
        self.node, self.resigned, self._end_ahead = node, None, None
        self._seen = Counter(each.position for each in node.line)

    def back_to(self, node: Node) -> None:
        """Go back to an earlier node of this line. For a near one, this is quicker than `go_to`."""
        while self.node is not node:
            self.undo()
        self._end_ahead = None

    def make_own_line(self, last: Node) -> None:
        """Make the moves that lead to `last` the game's main line, and go to `last`.

        The old main line becomes a side line.
        """
        for node in last.line:
            node.promote()
        self.go_to(last)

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
