"""The Frame that the screen paints, and helpers that measure and wrap text."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..session.scene import Clickable, Style, Text
from ..streams import printable

GAP: Text = ("", "plain")

TO_ASCII = str.maketrans(
    "┌┐└┘├┤┬┴┼─│╔╗╚╝═║╭╮╰╯┏┓┗┛━┃╲╱█▇▆▅▄▃▂░►▲▼◄→←↑↓↘↖↙↗•·…",
    "+++++++++-|####=#..''****=#\\/#12345_:>^v<><^v\\\\//*..",
)
FILLER = "\0"  # While text is wrapped, this stands for the second column of a wide character.
TIE = "\1"  # And this stands for a space at which no line may break.
MOVE = re.compile(
    r"""
    \b\d+[ ]\d+ ([ ]\d[ ]\d | [ ](?P<mark>[XO0]))?\b  # "1 2", "1 1 2 2" or "1 2 X"
    | \b[Ss]quare[ ]\d+ ([ ]to[ ]\d+)?\b              # "square 5" or "square 5 to 6"
    """,
    re.VERBOSE,
)
# No line breaks inside a move, a count such as "3 moves", or after a key such as "[w]".
UNBROKEN = re.compile(rf"\b\d+[ ]moves?\b | \[\w\][ ] | {MOVE.pattern}", re.VERBOSE)


class Span(NamedTuple):
    y: int
    x: int
    text: str
    style: Style


class Area(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.top + self.height // 2, self.left + self.width // 2


class Spot(NamedTuple):
    """A square under the mouse. Its `half` is 0 on the left and 1 on the right."""

    square: int
    half: int


Target = Spot | int | str  # a square, a row of a menu, or a key or command


@lru_cache(maxsize=4096)
def columns(text: str) -> int:
    """Count the columns that the text takes on a terminal."""
    if len(text) != 1:
        return len(text) if text.isascii() else sum(map(columns, text))
    is_korean_ending = "\u1160" <= text <= "\u11ff"  # It joins the character before it.
    if is_korean_ending or unicodedata.category(text) in ("Mn", "Me", "Cf"):  # accents, joiners
        return 0
    return 2 if unicodedata.east_asian_width(text) in ("W", "F") else 1


def narrow_only(text: str) -> str:
    """Replace wide characters by ?? and drop those of no width, so each fills one column."""
    return "".join(c if columns(c) == 1 else "?" * columns(c) for c in text)


def cut(text: str, width: int) -> str:
    """Drop characters from the end until the text fits so many columns."""
    width = max(0, width)
    while columns(text) > width:
        # A very long text is first cut to four characters a column, which leaves room for accents.
        text = text[: min(len(text) - 1, 4 * width)]
    return text


def fitted(text: str, width: int) -> str:
    """Pad or shorten the text to exactly this width."""
    text = text if columns(text) <= width else f"{cut(text, width - 1)}…"
    return text + " " * (width - columns(text))


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines of at most this width, but never inside a move."""
    filled = "".join(c + FILLER * (columns(c) - 1) for c in printable(text))
    tied = UNBROKEN.sub(lambda found: found[0].replace(" ", TIE), filled)
    lines = textwrap.wrap(tied, max(2, width), break_on_hyphens=False)
    return [line.replace(FILLER, "").replace(TIE, " ") for line in lines]


def abridged(text: str, height: int, width: int) -> list[str]:
    """Wrap text into at most so many lines, and end it with … if some is left out."""
    lines = wrap(text[: 2 * height * width], width)  # The rest could not fit, and may be very long.
    if len(lines) > height:
        lines[height - 1 :] = [f"{cut(lines[height - 1], width - 1)}…"]
    return lines


def wrap_moves(text: str, width: int) -> list[str]:
    """Break a game or board only after a comma or slash, so that it can be pasted back."""
    words = " ".join(part.replace(" ", "_") for part in re.split(r"(?<=[,/]) ?", text))
    return [line.replace("/ ", "/").replace("_", " ") for line in wrap(words, width)]


def window(count: int, room: int, focus: int) -> range:
    """Choose as many of `count` things as there is room for, with `focus` near the middle."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + room))


class Frame:
    """One picture of the screen: its styled text, and the areas that can be clicked."""

    def __init__(self, height: int, width: int, ascii_only: bool = False) -> None:
        self.height = height
        self.width = width
        self.ascii_only = ascii_only
        self.spans: list[Span] = []  # Later ones cover earlier ones.
        self.caret = (0, 0)  # where the terminal's own cursor goes
        self.targets: list[tuple[Area, Target]] = []  # what a click there means
        self.scroll_limit = 0  # how far the page on show can scroll

    def put(self, y: int, x: int, text: str, style: Style = "plain") -> None:
        surely_fits = 0 <= x <= self.width - 2 * len(text)  # Most text does, and measuring is slow.
        if not (surely_fits and text.isprintable()):
            if x < 0:
                text, x = text[-x:], 0
            text = cut(printable(text), self.width - x)
        if self.ascii_only and not text.isascii():
            text = narrow_only(text).translate(TO_ASCII).encode("ascii", "replace").decode()
        if text and 0 <= y < self.height:
            self.spans.append(Span(y, x, text, style))

    def write(self, y: int, x: int, texts: Sequence[Text | Clickable]) -> None:
        """Put several texts one after the other, and make each Clickable a target for clicks."""
        for text, style, *target in texts:
            self.put(y, x, text, style)
            self.targets += [(Area(y, x, 1, columns(text)), each) for each in target]
            x += columns(text)

    def centre(self, y: int, texts: Sequence[Text | Clickable]) -> None:
        self.write(y, max(0, (self.width - sum(columns(text) for text, *_ in texts)) // 2), texts)

    def place_caret(self, y: int, x: int) -> None:
        self.caret = (max(0, min(y, self.height - 1)), max(0, min(x, self.width - 1)))

    def target_at(self, y: int, x: int) -> Target | None:
        for area, target in reversed(self.targets):
            if area.top <= y < area.bottom and 0 <= x - area.left < area.width:
                is_right = x - area.left > area.width // 2
                return target._replace(half=is_right) if isinstance(target, Spot) else target
        return None

    @property
    def squares(self) -> set[int]:
        """The squares that are in view."""
        return {target.square for _, target in self.targets if isinstance(target, Spot)}
