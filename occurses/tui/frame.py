"""A finished picture of the screen, which can hold nothing beyond its edges."""

from ..streams import printable
from ..tuples import NamedTuple

Style = str  # a key of `terminal.STYLES`

DRAWING = "┌┐└┘─│▶▲▼◀█·…"
TO_ASCII = str.maketrans(DRAWING, "++++-|>^v<#..")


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


def _one_column(character: str) -> bool:
    if character.isascii() or character in DRAWING:
        return True
    import unicodedata

    wide = unicodedata.east_asian_width(character) in "WF"
    return not wide and not unicodedata.category(character).startswith("M")


class Frame:
    def __init__(self, height: int, width: int, ascii_only: bool = False) -> None:
        self.height = height
        self.width = width
        self.spans: list[Span] = []  # later ones cover earlier ones
        self.caret = (0, 0)  # where the terminal's own cursor goes
        self.targets: dict[tuple[int, int], int] = {}  # what a click there selects
        self.scroll_limit = 0  # how far the page on show can scroll
        self._ascii_only = ascii_only

    def put(self, y: int, x: int, text: str, style: Style = "plain") -> None:
        text = printable(text[max(0, -x) : max(0, self.width - x)])
        if not text.isascii():
            if self._ascii_only:
                text = text.translate(TO_ASCII).encode("ascii", "replace").decode()
            else:
                text = "".join(c if _one_column(c) else "?" for c in text)
        if text and 0 <= y < self.height:
            self.spans.append(Span(y, max(0, x), text, style))

    def centre(self, y: int, text: str, style: Style = "plain") -> None:
        self.put(y, max(0, (self.width - len(text)) // 2), text, style)

    def place_caret(self, y: int, x: int) -> None:
        self.caret = (max(0, min(y, self.height - 1)), max(0, min(x, self.width - 1)))

    def mark_target(self, area: Area, target: int) -> None:
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.left + area.width):
                self.targets[y, x] = target


def window(count: int, room: int, focus: int) -> range:
    """As many of `count` things as there is room for, with `focus` near the middle."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + room))


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces. Importing textwrap would take a twentieth of the time to the first frame."""
    lines = []
    while text := text.strip():
        space = text.rfind(" ", 0, width + 1) if len(text) > width else -1
        end = space if space > 0 else max(1, width)
        lines.append(text[:end])
        text = text[end:]
    return lines
