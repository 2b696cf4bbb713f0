"""What the command line asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .players import Player
from .rules import Choice, Refusal, Rules, Size, find_rules
from .session.context import DEFAULT_SECONDS


class UsageError(Exception):
    """Wrong arguments."""


class Options:
    game: str | None = None
    rule: str | None = None
    size: Size | None = None
    p1: Player | None = None
    p2: Player | None = None
    names: Sequence[str] = ()
    time = DEFAULT_SECONDS
    seed: int | None = None
    match = plain = commands = spoken = ascii = resume = False
    load: str | None = None
    position: str | None = None
    save: str | None = None

    @property
    def choice(self) -> Choice:
        return self.game, self.rule, self.size

    def rules(self) -> Rules:
        with as_usage_error():
            rules = find_rules(*self.choice)
        if self.size and not rules.resizable:
            raise UsageError(f"{rules.name} takes no --size")
        return rules


@contextmanager
def as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise UsageError(refusal) from None
