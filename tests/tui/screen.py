"""The screen with no terminal under it."""

from unittest.mock import call, patch

from occurses.tui.app import App
from occurses.tui.frame import Spot, columns
from occurses.tui.keys import SPELLINGS
from occurses.tui.view import View
from tests.helpers import answer, is_busy, new_session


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

    def hurry(self, text):
        """Type as a person does, with no pause until the end."""
        for character in text:
            self.app.feed(character)
        self.app.feed("")
        return self

    def spell_any_answer(self, word):
        """If a question has the keys, type this word and Enter. Nothing else may come of that."""
        self.app.feed("")
        if not self.session.question or self.view.editor.text or self.view.is_pasting:
            return
        with patch.object(self.view, "send", wraps=self.view.send) as send:
            self.hurry(f"{word}\r")
        assert send.call_args_list == [call(f":{word}")]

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
            area = self.area(target)
            y, x = area.top, area.left + right * (area.width - 1)
        self.app.feed(f"\x1b[<0;{x + 1};{y + 1}M")
        return self

    def area(self, square):
        return next(area for area, spot in self.app.frame().targets if spot == Spot(square, 0))

    def square(self, x, y, border=0):
        """What it shows, with / between its lines."""
        top, left, height, width = self.area(self.session.mode.game.rules.grid.square(x, y))
        rows = self.rows[top - border : top + height + border]
        return "/".join(row[left - border : left + width + border] for row in rows)

    def styles(self, text):
        """Of the pieces that hold this text."""
        return {span.style for span in self.app.frame().spans if text in span.text}

    def style(self, x, y):
        """Of the middle of a square."""
        y, x = self.area(self.session.mode.game.rules.grid.square(x, y)).centre
        spans = reversed(self.app.frame().spans)
        return next(s.style for s in spans if s.y == y and 0 <= x - s.x < len(s.text))

    def sized(self, height, width, ascii_only=False):
        self.app.size, self.app.ascii_only = (height, width), ascii_only
        return self

    def settle(self):
        """Let the computer finish."""
        while is_busy(self.session):
            self.view.take(answer(self.session))
        return self

    @property
    def moves(self):
        return self.session.mode.game.moves

    @property
    def rows(self):
        frame = self.app.frame_to_paint()
        cells = [[" "] * frame.width for _ in range(frame.height)]
        for y, x, text, _ in frame.spans:
            assert 0 <= y < frame.height
            assert 0 <= x <= x + columns(text) <= frame.width
            for character in text:
                if width := columns(character):
                    cells[y][x : x + width] = [character, ""][:width]
                    x += width
                else:
                    cells[y][x - 1] += character
        assert frame.caret[0] < frame.height
        assert frame.caret[1] < frame.width
        return ["".join(row) for row in cells]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def board(self):
        """From its first square to its last."""
        areas = [area for area, spot in self.app.frame().targets if isinstance(spot, Spot)]
        if not areas:  # beneath a list
            return "\n".join(row for row in self.rows if "│" in row)
        first, last = areas[0], areas[-1]
        rows = self.rows[first.top : last.bottom]
        return "\n".join(row[first.left : last.left + last.width] for row in rows)

    @property
    def message(self):
        """The lines above the command line, as one."""
        return " ".join(" ".join(self.rows[-7:-2]).split())
