"""The rules of every game. Nothing outside this package asks which game is being played.

These names serve the rest of the program; the public API is `occurses.__all__` alone.
"""

from functools import lru_cache

from .base import Rules
from .mnk import MNK
from .morris import Morris
from .order_chaos import OrderChaos
from .tictactoe import TicTacToe
from .values import (
    DRAW,
    EMPTY,
    MARKS,
    NO_CHOICE,
    SIDES,
    Choice,
    IllegalMove,
    Move,
    Outcome,
    Position,
    Refusal,
    Size,
    Spec,
    UnreadableMove,
    other_mark,
    worth,
)

__all__ = [
    "DEFAULT_GAME",
    "DRAW",
    "EMPTY",
    "GAMES",
    "MARKS",
    "MNK",
    "NO_CHOICE",
    "SIDES",
    "Choice",
    "IllegalMove",
    "Move",
    "OrderChaos",
    "Outcome",
    "Position",
    "Refusal",
    "Rules",
    "Size",
    "Spec",
    "TicTacToe",
    "UnreadableMove",
    "find_rules",
    "other_mark",
    "worth",
]

GAMES: dict[str, type[Rules]] = {
    game.name: game
    for game in [
        OrderChaos,
        TicTacToe,
        MNK,
        Morris,
    ]
}
DEFAULT_GAME = OrderChaos.name


def find_rules(name: str | None = None, rule: str | None = None, size: Size | None = None) -> Rules:
    """The rules of a game; whatever is left out takes its default."""
    if name is not None and name not in GAMES:
        raise Refusal(f"there is no game {name!r}: the games are {', '.join(GAMES)}")
    game = GAMES[name or DEFAULT_GAME]
    usual_rule = next(iter(dict(game.variants)), None)
    return _made(
        game.name, usual_rule if rule is None else rule, game.size if size is None else size
    )


@lru_cache(maxsize=32)
def _made(name: str, rule: str | None, size: Size) -> Rules:
    """One object for each, since the engine's tables are kept by it."""
    return GAMES[name](rule, size)
