"""`occurses games`."""

from ..arguments import Parser
from ..saves.folder import saved_games
from ..streams import printable, say
from .words import saved_game


def games(parser: Parser) -> int:
    parser.parse()
    for saved in saved_games():
        say("\t".join(map(printable, [*saved_game(saved), saved.path])))
    return 0
