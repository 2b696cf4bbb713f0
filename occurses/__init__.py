"""Order and Chaos, and its three-in-a-row relatives.

>>> game = Game()
>>> for move in ["0 2 X", "1 2 X", "2 2 X", "3 2 X", "4 2 X"]:
...     game.play(move)
>>> game.outcome.result, game.outcome.runs
('p1', (((0, 2), (1, 2), (2, 2), (3, 2), (4, 2)),))
"""

import sys

if sys.version_info < (3, 10):  # noqa: UP036 - a checkout can be run by any Python
    sys.exit("occurses needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".")

from .game import Game
from .rules import IllegalMove, Outcome, UnreadableMove
from .study.verdict import analyse

__all__ = ["Game", "IllegalMove", "Outcome", "UnreadableMove", "__version__", "analyse"]
__version__ = "1.1.0"
