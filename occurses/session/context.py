"""What outlasts every mode: the settings, the engine's memory, the score and puzzle progress."""

import os
from functools import cached_property

from ..engine import Engine
from ..rules import Refusal, Rules
from ..saves.progress import Progress
from ..saves.saver import Saver
from ..study.review import PATIENCE
from .score import Score
from .worker import Inbox

DEFAULT_SECONDS = 1.0
MAX_SECONDS = 86_400


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_SECONDS:  # false for nan too
        raise Refusal(f"a time is a number of seconds above 0 and up to {MAX_SECONDS}")
    return seconds


class Context:
    def __init__(
        self,
        seconds: float = DEFAULT_SECONDS,
        seed: int | None = None,
        saves: bool = False,
        patience: float = PATIENCE,
    ) -> None:
        self.seconds = seconds
        self.seeded = seed is not None
        self.seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
        self.saver = Saver(automatic=saves)
        self.patience = patience  # how many times `seconds` a review may go on for
        self.games_begun = self.puzzles_made = 0  # they vary what a seed gives
        self.score = Score()
        self.inbox = Inbox()
        self._engine: Engine | None = None

    def engine(self, rules: Rules) -> Engine:
        if self._engine is None or self._engine.rules is not rules:
            self._engine = Engine(rules)
        return self._engine

    @cached_property
    def progress(self) -> Progress:
        """With a seed, puzzles must repeat, so they neither read nor change the file."""
        return Progress(on_disk=bool(self.saver.autosave) and not self.seeded)
