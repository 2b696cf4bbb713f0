"""The mode in which a player opens or deletes a saved game."""

from contextlib import suppress
from functools import lru_cache

from ..game import Game
from ..record import Record
from ..round import Kind
from ..rules import Refusal
from ..saves.copies import delete_game, saved_games
from ..session.commands import Call, Command
from ..session.core import Session
from ..session.events import Alert, Events, Said, Shown, for_listeners
from ..session.phrases import counted
from ..session.scene import Listing, Scene
from .listing import Row, row_of, subject_of
from .table import PAGE, Table

ROWS_CACHED = 256  # more than any screen shows, so a key reads only the rows that are new
COLUMNS = {"Date": 16, "Game": 0, "Players": 0, "Result": 13, "Moves": 5}
SPARE = "Another copy of this game was finished first, so this one does not count."


class Browser(Table):
    """The list of automatic saves. Its board shows the selected one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.context, Record(Game()))
        self._session = session
        self._games = saved_games()
        if not self._games:
            raise Refusal("no game has been saved yet")
        self._row_of = lru_cache(maxsize=ROWS_CACHED)(lambda saved: row_of(saved, saved.read()))
        self._caption = ""  # what there is to say of the selected game

    def _length(self) -> int:
        return len(self._games)

    def _row(self, index: int) -> Row:
        return self._row_of(self._games[index])

    def panel_lines(self) -> list[str]:
        where = f"Game {self._selected + 1} of {len(self._games)}"
        return [where if self._games else "No saved games"]

    def scene(self) -> Scene:
        scene = super().scene()
        return scene._replace(
            title=f"Saved games · {scene.notes[0]}",
            listing=Listing(COLUMNS, self._row, self._length(), self._selected, has_board=True),
            caption=Said(self._caption),
            commands=["undo", "redo", "open", "delete", "leave"],
        )

    def _read_out(self, index: int) -> Said:
        return for_listeners(f"{index + 1}: {', '.join(self._row(index))}.")

    def enter(self) -> Events:
        others = map(self._read_out, range(1, min(PAGE, len(self._games))))
        total = counted(len(self._games), "saved game")
        advice = f"{total}. Type open or select with a number, or next, delete or leave."
        return [*self._show_selected(), *others, for_listeners(advice)]

    def _show_selected(self) -> Events:
        self.record, self._caption = Record(Game()), ""
        if not self._games:
            return [Shown()]
        saved = self._games[self._selected]
        if isinstance(contents := saved.read(), Record):
            self.record = contents
            if saved.notes and saved.notes.file:
                self._caption = f"Your notes and side lines on {saved.notes.file}"
            elif saved.is_spare:
                self._caption = SPARE
            elif contents.notices:
                self._caption = contents.notices[0]
        else:
            self._caption = f"{saved.path} {contents}"
        return [Shown(), self._read_out(self._selected)]

    @Command(
        "open [NUMBER]",
        "continue or study the game",
        keys="enter",
        label="open",
        when=Table._has_rows,
    )
    def _open(self, number: str = "") -> Events:
        session, index = self._session, self._index(number) if number else self._selected
        record = self.context.saver.open(self._games[index].path)
        events = session.play_at_home(record)
        if record.finished or record.kind is Kind.NOTES:
            alerts = [event for event in events if isinstance(event, Alert)]
            with suppress(Refusal):  # A game that was over at its start has no moves to study.
                return [*session.call(Call("study")), *alerts]
        return events

    @Command(
        "delete", "delete this saved game", keys="d delete", label="delete", when=Table._has_rows
    )
    def _ask_to_delete(self) -> Events:
        saved, question = self._games[self._selected], f"Delete game {self._selected + 1} for good?"
        if saved.kind is Kind.NOTES:
            what = f"your notes and side lines on {subject_of(saved)}"
            question = f"Delete {what} for good? The game itself stays."
        return self._session.ask(question, self._delete)

    def _delete(self) -> Events:
        saved = self._games[self._selected]
        delete_game(saved.path)
        del self._games[self._selected]
        if any(other.id == saved.id for other in self._games):  # That one may count now.
            self._games = saved_games()
        news = "The notes are deleted." if saved.kind is Kind.NOTES else "The game is deleted."
        return [*self._step(0), Said(news)]
