"""Stepping through a game and its side lines in a study."""

from ..record import Record
from ..tree import Cursor, Node


class Navigator:
    """A study's own position in a game or match. Moving it leaves the game as it is."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.shown = record.present  # the round on show
        self.game = Cursor(record.game.rules, record.game.node)  # at the position on show
        self.line = self._line_through(self.node)  # what stepping back and forward goes through

    @property
    def node(self) -> Node:
        return self.game.node

    @property
    def round(self) -> Cursor:
        """The round on show as it was played, even if `undo` is looking back over it."""
        return self.shown.played

    @property
    def is_in_side_line(self) -> bool:
        return self.node not in self.round.line

    @property
    def game_on_show(self) -> Cursor:
        """The game at the position on show, including a resignation there, which `game` lacks."""
        return self.round if self.node is self.round.node else self.game

    @property
    def has_branches(self) -> bool:
        """Whether other moves were tried in place of the one on show."""
        return self.node.parent is not None and len(self.node.parent.children) > 1

    @property
    def next_branch(self) -> Node:
        """The next move that was tried in place of the one on show, or else the first."""
        siblings = self.node.previous.children
        return siblings[(siblings.index(self.node) + 1) % len(siblings)]

    @property
    def last_played(self) -> Node:
        """The last node of the game's own line that leads to the position on show."""
        played = self.round.line
        return next(node for node in reversed(self.game.line) if node in played)

    @property
    def side_line_start(self) -> Node:
        """The first move of the innermost side line on show."""
        played = self.round.line
        return next(
            node
            for node in reversed(self.game.line)
            if node.parent and (node.parent in played or node.parent.children[0] is not node)
        )

    def neighbour(self, steps: int) -> Node:
        """Return the node so many steps ahead or back. A match counts as one long line."""
        first, last = self.record.played[0], self.record.played[-1]
        if self.round is not first:
            nodes = [*first.line, *self.line]
        elif self.round is not last and self.node is first.node:
            nodes = [*first.line, *last.line]
        else:
            nodes = self.line
        index = nodes.index(self.node) + steps
        return nodes[max(0, min(index, len(nodes) - 1))]

    def go_to(self, node: Node) -> None:
        """Show a node of either round. The line stays the same if the node is on it."""
        root = node.line[0]
        if root is not self.round.root:
            self.shown = next(each for each in self.record.rounds if each.game.root is root)
            self.game = Cursor(self.game.rules, node)
        self.game.go_to(node)
        if node not in self.line:
            self.line = self._line_through(node)

    def switch_to(self, node: Node) -> None:
        """Show a node, and make stepping forward follow the game or side line that it belongs to.

        `go_to` would keep to the present line if that passes through the node.
        """
        self.go_to(node)
        self.line = self._line_through(node)

    def _line_through(self, node: Node) -> list[Node]:
        played = self.round.line
        nodes = played if node in played else node.line
        return nodes + nodes[-1].continuation
