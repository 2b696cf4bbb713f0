"""The README's animation, taken from the running program: python -m tests.picture"""

import tempfile
from collections import defaultdict
from html import escape
from itertools import accumulate, groupby

from tests.helpers import NO_HURRY, ROOT
from tests.terminal import DOWN, LEFT, RIGHT, UP, Terminal

PATH = ROOT / "docs" / "screen.svg"
# Each frame has the keys that lead to it, some text that it shows, and its length in seconds.
SCRIPT = [
    ("", "Play the computer", 2.5),
    ("x", "played 2 2 X", 1),
    (RIGHT + "o", "played 3 2 O", 1),
    (DOWN + "x", "played 3 3 X", 1),
    (LEFT + "o", "played 2 3 O", 1),
    (UP * 2 + LEFT + "x", "played 1 1 X", 1),
    (RIGHT * 2 + "o", "played 3 1 O", 1),
    (RIGHT + "h", "Play 4 4 X", 4.5),
    (LEFT + RIGHT + "x", "played 4 4 X", 1),
    (DOWN + RIGHT + "o", "played 5 5 O", 1),
    (UP * 5 + LEFT * 5 + "x", "Ann wins", 4),
]

COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 22, 14
INK, FAINT, PAPER = "e4e4e4", "7c8089", "1b1d23"
# Lines are drawn as strokes, since few fonts join them up. Each sign has arms from its middle.
LINES = {"─═": "lr", "│║": "ud", "┌╔╭": "rd", "┐╗╮": "ld", "└╚╰": "ru", "┘╝╯": "lu"}
LINES |= {"├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud"}
ARMS = {sign: arms for signs, arms in LINES.items() for sign in signs}
STROKES = {"l": "h-5", "r": "h5", "u": "v-11", "d": "v11"}
DOUBLE = "═║╔╗╚╝"
# So are blocks: each from its top to its bottom, as shares of a cell.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1), "■": (0.25, 0.75), "━": (0.42, 0.58)}


def style_of(numbered_cell):
    _, cell = numbered_cell
    is_faint = cell.italics  # The emulator keeps faint text as italics.
    colour = cell.fg if cell.fg != "default" else FAINT if is_faint else INK
    return colour, cell.bold, cell.reverse, is_faint and colour != FAINT


def blocks(run, top, colour, is_reversed):
    for left, sign in run:
        if is_reversed or sign in BLOCKS:
            start, end = (share * CELL_HEIGHT for share in BLOCKS.get(sign, (0, 1)))
            size = f'width="{CELL_WIDTH}" height="{end - start:g}"'
            yield f'<rect x="{left}" y="{top + start:g}" {size} fill="#{colour}"/>'


def strokes(run, top, colour):
    middles = [(f"M{left + CELL_WIDTH // 2} {top + CELL_HEIGHT // 2}", sign) for left, sign in run]
    if path := "".join(at + STROKES[arm] for at, sign in middles for arm in ARMS.get(sign, "")):
        width = ' stroke-width="3"' if any(sign in DOUBLE for _, sign in run) else ""
        yield f'<path stroke="#{colour}"{width} d="{path}"/>'


def letters(run, top, style):
    signs = [(left, sign) for left, sign in run if sign not in {*ARMS, *BLOCKS, " "}]
    if signs:
        spans = "".join(f'<tspan x="{left}">{escape(sign)}</tspan>' for left, sign in signs)
        yield f'<text y="{top + 16}" {style}>{spans}</text>'


def elements(screen):
    """Yield the SVG elements that draw the screen, each with its layer."""
    for y in range(ROWS):
        top, row = MARGIN + y * CELL_HEIGHT, screen.buffer[y]
        # Blank cells are left out, since their style depends on how curses chose to paint them.
        cells = [(x, row[x]) for x in range(COLUMNS) if row[x].data != " " or row[x].reverse]
        for (colour, is_bold, is_reversed, is_faded), group in groupby(cells, style_of):
            run = [(MARGIN + x * CELL_WIDTH, cell.data) for x, cell in group]
            style = f'fill="#{PAPER if is_reversed else colour}"'
            style += ' font-weight="bold"' if is_bold else ""
            style += ' opacity=".5"' if is_faded else ""
            yield from ((0, each) for each in blocks(run, top, colour, is_reversed))
            yield from ((1, each) for each in strokes(run, top, colour))
            yield from ((1, each) for each in letters(run, top, style))


def animated(parts, shown_in):
    """Show these elements during those frames. A viewer that cannot animate gets the last frame."""
    *starts, total = accumulate((seconds for *_, seconds in SCRIPT), initial=0)
    states = ["visible" if frame in shown_in else "hidden" for frame in range(len(SCRIPT))]
    times = ";".join(f"{start / total:.3f}" for start in starts)
    animation = (
        f'<animate attributeName="visibility" values="{";".join(states)}" keyTimes="{times}" '
        f'dur="{total:g}s" calcMode="discrete" repeatCount="indefinite"/>'
    )
    return [f'<g visibility="{states[-1]}">{animation}', *parts, "</g>"]


def svg(frames):
    """Write each element once, in a group with those that are shown in the same frames."""
    frames_of, groups = defaultdict(list), defaultdict(list)
    for number, frame in enumerate(frames):
        for element in frame:
            frames_of[element].append(number)
    for (layer, part), numbers in frames_of.items():
        groups[layer, tuple(numbers)].append(part)
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"',
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"',
            'font-size="16" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            *(line for key in sorted(groups) for line in animated(groups[key], key[1])),
            "</svg>\n",
        ]
    )


def picture():
    frames = []
    with (
        tempfile.TemporaryDirectory() as state,
        Terminal("--names", "Ann,Ben", *NO_HURRY, XDG_STATE_HOME=state) as terminal,
    ):
        terminal.wait("q quit")
        for keys, text, _ in SCRIPT:
            terminal.send(keys).wait(text)
            while terminal.read(0.2):
                pass
            frames.append(list(elements(terminal.screen)))
    return svg(frames)


if __name__ == "__main__":
    PATH.write_text(picture(), encoding="utf-8")
