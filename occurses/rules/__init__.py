"""The rules of every game, and the notation for moves and boards.

The names here serve the rest of the program. The public API is `occurses.__all__` alone.
"""

from functools import lru_cache

from .base import Rules as Rules
from .mnk import GOMOKU as GOMOKU
from .mnk import MNK as MNK
from .morris import Morris
from .order_chaos import CHAOS as CHAOS
from .order_chaos import ORDER as ORDER
from .order_chaos import OrderChaos as OrderChaos
from .tictactoe import TicTacToe as TicTacToe
from .values import DRAW as DRAW
from .values import EMPTY as EMPTY
from .values import MARKS as MARKS
from .values import NO_CHOICE as NO_CHOICE
from .values import SIDES as SIDES
from .values import Choice as Choice
from .values import IllegalMove as IllegalMove
from .values import Move as Move
from .values import Outcome as Outcome
from .values import Position as Position
from .values import Refusal as Refusal
from .values import Size as Size
from .values import Spec as Spec
from .values import UnreadableMove as UnreadableMove
from .values import other_mark as other_mark
from .values import worth as worth

GAMES: dict[str, type[Rules]] = {game.name: game for game in [OrderChaos, TicTacToe, MNK, Morris]}
GAME_NAMES = (*GAMES, GOMOKU)  # all that a player may type
DEFAULT_GAME = OrderChaos.name


def find_rules(name: str | None = None, rule: str | None = None, size: Size | None = None) -> Rules:
    """Return the rules of a game. Whatever is left out takes its default."""
    if name == GOMOKU:
        name = MNK.name
    if name is not None and name not in GAMES:
        raise Refusal(f"there is no game {name!r}: the games are {', '.join(GAME_NAMES)}")
    game = GAMES[name or DEFAULT_GAME]
    if rule is None and game.variants:
        rule, _meaning = game.variants[0]
    return _shared_rules(game.name, rule, game.size if size is None else size)


@lru_cache(maxsize=32)
def _shared_rules(name: str, rule: str | None, size: Size) -> Rules:
    """Return the same object for the same rules, since the engine caches its tables by it."""
    return GAMES[name](rule, size)
