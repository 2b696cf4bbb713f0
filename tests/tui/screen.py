"""The screen with no terminal under it."""

import time

from occurses import Game
from occurses.record import Record
from occurses.saves.autosave import AutoSave
from occurses.session.core import Session
from occurses.tui.controls import HOT_KEYS
from occurses.tui.keys import SPELLINGS, Decoder
from occurses.tui.loop import App
from occurses.tui.view import View


class Screen:
    def __init__(self, *spec, seats=("human", "human"), match=False, saves=False, **settings):
        record = Record(Game(*spec), seats, match)
        self.session = Session(record, AutoSave(writes=saves), **{"seed": 2, **settings})
        self.app = App(View(self.session))
        self.view = self.app.view
        self.decoder = Decoder(HOT_KEYS)
        self.session.open()

    def feed(self, text):
        self.app.handle(self.decoder.feed(text))

    def press(self, *keys):
        """Each is a key's name, or text to type slowly."""
        for key in keys:
            for text in SPELLINGS[key][:1] if key in SPELLINGS else key:
                self.feed(text)
                self.feed("")
        return self

    def type(self, *lines):
        for line in lines:
            self.press(line, "enter")
        return self

    def settle(self):
        """Let the computer finish."""
        for _ in range(60_000):
            self.app.think()
            if not self.session.job:
                return self
            time.sleep(0.001)
        raise AssertionError("the computer never finished")

    @property
    def moves(self):
        return self.session.game.moves

    @property
    def rows(self):
        frame = self.app.follow_play()
        cells = [[" "] * frame.width for _ in range(frame.height)]
        for y, x, text, _ in frame.spans:
            assert 0 <= y < frame.height and 0 <= x <= x + len(text) <= frame.width
            cells[y][x : x + len(text)] = text
        assert frame.caret[0] < frame.height and frame.caret[1] < frame.width
        return ["".join(row) for row in cells]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def message(self):
        return " ".join(text for text, _ in self.view.messages)
