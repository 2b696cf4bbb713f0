"""The list of saved games."""

from functools import partial
from typing import NamedTuple

from ..game import Game
from ..record import Record
from ..rules import Refusal
from ..rules.notation import is_number
from ..saves.folder import SavedGame, saved_games
from .context import Context
from .events import Events, Notice, Open, Shown, Topic
from .mode import Commands, Dialogue, Mode


class Browsing(NamedTuple):
    games: list[SavedGame]
    selected: int


class Browser(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Record(Game()))
        self._games = saved_games()
        if not self._games:
            raise Refusal("no game has been saved yet")
        self._selected = 0

    def summary(self) -> Browsing:
        return Browsing(self._games, self._selected)

    def commands(self) -> Commands:
        if not self._games:
            return {}
        steps: Commands = {"undo": partial(self._step, -1), "redo": partial(self._step, 1)}
        return steps | {"select": self._select, "open": self._open, "delete": self._ask_to_delete}

    def opens(self) -> frozenset[str]:
        return frozenset()

    def keys(self) -> dict[str, str]:
        places = {"page-up": self._selected - 9, "page-down": self._selected + 11}
        places |= {"home": 1, "end": len(self._games)}
        jumps = {key: f"select {max(1, min(n, len(self._games)))}" for key, n in places.items()}
        steps = {"up": "undo", "down": "redo", "enter": "open", "delete": "delete"}
        return super().keys() | jumps | steps

    def enter(self) -> Events:
        return [*self._step(0), Notice(Topic.GAMES)]

    def move(self, line: str) -> Events:
        raise Refusal("this is the list of games; open one to play")

    def _step(self, by: int) -> Events:
        self._selected = max(0, min(self._selected + by, len(self._games) - 1))
        contents = self._games[self._selected].contents if self._games else ""
        self.record = Record(Game()) if isinstance(contents, str) else contents
        return self.show(Shown())

    def _select(self, number: str) -> Events:
        if not (is_number(number) and 1 <= int(number[:9]) <= len(self._games)):
            raise Refusal(f"the games are numbered from 1 to {len(self._games)}")
        return self._step(int(number) - 1 - self._selected)

    def _open(self, number: str = "") -> Events:
        if number:
            self._select(number)
        return [Open(self.context.saver.files.load(self._games[self._selected].path), aside=False)]

    def _ask_to_delete(self) -> Events:
        return self.ask(Dialogue(Notice(Topic.DELETE_GAME, (self._selected + 1,)), self._delete))

    def _delete(self) -> Events:
        self._games[self._selected].delete()
        del self._games[self._selected]
        return [*self._step(0), Notice(Topic.GAME_DELETED)]
