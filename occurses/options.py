"""What the command line asked for. The defaults need no parser, so a bare start is quick."""

from collections.abc import Sequence

from .rules import Size
from .session.core import DEFAULT_SECONDS


class UsageError(Exception):
    """Wrong arguments."""


class Options:
    command = "play"
    game: str | None = None
    rule: str | None = None
    size: Size | None = None
    p1: str | None = None
    p2: str | None = None
    time = DEFAULT_SECONDS
    seed: int | None = None
    match = False
    plain = False
    commands = False
    ascii = False
    load: str | None = None
    resume = False
    save: str | None = None
    boards: Sequence[str] = ()
