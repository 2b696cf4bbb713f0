"""The screen with no terminal under it."""

from occurses.tui.app import App
from occurses.tui.frame import Spot, columns
from occurses.tui.keys import SPELLINGS
from occurses.tui.view import View
from tests.helpers import answer, new_session


class Screen:
    def __init__(self, *spec, session=None, mode=None, **settings):
        self.session = session or new_session(*spec, **settings)
        self.app = App(View(self.session))
        self.view = self.app.view
        self.view.take(self.session.open(mode))

    def press(self, *keys):
        """Each is a key's name, or text to type slowly."""
        for key in keys:
            for text in SPELLINGS[key][:1] if key in SPELLINGS else key:
                self.app.feed(text)
                self.app.feed("")
        return self

    def type(self, *lines):
        for line in lines:
            self.press(line, "enter")
        return self

    def paste(self, text):
        self.app.feed(f"\x1b[200~{text}\x1b[201~")
        return self

    def click(self, target, right=False):
        """On a square, or on some text."""
        if isinstance(target, str):
            y = next(y for y, row in enumerate(self.rows) if target in row)
            x = self.rows[y].index(target)
        else:
            area = next(area for area, spot in self.app.frame().targets if spot == Spot(target, 0))
            y, x = area.top, area.left + right * (area.width - 1)
        self.app.feed(f"\x1b[<0;{x + 1};{y + 1}M")
        return self

    def settle(self):
        """Let the computer finish."""
        while self.session.request:
            self.view.take(answer(self.session))
        return self

    @property
    def moves(self):
        return self.session.mode.game.moves

    @property
    def rows(self):
        frame = self.app.follow_play()
        cells = [[" "] * frame.width for _ in range(frame.height)]
        for y, x, text, _ in frame.spans:
            assert 0 <= y < frame.height and 0 <= x <= x + columns(text) <= frame.width
            for character in text:
                if width := columns(character):
                    cells[y][x : x + width] = [character, ""][:width]
                    x += width
                else:
                    cells[y][x - 1] += character
        assert frame.caret[0] < frame.height and frame.caret[1] < frame.width
        return ["".join(row) for row in cells]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def board(self):
        """What stands between its borders."""
        return "\n".join(row[row.index("│") : row.rindex("│")] for row in self.rows if "│" in row)

    @property
    def message(self):
        """The lines above the command line, as one."""
        return " ".join(" ".join(self.rows[-7:-2]).split())
