"""Saving after every change, saying so once when that fails, and trying again."""

from collections import defaultdict
from collections.abc import Container
from typing import TYPE_CHECKING, TypeAlias

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from .autosave import AutoSave, Known

if TYPE_CHECKING:
    from .files import Files, SaveFile

Target: TypeAlias = "AutoSave | SaveFile"


def warning(cause: object) -> str:
    return f"Warning: {cause}."


class Saver:
    def __init__(self, automatic: bool) -> None:
        self.known: Known = defaultdict(dict)
        self.autosave = AutoSave(self.known) if automatic else None
        self.file: SaveFile | None = None
        self.failures: dict[tuple[Target, Record], str] = {}  # what is still owed, and why

    @property
    def files(self) -> "Files":
        """Those that a person names, which most games never need."""
        from .files import Files

        return Files(self.known)

    @property
    def file_failed(self) -> bool:
        return any(target is self.file for target, _ in self.failures)

    def resume(self, choice: Choice = NO_CHOICE, besides: Container[str] = ()) -> Record:
        from .folder import resume

        record, damaged = resume(self.files, besides, choice)
        record.notices += map(warning, damaged)
        return record

    def save(self, record: Record) -> list[str]:
        """Earlier games that could not be saved go first. Gives what the player must be told."""
        owed = [(target, other) for target, other in self.failures if other is not record]
        targets: list[Target | None] = [self.autosave, self.file]
        return self._attempt([*owed, *((target, record) for target in targets if target)])

    def close(self) -> list[str]:
        """There may be room by now for what is owed."""
        news = self._attempt(list(self.failures))
        if self.autosave:
            self.autosave.release()
        return news

    def parting_words(self, record: Record, on_screen: bool) -> list[str]:
        """Where side lines went. A screen takes its warnings with it, so those are repeated."""
        if self.failures or not self.autosave:
            return list(dict.fromkeys(self.failures.values())) if on_screen else []
        copies = self.autosave.copies
        words = [f"The game and its side lines are saved in {path}" for path in copies.values()]
        if on_screen and self.autosave.path and not record.finished and record not in copies:
            words.append("The game is saved: occurses --resume continues it.")
        return words

    def _attempt(self, saves: list[tuple[Target, Record]]) -> list[str]:
        told, self.failures = set(self.failures.values()), {}
        news = []
        for target, record in saves:
            try:
                news.append(target.save(record))
            except Refusal as refusal:
                self.failures[target, record] = warning(refusal)
                news.append(warning(refusal))
        return [text for text in dict.fromkeys(news) if text and text not in told]
