"""What outlasts every mode: the settings, the engine's memory, the score and the saver."""

import os
from typing import TYPE_CHECKING

from ..rules import Refusal, Rules
from ..saves.saver import Saver
from .score import Score
from .worker import Inbox

if TYPE_CHECKING:
    from ..engine import Engine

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
        has_screen: bool = False,
        is_scripted: bool = False,
    ) -> None:
        self.seconds = seconds
        self.seeded = seed is not None
        self.seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
        self.saver = Saver(automatic=saves)
        self.has_screen = has_screen  # whether the player can act while the computer works
        self.is_scripted = is_scripted  # whether only moves can come, and no answer to a question
        self.game_number = -1  # the first is 0; it varies what a seed gives
        self.score = Score()
        self.inbox = Inbox()
        self._engine: Engine | None = None

    def engine(self, rules: Rules) -> "Engine":
        from ..engine import Engine

        engine = self._engine  # the worker's thread asks too
        if engine is None or engine.rules is not rules:
            engine = self._engine = Engine(rules)
        return engine
