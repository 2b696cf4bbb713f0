"""Order and Chaos, and its three-in-a-row relatives.

>>> game = Game()
>>> for move in ["0 2 X", "1 2 X", "2 2 X", "3 2 X", "4 2 X"]:
...     game.play(move)
>>> game.outcome.result, game.outcome.runs
('p1', (((0, 2), (1, 2), (2, 2), (3, 2), (4, 2)),))
"""

import sys
from typing import TYPE_CHECKING

if sys.version_info < (3, 10):  # noqa: UP036 - Any Python may be given a checkout.
    sys.exit("occurses needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".")

from .game import Game
from .rules import IllegalMove, Outcome, Refusal, UnreadableMove

if TYPE_CHECKING:
    from .engine import Verdict

__all__ = ["Game", "IllegalMove", "Outcome", "UnreadableMove", "__version__", "analyse"]
__version__ = "1.5.0"


def analyse(game: Game, seconds: float = 1.0) -> "Verdict":
    """Prove what can be proven of the game's position in so many seconds.

    The game stays as it was.
    """
    from .engine import Clock, Engine, Verdict, verdict_of

    if not seconds >= 0:  # This also refuses nan.
        raise Refusal("seconds is a number from 0 upwards")
    if game.outcome and not game.outcome.runs:
        return Verdict(game.outcome.result, None, None, None, [])
    engine = Engine(game.rules)
    analysis = engine.analyse(game.position, Clock(seconds), repeats=game.node.repeats)
    return verdict_of(game.rules, analysis)
