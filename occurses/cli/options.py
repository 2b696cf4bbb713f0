"""What the command line asked for."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..players import Player
from ..rules import GOMOKU, MNK, Choice, Refusal, Rules, Size, find_rules
from ..rules.notation import parse_size
from ..session.context import DEFAULT_SECONDS

DEFAULT_ARENA_GAMES = 20


class UsageError(Exception):
    """The arguments are wrong. The message says how."""


class Options(NamedTuple):
    """A field for each argument of any subcommand, with that argument's default."""

    # These choose the game.
    game: str | None = None
    rule: str | None = None
    size: Size | None = None
    match: bool = False
    load: str | None = None
    resume: bool = False
    again: bool = False
    position: str | None = None
    save: str | None = None

    # These choose the players.
    p1: Player | None = None
    p2: Player | None = None
    names: Sequence[str] = ()
    time: float = DEFAULT_SECONDS
    seed: int | None = None

    # These choose the display.
    plain: bool = False
    commands: bool = False
    spoken: bool = False
    ascii: bool = False
    vi: bool = False

    # Each of these belongs to one subcommand.
    kind: Sequence[str] = ()  # the words that choose a kind of puzzle
    listen: str | None = None
    invitation: str = ""
    games: int = DEFAULT_ARENA_GAMES
    boards: Sequence[str] = ()
    json: bool = False

    @property
    def choice(self) -> Choice:
        if self.game == GOMOKU:
            return Choice(MNK.name, self.rule, self.size or MNK.size)
        return Choice(self.game, self.rule, self.size)

    def rules(self) -> Rules:
        """Return the rules that `--game`, `--rule` and `--size` name, or raise UsageError."""
        with as_usage_error():
            rules = find_rules(*self.choice)
        if self.size and not rules.resizable:
            raise UsageError(f"{rules.name} takes no --size")
        return rules

    def with_game_from_environment(self) -> "Options":
        """Return these options with the game from the environment, unless `--game` names one.

        A `run:` player is given OCCURSES_GAME, OCCURSES_RULE and OCCURSES_SIZE. `--rule` and
        `--size` override the last two.
        """
        game = os.environ.get("OCCURSES_GAME")
        if self.game or not game:
            return self
        rule, size = self.rule or os.environ.get("OCCURSES_RULE") or None, self.size
        try:
            is_resizable = find_rules(game, rule).resizable
            if is_resizable and not size and (text := os.environ.get("OCCURSES_SIZE")):
                size = parse_size(text)
        except Refusal as refusal:
            raise UsageError(f"with OCCURSES_GAME set, {refusal}") from None
        return self._replace(game=game, rule=rule, size=size)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Report a Refusal in this block as a fault of the arguments, which has its own exit status."""
    try:
        yield
    except Refusal as refusal:
        raise UsageError(refusal) from None
