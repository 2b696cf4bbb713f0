"""A tree of moves, and the cursors that walk it and add to it."""

from collections import Counter
from typing import Literal

from .rules import DRAW, IllegalMove, Move, Outcome, Position, Rules
from .rules.notation import format_board, format_move, parse_move

DRAWING_OCCURRENCE = 3  # A position that comes up this often draws the game.
Repeats = frozenset[Position]  # Each of these would draw the game if it came up once more.
Place = Literal["above", "beside", "below"]  # where a comment stands by its move in a saved game


class Node:
    """A position in a game's tree, with the move that led to it.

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
        """The nodes from the start of the game to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def previous(self) -> "Node":
        """The parent of a node that is known to have one."""
        assert self.parent
        return self.parent

    @property
    def continuation(self) -> "list[Node]":
        """The nodes that follow this one to the end of its line, without any side lines."""
        nodes, node = [], self
        while node.children:
            node = node.children[0]
            nodes.append(node)
        return nodes

    @property
    def repeats(self) -> Repeats:
        """The positions that would draw the game if they came up once more."""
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

    def absorb(self, other: "Node") -> None:
        """Merge the tree under `other` into the tree under this node.

        Missing moves, comments and grades are copied. A move that differs becomes a side line.
        """
        pairs = [(self, other)]
        while pairs:
            own, theirs = pairs.pop()
            own.comments += [each for each in theirs.comments if each not in own.comments]
            own.grade = own.grade or theirs.grade
            own_children = {child.move: child for child in own.children}
            for child in theirs.children:
                if (copied := own_children.get(child.move)) is None:
                    copied = Node(child.position, child.outcome, own, child.move, child.text)
                    own.children.append(copied)
                pairs.append((copied, child))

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


class Cursor:
    """A current position in a tree of moves, from which moves are played and taken back.

    Several cursors may share one tree, and each moves without moving the others.
    """

    def __init__(self, rules: Rules, node: Node) -> None:
        self.rules, self.root, self.node = rules, node.line[0], node
        self.resigned: int | None = None  # the side that gave up here
        self.is_cut_short = False  # whether play was ended here with no result, as in a won match
        self._seen = Counter(each.position for each in node.line)  # on the way here

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self.resigned is None:
            return self.node.outcome
        return self.rules.resignation(self.position, self.resigned)

    @property
    def is_over(self) -> bool:
        return self.is_cut_short or self.outcome is not None

    @property
    def was_ended_early(self) -> bool:
        """Whether the game ended by `resign` or `cut_short`, and not by its last move."""
        return self.is_cut_short or self.resigned is not None

    @property
    def moves(self) -> list[str]:
        """The moves so far, each as `x y t`."""
        return [node.text for node in self.line[1:]]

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
        """The board that the game began with, or None if that is the usual one."""
        position = self.root.position
        return None if position == self.rules.start else format_board(self.rules, position)

    @property
    def as_one_line(self) -> str:
        """The starting board, if it is unusual, and the moves, as `:position` takes them."""
        return ", ".join([self.start, *self.moves] if self.start else self.moves)

    @property
    def undone(self) -> list[Node]:
        """The moves that `redo` would replay, in order."""
        return self.node.continuation

    def agrees_with(self, other: "Cursor") -> bool:
        """Tell whether a cursor in another tree has come by the same moves to the same ending."""
        ends_alike = (self.resigned, self.is_cut_short) == (other.resigned, other.is_cut_short)
        return ends_alike and self.moves == other.moves

    def twin(self) -> "Cursor":
        """Return a copy of this cursor that shares its tree of moves, but moves on its own."""
        twin = Cursor(self.rules, self.node)
        twin.resigned, twin.is_cut_short = self.resigned, self.is_cut_short
        return twin

    def fresh(self) -> "Cursor":
        """Return a cursor in a new tree with the same starting position, and no moves."""
        return Cursor(self.rules, Node(self.root.position, self.root.outcome))

    def explore(self, line: str) -> None:
        """Make a move as a side line, or step into it if it has been played here before."""
        self._check_not_over()
        move = parse_move(self.rules, self.position, line)
        self.rules.check(self.position, move)
        self.enter(move)

    def enter(self, move: Move) -> None:
        """Make a move as `explore` does, when the rules have checked it already."""
        node = next((child for child in self.node.children if child.move == move), None)
        if node is None:
            node = self.after(move)
            self.node.children.append(node)
        self.node = node
        self._seen[self.position] += 1

    def advance(self, line: str) -> None:
        """Make a move of the game's own line. What was played from here becomes a side line."""
        self.explore(line)
        self.node.promote()

    def after(self, move: Move) -> Node:
        """Return the node that a legal move would lead to, without adding it to the tree."""
        position = self.rules.play(self.position, move)
        outcome = self.rules.outcome(position, move)
        if self._seen[position] + 1 == DRAWING_OCCURRENCE:
            outcome = Outcome(DRAW, "the same position came up three times")
        return Node(position, outcome, self.node, move, format_move(self.rules, move))

    def resign(self, side: int) -> None:
        self._check_not_over()
        self.resigned = side

    def cut_short(self) -> None:
        """End the game here, with no result."""
        self._check_not_over()
        self.is_cut_short = True

    def _check_not_over(self) -> None:
        if self.is_over:
            raise IllegalMove("the game is over")

    def undo(self) -> bool:
        """Take a move back. Return False if there is none."""
        if self.was_ended_early:
            self.resigned, self.is_cut_short = None, False
        elif self.node.parent:
            self._seen[self.position] -= 1
            if not self._seen[self.position]:
                del self._seen[self.position]
            self.node = self.node.parent
        else:
            return False
        return True

    def go_to(self, node: Node) -> None:
        self.node, self.resigned, self.is_cut_short = node, None, False
        self._seen = Counter(each.position for each in node.line)

    def back_to(self, node: Node) -> None:
        """Go back to an earlier node of this line. For a near one, this is quicker than `go_to`."""
        while self.node is not node:
            self.undo()

    def replay_to(self, last: Node) -> None:
        """Start again, and play the moves that lead to `last` in another tree with the same start.

        Any other moves that this tree has stay in it as side lines.
        """
        self.go_to(self.root)
        for node in last.line[1:]:
            self.advance(node.text)
