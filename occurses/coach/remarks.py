"""Sentences that are written once, for the screen, a listener and a script.

They differ in how they name a line. The screen says "this diagonal" and draws it, and the others
give its coordinates.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..engine import Five
from ..rules import Move, Rules
from ..rules.base import in_words
from ..rules.notation import format_move
from ..session.events import Said
from ..session.phrases import line_name, listed, move_name, place, side_name
from ..session.scene import MARK_STYLES, Marks, Sign, Stroke
from ..tree import Node

Ghosts = Mapping[Move, str]  # the moves to draw as ghost marks, each with a label such as 2 or ?


class Namer:
    """The names of the sides, moves and lines in one message, as a listener gets them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def side(self, side: int) -> str:
        return side_name(self.rules, side)

    def move(self, move: Move) -> str:
        """Name a move. A square's bare number would pass for a count, so it gets its noun."""
        rules = self.rules
        if not rules.numbered:
            return move_name(rules, move)
        if move.origin is not None:
            return f"{place(rules, move.origin)} to {rules.square_name(move.square)}"
        square = place(rules, move.square)
        return f"{rules.show(move.mark)} at {square}" if rules.either_mark else square

    def move_by(self, side: int, move: Move) -> str:
        """Name a move with its side, as in "Chaos's 1 0 X"."""
        return f"{self.side(side)}'s {self.move(move)}"

    def played(self, node: Node) -> str:
        """Name a played move. The screen uses its number, which leaves room for two other moves."""
        assert node.move
        return self.move(node.move)

    def draw(self, lines: Sequence[Five]) -> None:
        """Have these lines drawn without naming them, if there is a screen."""

    def lines(self, lines: Sequence[Five]) -> str:
        """Name the rows, columns and diagonals of these lines, as in "row 2 and column 4"."""
        return listed([line_name(self.rules, track) for track in self._tracks(lines)])

    def where(self, lines: Sequence[Five]) -> str:
        """Say where these lines are, as in "in row 2" or "on this diagonal"."""
        preposition = "on" if "diagonal" in map(self._kind, self._tracks(lines)) else "in"
        return f"{preposition} {self.lines(lines)}"

    def _tracks(self, lines: Sequence[Five]) -> list[range]:
        return list(dict.fromkeys(self.rules.grid.track_of(line) for line, _ in lines))

    def _kind(self, track: range) -> str:
        across, down = self.rules.grid.heading(track[0], track[-1])
        if across and down:
            return "diagonal"
        return "column" if down else "row"


class ScriptNamer(Namer):
    """A namer that writes every move as `x y t`, so that a program can read it."""

    def move(self, move: Move) -> str:
        return format_move(self.rules, move)


class ScreenNamer(Namer):
    """A namer that points at lines, and remembers them so that they can be drawn."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.named: list[Five] = []

    def played(self, node: Node) -> str:
        return f"move {node.ply}"

    def draw(self, lines: Sequence[Five]) -> None:
        self.named += lines

    def lines(self, lines: Sequence[Five]) -> str:
        tracks, earlier = self._tracks(lines), self._tracks(self.named)
        self.draw(lines)
        kinds = list(map(self._kind, tracks))
        if len(tracks) > 2:
            return f"these {in_words(len(tracks))} lines"
        if len(tracks) == 2:
            is_alike = kinds[0] == kinds[1]
            return f"these two {kinds[0]}s" if is_alike else f"this {kinds[0]} and this {kinds[1]}"
        is_another = tracks[0] not in earlier and kinds[0] in map(self._kind, earlier)
        return f"a second {kinds[0]}" if is_another else f"this {kinds[0]}"


class Remark(NamedTuple):
    """A hint, caption or piece of feedback: its words, and the signs that it puts on the board."""

    said: Said
    marks: Marks = Marks()


def remark(
    rules: Rules, write: Callable[[Namer], str], ghosts: Ghosts | None = None, tip: str = ""
) -> Remark:
    """Write a message for the screen and a listener, and draw its ghost marks and lines."""
    screen = ScreenNamer(rules)
    said = Said(write(screen), write(Namer(rules)), tip)
    strokes = [Stroke(line, f"thin {MARK_STYLES[mark]}") for line, mark in screen.named]
    return Remark(said, Marks(strokes, signs=ghost_signs(ghosts or {})))


def numbered(moves: Sequence[Move]) -> Ghosts:
    """Label a line of play 1, 2, 3 and so on, to be drawn as ghost marks."""
    return {move: str(number) for number, move in enumerate(moves, 1)}


def ghost_signs(ghosts: Ghosts) -> dict[tuple[int | None, int], Sign]:
    """Make the signs that draw suggested moves on the board, as a small x or o with a label.

    In Morris a suggestion stays on show when the player picks up the piece that it moves.
    """
    return {
        (held, move.square): Sign(
            [(move.mark.lower(), f"thin {MARK_STYLES[move.mark]}"), (label, "plain")]
        )
        for move, label in ghosts.items()
        for held in (None, move.origin)
    }
