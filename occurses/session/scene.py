"""The scene: a plain value that describes what a mode shows. The screen can draw any of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..rules import Outcome, Rules
from ..tree import Node
from .events import Said

Style = str  # such as "plain", "bold", "accent", "good" or "bad"
Text = tuple[str, Style]
Clickable = tuple[str, Style, str]  # a Text with the key or command that a click on it sends
MARK_STYLES: dict[str, Style] = {"X": "cross", "O": "nought"}

# In `Scene.commands`, these stand for keys that belong to the screen and not to a mode.
MOVING = "moving"  # the keys that make a move
NUMBERS = "numbers"  # the key that numbers the marks
MENU = "menu"


def listed_move(number: str, name: str, mark: str) -> list[Text]:
    """Style a move for a list: its number is dim, and its last word has the mark's colour."""
    where, space, last = name.rpartition(" ")
    return [(f"{number}. ", "dim"), (where + space, "plain"), (last, MARK_STYLES[mark])]


class Stroke(NamedTuple):
    """A stroke through a line of squares, or from one square to another."""

    squares: Sequence[int]
    style: Style


class Sign(NamedTuple):
    """What stands in an empty square or beside a mark. An x or o in it is drawn as a ghost."""

    texts: Sequence[Text]
    sentence: str = ""  # shown while the cursor is on the square
    link: Sequence[int] = ()  # These squares are joined while the cursor is on the square.


class Marks(NamedTuple):
    """The annotations on a board, such as a hint's lines and suggested moves.

    The X and O that have been played are not among them.
    """

    strokes: Sequence[Stroke] = ()
    area: Sequence[int] = ()  # the upper left and lower right square of an area to frame
    signs: Mapping[tuple[int | None, int], Sign] = {}  # by the piece in hand, if any, and square


class Seat(NamedTuple):
    """One player, as the panel beside the board shows them."""

    titles: Sequence[str]
    style: Style
    is_to_move: bool
    goal: str = ""


class Chart(NamedTuple):
    """A chart under the board, with a column for each position from the start."""

    labels: Sequence[str]  # one for each row
    columns: Sequence[Sequence[Clickable]]  # Each is two characters wide.


class Listing(NamedTuple):
    """A table that takes the board's place. A click on a row sends `select`."""

    columns: Mapping[str, int]  # each heading and its width; those of width 0 share what is left
    row: Callable[[int], Sequence[str]]  # called only for the rows in view
    length: int
    selected: int
    has_board: bool = False  # whether a small board beneath it shows the scene's position


class Offer(NamedTuple):
    """A line of the welcome. The screen puts the command's key before its text."""

    command: str
    text: str
    spoken: str = ""  # the sentence for a listener, if the text does not start with a verb

    def aloud(self) -> str:
        return self.spoken or f"Type '{self.command}' to {self.text[0].lower()}{self.text[1:]}."


class Scene(NamedTuple):
    rules: Rules
    node: Node  # the position, and the moves that led to it
    outcome: Outcome | None
    title: str
    seats: Sequence[Seat]
    may_number: bool  # whether the marks may be numbered in the order of play
    marks: Marks = Marks()
    notes: Sequence[str] = ()  # short lines under the seats; an empty one starts a new group
    moves: Sequence[Sequence[Clickable]] = ()  # rows to show in place of the plain list of moves
    chart: Chart | None = None
    listing: Listing | None = None
    welcome: Sequence[Offer] = ()  # the ways in, shown beside or under the first empty board
    banner: Sequence[str] = ()  # the lines that announce the end of a game
    ending_style: Style = "good"  # of the banner and the winning run
    caption: Said = Said()  # shown when there is no news
    comment: str = ""  # the player's own note on the move, which is cut to fit under the caption
    status: Sequence[str] = ()  # lines that stay in sight for as long as they are true
    legend: Sequence[tuple[str, str]] = ()  # the mode's own signs and their meanings, for the help
    commands: Sequence[str] = ()  # for the key bar, which drops the last ones if it lacks room
