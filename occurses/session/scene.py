"""What a mode shows, as a plain value. The screen and the spoken mode show any of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..game import Node
from ..rules import Outcome, Rules
from .events import Said

Style = str  # such as "plain", "bold", "accent", "good" or "bad"
Text = tuple[str, Style]
Link = tuple[str, Style, str]  # and the key or command that a click on it stands for, if any
MARK_STYLES: dict[str, Style] = {"X": "cross", "O": "nought"}
# Among a scene's commands, the screen's own keys: to make a move, number the marks, open the menu.
MOVING, NUMBERS, MENU = "moving", "numbers", "menu"


class Stroke(NamedTuple):
    """Along a row, a column or a diagonal; or from one square to another."""

    squares: Sequence[int]
    style: Style


class Sign(NamedTuple):
    """In place of an empty square, or beside a mark. An x or an o in it is a ghost mark."""

    texts: Sequence[Text]
    sentence: str = ""  # it is said while the cursor is there
    link: Sequence[int] = ()  # and these squares are joined


class Marks(NamedTuple):
    """What is drawn on the board."""

    strokes: Sequence[Stroke] = ()
    area: Sequence[int] = ()  # its first and last square
    signs: Mapping[tuple[int | None, int], Sign] = {}  # by the piece in hand, if any, and square


class Seat(NamedTuple):
    titles: Sequence[str]
    style: Style
    is_to_move: bool
    goal: str = ""


class Chart(NamedTuple):
    """Under the board, with a column for each position from the start."""

    labels: Sequence[str]  # of its rows
    columns: Sequence[Sequence[Link]]  # each two characters wide


class Listing(NamedTuple):
    """In the board's place, with the board small beneath it unless that is empty."""

    columns: Mapping[str, int]  # each heading and its width; those of 0 share what is left
    row: Callable[[int], Sequence[str]]  # asked only for the rows in view
    length: int
    selected: int
    command: str  # that selects a row by its number, from 1


class Scene(NamedTuple):
    rules: Rules
    node: Node  # the position, and the moves that led to it
    outcome: Outcome | None
    result_line: str  # that follows the rows of the board
    title: str
    seats: Sequence[Seat]
    standing: Said  # whose turn it is, or how the game ended
    may_number: bool  # the marks, in the order of play
    marks: Marks = Marks()
    notes: Sequence[str] = ()  # short lines; an empty one parts them into groups
    moves: Sequence[Link] = ()  # a line each, in place of the plain list of the moves so far
    chart: Chart | None = None
    listing: Listing | None = None
    banner: Sequence[str] = ()
    ending_style: Style = "good"  # of the banner and the winning run
    caption: Said = Said()  # for when there is no news
    status: Sequence[str] = ()  # what stays true until further notice
    legend: Sequence[tuple[str, str]] = ()  # its own signs, each with its meaning, for the help
    commands: Sequence[str] = ()  # the names of those worth showing, where they apply
