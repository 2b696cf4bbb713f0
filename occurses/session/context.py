"""What outlasts every mode: the settings, engine, score and saver."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..rules import Refusal, Rules
from ..saves.saver import Saver
from .score import Score
from .worker import Inbox

if TYPE_CHECKING:
    from ..engine import Engine

DEFAULT_SECONDS = 1.0
MAX_SECONDS = 86_400
KEYS_BESIDE_VI = {"h": "i", "k": "f", "l": "z"}  # the new key of each command that loses one


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_SECONDS:  # This also refuses nan.
        raise Refusal(f"a time is a number of seconds above 0 and up to {MAX_SECONDS}")
    return seconds


class Context:
    def __init__(
        self,
        seconds: float = DEFAULT_SECONDS,
        seed: int | None = None,
        saves: bool = False,
        has_screen: bool = False,
        is_scripted: bool = False,
        has_vi_keys: bool = False,
    ) -> None:
        self.seconds = seconds  # the most that the computer spends on a position
        self.seeded = seed is not None  # whether `--seed` was given
        self.seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
        self.saver = Saver(automatic=saves)
        self.has_screen = has_screen  # Only there can the player act while the computer works.
        self.is_scripted = is_scripted  # whether only moves can come, and no answer to a question
        self.game_number = -1  # It counts from 0, so that one seed gives each game other moves.
        self.has_vi_keys = has_vi_keys  # whether h, j, k and l do what the arrows do
        self.score = Score()
        self.inbox = Inbox()
        self.closers: list[Callable[[], list[str]]] = []  # They run at the end, and give warnings.
        self._engine: Engine | None = None

    @property
    def keeps_progress(self) -> bool:
        """Whether lessons and puzzles are stored. With a seed they are not, so that they repeat."""
        return self.saver.autosave is not None and not self.seeded

    def engine(self, rules: Rules) -> "Engine":
        """Return the engine for these rules. It keeps its searches until the rules change."""
        from ..engine import Engine

        engine = self._engine  # It is read only once, since the worker's thread calls this too.
        if engine is None or engine.rules is not rules:
            engine = self._engine = Engine(rules)
        return engine
