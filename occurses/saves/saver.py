"""The Saver opens games, saves them after every change, and retries a save that failed."""

from collections.abc import Iterator
from contextlib import suppress

from ..game import Game
from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal, Spec
from .autosave import AutoSave, study_name
from .catalogue import played_saves, saved_games
from .files import Files, Loaded, SaveFile, load

Target = AutoSave | SaveFile


def warning(cause: object) -> str:
    return f"Warning: {cause}."


class Saver:
    """The Saver is the session's one way to the disk, for automatic saves and named files."""

    def __init__(self, automatic: bool) -> None:
        self.files = Files()
        self.autosave = AutoSave() if automatic else None
        # This has each save that must be tried again, with its warning.
        self.failures: dict[tuple[Target, Record], str] = {}
        self._file: SaveFile | None = None  # the file of --save
        self._opened_from: dict[Record, str] = {}  # the player's own file, by its real path

    # Opening

    def open(
        self,
        path: str,
        choice: Choice = NO_CHOICE,
        default: Spec | None = None,
        allow_pipe: bool = False,
    ) -> Record:
        """Open the game in a file, or the study of that file if there is one."""
        loaded = load(path, choice, default, allow_pipe)
        record, real_path, data = loaded
        if self.autosave and self.autosave.owns(real_path):
            self.autosave.continue_in(record, loaded)
        else:
            record = self.open_study(record, data)
            self._opened_from[record] = real_path
        self.files.remember(record, real_path, data)
        return record

    def open_study(self, record: Record, data: bytes) -> Record:
        """Find the notes and side lines that the player added to a file before, and give that game.

        They are kept in a study, an automatic save that is named from the file's bytes, `data`. If
        there is no study yet, the result is `record`, the game that was read from the file.
        """
        record.game.mark_as_opened()
        if self.autosave is None:
            return record
        name = study_name(record, data)
        if path := self.autosave.find(name):
            try:
                study = load(path)
            except Refusal as refusal:
                record.notices.append(warning(refusal))
            else:
                self.autosave.continue_in(study.record, study)
                study.record.notices.append("Your earlier notes and side lines are here too.")
                return study.record
        self.autosave.begin_study(record, name)
        return record

    def resume(self, choice: Choice = NO_CHOICE, besides: Record | None = None) -> Record:
        """Open the newest unfinished game that fits the choice. Its notices name damaged files."""
        damaged, misfits = [], []
        skipped = self.path_of(besides) if besides else None
        for saved in saved_games(finished_too=False):
            contents = saved.read()
            if isinstance(contents, str):  # This says why the file cannot be read.
                damaged.append(f"{saved.path} {contents}")
            elif saved.path != skipped and not contents.finished:
                try:
                    record = self.open(saved.path, choice)
                except Refusal as refusal:
                    misfits.append(str(refusal))
                else:
                    record.notices += map(warning, damaged)
                    return record
        causes = damaged + misfits
        raise Refusal(causes[0] if causes else "there is no unfinished game to resume")

    def again(self) -> Record:
        """Make an empty game with the rules, players and match setting of the newest save.

        A damaged save is passed over, and the new record's notices name it.
        """
        damaged: list[str] = []
        for saved in played_saves():
            last = saved.read()
            if isinstance(last, Record):
                record = Record(Game(*last.game.rules.spec), last.first_players, last.match)
                record.notices += map(warning, damaged)
                return record
            damaged.append(f"{saved.path} {last}")
        raise Refusal(damaged[0] if damaged else "no game has been saved yet, to play again")

    def newest_saves(self) -> Iterator[Loaded]:
        """Read the newest unfinished automatic save, and then the newest save of all."""
        for finished_too in (False, True):
            for saved in saved_games(finished_too)[:1]:
                with suppress(Refusal):
                    yield load(saved.path)

    # Saving

    def path_of(self, record: Record) -> str | None:
        """Give the path of the file in which this game is saved automatically.

        The result is None before the game's first save, and when automatic saves are off.
        """
        return self.autosave.path_of(record) if self.autosave else None

    def is_kept_only_in_study(self, record: Record) -> bool:
        """Tell whether the player should hear that a new note is not in the file that they opened.

        Notes on a player's own file go to an automatic save. The answer is no if `--save` writes
        them to a named file too, or if a save has failed.
        """
        is_study = self.autosave is not None and self.autosave.is_study(record)
        return is_study and not self._file and not self.failures

    def also_save_to(self, path: str, record: Record) -> None:
        """Also write every game to this file, as `--save` asks."""
        self._file = SaveFile(self.files, path, record)

    def save_copy(self, name: str, record: Record, overwrite: bool) -> None:
        """Write the game to the file that the player has typed."""
        path = self.files.typed(name)
        if not self.files.is_free(path, record) and not overwrite:
            raise Refusal(f"{name} already holds something else; :overwrite {name} replaces it")
        self.files.save(path, record)

    def save(self, record: Record) -> list[str]:
        """Save the game, after any earlier ones that failed. Give what the player must be told."""
        owed = [(target, other) for target, other in self.failures if other is not record]
        targets: list[Target | None] = [self._file, self.autosave]
        return self._attempt([*owed, *((target, record) for target in targets if target)])

    def _attempt(self, saves: list[tuple[Target, Record]]) -> list[str]:
        """Write each game to its automatic save or `--save` file, and give messages to show.

        A write that fails is kept in `failures` to be tried again. Its warning is given only the
        first time.
        """
        told, self.failures = set(self.failures.values()), {}
        news = []
        for target, record in saves:
            try:
                if target is self.autosave:
                    self._keep_study_with_file(record)
                news.append(target.save(record))
            except Refusal as refusal:
                self.failures[target, record] = warning(refusal)
                news.append(warning(refusal))
        return [text for text in dict.fromkeys(news) if text and text not in told]

    def _keep_study_with_file(self, record: Record) -> None:
        """Rename a game's study if the player has saved over the file that it was opened from.

        A study's name follows from the file's bytes, so it would otherwise not be found again.
        """
        if self.autosave and self.autosave.is_study(record) and record in self._opened_from:
            data = self.files.last_seen(record, self._opened_from[record])
            self.autosave.rename_study(record, study_name(record, data))

    # The end of the run

    @property
    def file_failed(self) -> bool:
        """Tell whether the last write to the file of `--save` has failed."""
        return any(target is self._file for target, _ in self.failures)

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
        studies = self.autosave.written_studies
        words = [f"Your notes and side lines are saved in {path}" for path in studies]
        path = self.path_of(record)
        if on_screen and path and path not in studies and not record.as_saved().finished:
            words.append("The game is saved: occurses --resume continues it.")
        return words
