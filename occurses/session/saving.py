"""Saving after every change, and saying so once when that fails."""

from ..record import Record
from ..rules import Refusal
from ..saves.autosave import AutoSave
from ..saves.files import SaveFile
from .events import Alert, Events, Topic


class Saver:
    def __init__(self, automatic: bool, file: SaveFile | None) -> None:
        self.autosave = AutoSave() if automatic else None
        self.file = file
        self.failures: dict[object, Alert] = {}  # of the last round of saving

    @property
    def file_failed(self) -> bool:
        return self.file in self.failures

    def save(self, record: Record) -> Events:
        events: Events = []
        known, self.failures = self.failures, {}
        targets: list[AutoSave | SaveFile | None] = [self.autosave, self.file]
        for target in filter(None, targets):
            try:
                if (aside := target.save(record)) and self.file:
                    events.append(Alert(Topic.MOVED_ASIDE, (self.file.path, aside)))
            except Refusal as refusal:
                self.failures[target] = Alert(Topic.FILE_TROUBLE, (str(refusal),))
        return events + [alert for alert in self.failures.values() if alert not in known.values()]
