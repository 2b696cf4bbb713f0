"""Order and Chaos, and its three-in-a-row relatives.

>>> game = Game()
>>> for move in ["0 2 X", "1 2 X", "2 2 X", "3 2 X", "4 2 X"]:
...     game.play(move)
>>> game.outcome.result, game.outcome.runs
('p1', (((0, 2), (1, 2), (2, 2), (3, 2), (4, 2)),))
"""

from .game import Game
from .rules import IllegalMove, Outcome, UnreadableMove

__all__ = ["Game", "IllegalMove", "Outcome", "UnreadableMove", "__version__"]
__version__ = "1.0.0"
