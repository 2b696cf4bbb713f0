"""The README's picture, taken from the running program: python -m tests.picture"""

import tempfile
from html import escape
from itertools import groupby

from tests.helpers import ROOT, lines, sample_games
from tests.terminal import Terminal

PATH = ROOT / "docs" / "screen.svg"
CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 21, 14
INK, FAINT, PAPER = "e4e4e4", "7c8089", "1b1d23"
# Lines are drawn as strokes, since few fonts join them up: left, right, up and down.
ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "├": "rud", "┤": "lud"}
ARMS |= {"┬": "lrd", "┴": "lru", "┼": "lrud"}
STROKES = {"l": "h-5", "r": "h5", "u": "v-10.5", "d": "v10.5"}

# So are blocks: each from its top to its bottom, as shares of a cell.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1), "■": (0.25, 0.75), "━": (0.42, 0.58)}


def svg(screen):
    width, height = (
        screen.columns * CELL_WIDTH + 2 * MARGIN,
        screen.lines * CELL_HEIGHT + 2 * MARGIN,
    )
    parts, strokes = [], []
    for y in range(screen.lines):
        top, cells = MARGIN + y * CELL_HEIGHT, [screen.buffer[y][x] for x in range(screen.columns)]
        for (colour, bold, reverse, faint), run in groupby(
            enumerate(cells),
            lambda each: (each[1].fg, each[1].bold, each[1].reverse, each[1].italics),
        ):
            run = [(MARGIN + x * CELL_WIDTH, cell.data) for x, cell in run]
            colour = colour if colour != "default" else FAINT if faint else INK
            opacity = ' opacity=".5"' * (faint and colour != FAINT)
            for left, sign in run:
                if reverse or sign in BLOCKS:
                    start, end = (share * CELL_HEIGHT for share in BLOCKS.get(sign, (0, 1)))
                    parts.append(
                        f'<rect x="{left}" y="{top + start:g}" width="{CELL_WIDTH}" '
                        f'height="{end - start:g}" fill="#{colour}"/>'
                    )
            for left, sign in run:
                centre = f"M{left + CELL_WIDTH // 2} {top + CELL_HEIGHT / 2}"
                strokes += [centre + STROKES[arm] for arm in ARMS.get(sign, "")]
            style = (
                f'fill="#{PAPER if reverse else colour}"' + ' font-weight="bold"' * bold + opacity
            )
            letters = [
                f'<tspan x="{left}">{escape(sign)}</tspan>'
                for left, sign in run
                if sign not in {*ARMS, *BLOCKS, " "}
            ]
            parts += [f'<text y="{top + 16}" {style}>{"".join(letters)}</text>'] * bool(letters)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"',
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"',
            'font-size="16" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            f'<path stroke="#{FAINT}" d="{"".join(strokes)}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def picture():
    moves = sample_games()[21]
    with (
        tempfile.TemporaryDirectory() as state,
        Terminal("--names", "Ann,Ben", XDG_STATE_HOME=state) as terminal,
    ):
        terminal.wait("q quit").send(lines(moves)).wait("WINS").wait("n new game").wait("q quit")
        while terminal.read(0.2):
            pass
        return svg(terminal.screen)


if __name__ == "__main__":
    PATH.write_text(picture(), encoding="utf-8")
