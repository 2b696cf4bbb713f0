"""This module has the mode in which a player opens or deletes a saved game."""

import os
from contextlib import suppress

from ..game import Game
from ..record import Record
from ..rules import Refusal
from ..rules.notation import parse_number
from ..saves.autosave import saved_games
from ..saves.disk import file_errors, lock_file
from ..session.commands import Call, Commands
from ..session.core import Session
from ..session.events import Alert, Events, Said, Shown, for_listeners
from ..session.mode import Mode
from ..session.phrases import counted
from ..session.scene import Listing, Scene
from .listing import saved_game

PAGE = 10  # So many games are read out at first, or skipped by Page Down.
COLUMNS = {"Date": 16, "Game": 0, "Players": 0, "Result": 12, "Moves": 5}


def delete(path: str) -> None:
    """Delete an automatic save, unless some terminal has that game open."""
    with file_errors(f"cannot delete {path}"):
        if os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK):
            if (held := lock_file(path)) is None:
                raise Refusal("that game is open, here or in another terminal")
            held.close()
        os.remove(path)


class Browser(Mode):
    """The Browser lists the automatic saves. Its board shows the selected one."""

    is_replay, has_board = True, False
    commands = Commands["Browser"]()

    def __init__(self, session: Session) -> None:
        super().__init__(session.context, Record(Game()))
        self._session = session
        self._games = saved_games()
        if not self._games:
            raise Refusal("no game has been saved yet")
        self._selected = 0

    def scene(self) -> Scene:
        games, selected = self._games, self._selected
        where, trouble = "No saved games", ""
        if games:
            where, saved = f"Game {selected + 1} of {len(games)}", games[selected]
            trouble = f"{saved.path} {saved.contents}" if isinstance(saved.contents, str) else ""
        listing = Listing(
            COLUMNS, lambda row: saved_game(games[row]), len(games), selected, "select"
        )
        scene = super().scene()
        return scene._replace(
            title=f"Saved games · {where}",
            notes=[where],
            listing=listing,
            caption=Said(trouble),
            commands=["undo", "redo", "open", "delete", "leave"],
        )

    def _read_out(self, index: int) -> Said:
        return for_listeners(f"{index + 1}: {', '.join(saved_game(self._games[index]))}.")

    def enter(self) -> Events:
        others = map(self._read_out, range(1, min(PAGE, len(self._games))))
        total = counted(len(self._games), "saved game")
        advice = f"{total}. Type open or select with a number, or next, delete or leave."
        return [*self._step(0), *others, for_listeners(advice)]

    def move(self, line: str) -> Events:
        raise Refusal("this is the list of games; open one to play")

    def _step(self, by: int) -> Events:
        """Move the selection by so many rows, and show that game."""
        self._selected = max(0, min(self._selected + by, len(self._games) - 1))
        contents = self._games[self._selected].contents if self._games else ""
        self.record = Record(Game()) if isinstance(contents, str) else contents
        return [Shown(), self._read_out(self._selected)] if self._games else [Shown()]

    def _has_games(self) -> bool:
        return bool(self._games)

    @commands.add(
        "undo", "the game above", keys="up u", label="choose", aliases="back", when=_has_games
    )
    def _up(self) -> Events:
        return self._step(-1)

    @commands.add(
        "redo", "the game below", keys="down r", label="choose", aliases="next", when=_has_games
    )
    def _down(self) -> Events:
        return self._step(1)

    @commands.add("newer", "ten games up", keys="page-up", when=_has_games)
    def _page_up(self) -> Events:
        return self._step(-PAGE)

    @commands.add("older", "ten games down", keys="page-down", when=_has_games)
    def _page_down(self) -> Events:
        return self._step(PAGE)

    @commands.add("first", "the newest game", keys="home", when=_has_games)
    def _first(self) -> Events:
        return self._step(-len(self._games))

    @commands.add("last", "the oldest game", keys="end", when=_has_games)
    def _last(self) -> Events:
        return self._step(len(self._games))

    def _index(self, text: str) -> int:
        number = parse_number(text)
        if number is None or not 1 <= number <= len(self._games):
            raise Refusal(f"the games are numbered from 1 to {len(self._games)}")
        return number - 1

    @commands.add("select NUMBER", "go to that game in the list", when=_has_games)
    def _select(self, number: str) -> Events:
        return self._step(self._index(number) - self._selected)

    @commands.add(
        "open [NUMBER]", "continue or study the game", keys="enter", label="open", when=_has_games
    )
    def _open(self, number: str = "") -> Events:
        session, index = self._session, self._index(number) if number else self._selected
        record = self.context.saver.open(self._games[index].path)
        session.return_to(session.home)
        events = session.home.begin(record)
        if record.finished:
            alerts = [event for event in events if isinstance(event, Alert)]
            with suppress(Refusal):  # A game that was over at its start has no moves to study.
                return [*session.call(Call("study")), *alerts]
        return events

    @commands.add(
        "delete", "delete this saved game", keys="d delete", label="delete", when=_has_games
    )
    def _ask_to_delete(self) -> Events:
        return self._session.ask(f"Delete game {self._selected + 1} for good?", self._delete)

    def _delete(self) -> Events:
        delete(self._games[self._selected].path)
        del self._games[self._selected]
        return [*self._step(0), Said("The game is deleted.")]
