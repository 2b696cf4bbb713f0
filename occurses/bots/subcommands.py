"""`occurses arena`: programs and levels against each other."""

from contextlib import closing
from random import getrandbits

from ..arguments import Parser, checked
from ..options import UsageError
from ..players import PREFIX, Computer
from ..rules import SIDES, Refusal
from ..rules.notation import is_number
from ..streams import complain, say
from .arena import Arena, Folder


def arena(parser: Parser) -> int:
    for side in SIDES:
        parser.add_player(side, f"a level or {PREFIX}COMMAND")
    parser.add_argument(
        "--games", type=checked(_count), default=20, metavar="N", help="how many (default 20)"
    )
    parser.add_game()
    parser.add_time()
    parser.add_seed()
    parser.add_argument("--save", metavar="FOLDER", help="keep each game there, with its remarks")
    options = parser.parse()
    players = [each for each in (options.p1, options.p2) if isinstance(each, Computer)]
    if len(players) < 2:
        raise UsageError("the arena is for levels and programs")
    seed = getrandbits(32) if options.seed is None else options.seed
    series = Arena(options.rules(), players, options.time, seed)
    folder = None if options.save is None else Folder(options.save, options.games)
    with closing(players[0]), closing(players[1]):
        try:
            for number in range(options.games):
                record, how = series.play(number)
                where = f" ({folder.add(record)})" if folder else ""
                complain(f"Game {number + 1} of {options.games}{where}: {how}")
        finally:  # after Ctrl-C too
            say(*series.totals())
    return 0


def _count(text: str) -> int:
    if not (is_number(text) and len(text) < 10 and int(text)):
        raise Refusal("a number of games is 1 or more")
    return int(text)
