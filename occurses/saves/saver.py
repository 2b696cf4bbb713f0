"""Opening games, saving them after every change, and retrying a save that failed.

Saving never changes a record. `GameMode` asks whether its game has gone on elsewhere, and then
branches off itself.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ..game import Game
from ..record import Record
from ..round import Kind
from ..rules import NO_CHOICE, Choice, Refusal, Spec
from .autosave import AutoSave
from .catalogue import RECENT, is_among_saves, newest_first, newest_games, present_path
from .copies import fullest_copies, resumable
from .files import Files, SaveFile, load
from .notes import load_annotated_file
from .writer import dump

Target = AutoSave | SaveFile


def warning(cause: object) -> str:
    return f"Warning: {cause}."


class Saver:
    """The object that opens games and saves them, automatically and to files the player names."""

    def __init__(self, automatic: bool) -> None:
        self.files = Files()
        self.autosave = AutoSave(self.files) if automatic else None
        # Each save that must be tried again, with its warning.
        self.failures: dict[tuple[Target, Record], str] = {}
        self._file: SaveFile | None = None  # the file of --save

    # Opening

    def open(
        self,
        path: str,
        choice: Choice = NO_CHOICE,
        default: Spec | None = None,
        allow_pipe: bool = False,
    ) -> Record:
        """Open the game in a file, with any notes and side lines that the player added to it."""
        loaded = load(present_path(path), choice, default, allow_pipe)
        if self.autosave and is_among_saves(loaded.path):
            self.autosave.open_save(loaded)
            return loaded.record
        self.files.remember(*loaded)
        if self.autosave:
            self.autosave.open_file(*loaded)
        return loaded.record

    def open_text(self, record: Record, text: str) -> None:
        """Treat the text of a game as a file, so that its notes are kept and found again."""
        record.mark_as_opened()
        if self.autosave:
            self.autosave.open_file(record, "", os.fsencode(text))

    def resume(
        self, choice: Choice = NO_CHOICE, besides: Record | None = None, host: str | None = None
    ) -> Record:
        """Open the newest unfinished game or practice that fits the choice.

        `host` is the name, perhaps empty, of a player who wants a game on two machines. The
        record's notices name any damaged files.
        """
        damaged, misfits = [], []
        skipped = self.path_of(besides) if besides else None
        for saved in fullest_copies(resumable(only_linked=host is not None)):
            contents = saved.read()
            if isinstance(contents, str):  # why the file cannot be read
                damaged.append(f"{saved.path} {contents}")
            elif host and _is_friends_copy(contents, host):
                misfits.append(f"in {saved.path}, {host} is the player on the other machine")
            elif saved.path != skipped and not contents.finished:
                try:
                    record = self.open(saved.path, choice)
                except Refusal as refusal:
                    misfits.append(str(refusal))
                else:
                    record.notices += map(warning, damaged)
                    return record
        causes = damaged + misfits
        what = "game" if host is None else "game on two machines"
        raise Refusal(causes[0] if causes else f"there is no unfinished {what} to resume")

    def again(self) -> Record:
        """Return an empty game with the rules, players and match setting of the newest game.

        A damaged save is passed over, and the new record's notices name it.
        """
        damaged: list[str] = []
        for saved in newest_games():
            last = saved.read()
            if isinstance(last, str):
                damaged.append(f"{saved.path} {last}")
            elif last.kind is Kind.GAME:
                record = Record(Game(*last.game.rules.spec), last.first_players, last.match)
                record.notices += map(warning, damaged)
                return record
        if damaged:
            raise Refusal(damaged[0])
        if any(saved.kind is not Kind.NOTES for saved in newest_first()):
            raise Refusal("only practice has been saved, and only a game can be played again")
        raise Refusal("no game has been saved yet, to play again")

    def linked_games(self, seat: int) -> Iterator[tuple[str, Record]]:
        """Yield the path and game of each save in which this machine had that seat, newest first.

        Only the newest may be a finished game, whose last move may not have been delivered.
        """
        if self.autosave is None:
            return
        recent = (saved for saved in islice(newest_first(), RECENT) if saved.kind is not Kind.NOTES)
        newest = islice((saved for saved in recent if saved.own_seat == seat), 1)
        unfinished = (saved for saved in resumable() if saved.own_seat == seat)
        for saved in fullest_copies(chain(newest, unfinished)):
            if isinstance(record := saved.read(), Record):
                yield saved.path, record

    # Saving

    def path_of(self, record: Record) -> str | None:
        """Return the path of the file in which this game is saved automatically.

        Return None before the game's first save, and when automatic saves are off.
        """
        return self.autosave.path_of(record) if self.autosave else None

    def resume_would_skip(self, record: Record, only_linked: bool = False) -> bool:
        """Tell whether `resume` would open another game than this saved one, or find none.

        With `only_linked`, only games on two machines are compared.
        """
        if self.path_of(record) is None:
            return False
        newest = next(resumable(only_linked), None)
        return newest is None or newest.id != record.id

    def keeps_only_notes(self, record: Record) -> bool:
        """Tell whether this record is saved as notes on a file, and not as a game or practice."""
        return self.autosave is not None and self.autosave.keeps_only_notes(record)

    def files_behind(self, record: Record) -> list[str]:
        """List the player's files that this game came from or went to, and that lack some of it."""
        with suppress(Refusal):  # A save has told the player that the game is too large.
            text = dump(record)
            return [path for path, data in self.files.of(record).items() if data != text]
        return []

    def is_continued_elsewhere(self, record: Record) -> bool:
        """Tell whether another save of this game has more finished rounds, or is open elsewhere."""
        return self.autosave is not None and self.autosave.is_continued_elsewhere(record)

    def remove_older_copies(self, record: Record) -> None:
        """Prepare for deleting a note or a side line, so that no older copy brings it back."""
        if self.autosave:
            self.autosave.remove_older_copies(record)

    def also_save_to(
        self, path: str, record: Record, take_over: Callable[[Record], None] | None = None
    ) -> None:
        """Also write every game to this file, as `--save` asks.

        If that would lose what the file holds, `take_over` is called with the file's game. It must
        bring all of that into `record`, or refuse.
        """
        if take_over and not self.files.is_free(path, record):
            try:
                loaded = load(path)
            except Refusal:
                raise Refusal(f"{path} already holds something else; save to a new name") from None
            take_over(loaded.record)
            self.files.remember(record, loaded.path, loaded.data)
        self._file = SaveFile(self.files, path, record)

    def save_copy(self, name: str, record: Record, overwrite: bool) -> None:
        """Write the game to the file that the player has typed.

        Notes that go back into their own file leave its header as it is.
        """
        path, game = self.files.typed(name), record
        if own_file := load_annotated_file(record, path, self.files.of(record)):
            game = own_file.record
            self.files.remember(*own_file)
            game.take_notes(record)
        if not self.files.is_free(path, game) and not overwrite:
            raise Refusal(f"{name} already holds something else; :overwrite {name} replaces it")
        self.files.save(path, game)
        if own_file:
            self.files.remember(record, own_file.path, self.files.of(game)[own_file.path])

    def save(self, record: Record) -> list[str]:
        """Save the game, after any earlier ones that failed, and return any warnings."""
        owed = [(target, other) for target, other in self.failures if other is not record]
        targets: list[Target | None] = [self._file, self.autosave]
        return self._attempt([*owed, *((target, record) for target in targets if target)])

    def _attempt(self, saves: list[tuple[Target, Record]]) -> list[str]:
        """Write each game to its automatic save or `--save` file, and return messages to show.

        A write that fails is kept in `failures` to be tried again. Its warning is given only the
        first time.
        """
        told, self.failures = set(self.failures.values()), {}
        news = []
        for target, record in saves:
            try:
                news.append(target.save(record))
            except Refusal as refusal:
                self.failures[target, record] = warning(refusal)
                news.append(warning(refusal))
        return [text for text in dict.fromkeys(news) if text and text not in told]

    # The end of the run

    @property
    def has_unsaved_work(self) -> bool:
        """Whether the file of `--save` is behind, or some game is whole in no file at all."""
        return any(
            target is self._file or not self._is_in_a_named_file(record)
            for target, record in self.failures
        )

    def _is_in_a_named_file(self, record: Record) -> bool:
        with suppress(Refusal):  # It is too large for any file.
            return dump(record) in self.files.of(record).values()
        return False

    def close(self) -> list[str]:
        """Try the failed saves once more, since there may be room by now."""
        news = self._attempt(list(self.failures))
        if self.autosave:
            self.autosave.release()
        return news

    def parting_words(self, record: Record, on_screen: bool) -> list[str]:
        """Tell the player who quits where the game and notes were saved, as lines to print.

        If a save has failed, the lines repeat its warning instead, because the screen that showed
        it has closed.
        """
        if self.failures or not self.autosave:
            return list(dict.fromkeys(self.failures.values())) if on_screen else []
        notes = self.autosave.written_notes
        words = [f"Your notes and side lines are saved in {path}" for path in notes]
        is_resumable = not (record.finished or self.autosave.keeps_only_notes(record))
        if on_screen and is_resumable and self.path_of(record):
            is_older = self.resume_would_skip(record)
            how = "open it from :games to go on" if is_older else "occurses --resume continues it"
            words.append(f"The game is saved: {how}.")
        return words


def _is_friends_copy(record: Record, name: str) -> bool:
    """Tell whether a game was saved by this player's opponent, as on an account that both use."""
    if record.own_seat is None:
        return False
    return record.first_players[1 - record.own_seat].name.casefold() == name.casefold()
