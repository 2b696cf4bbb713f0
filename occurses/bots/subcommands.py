"""`occurses arena`: programs and levels against each other."""

import threading
from contextlib import closing
from functools import cache
from random import getrandbits

from ..arguments import Parser, checked
from ..engine import Engine
from ..game import Game
from ..options import UsageError
from ..players import PREFIX, Computer, Turn
from ..rules import SIDES, Refusal, Rules, worth
from ..rules.notation import is_number
from ..session.phrases import counted
from ..streams import complain, say


def arena(parser: Parser) -> int:
    for side in SIDES:
        parser.add_player(side, f"a level or {PREFIX}COMMAND")
    parser.add_argument(
        "--games", type=checked(_count), default=20, metavar="N", help="how many (default 20)"
    )
    parser.add_game()
    parser.add_time()
    parser.add_seed()
    options = parser.parse()
    players = [each for each in (options.p1, options.p2) if isinstance(each, Computer)]
    if len(players) < 2:
        raise UsageError("the arena is for levels and programs")
    seed = getrandbits(32) if options.seed is None else options.seed
    with closing(players[0]), closing(players[1]):
        return _play(options.rules(), players, options.games, options.time, seed)


def _count(text: str) -> int:
    if not (is_number(text) and len(text) < 10 and int(text)):
        raise Refusal("a number of games is 1 or more")
    return int(text)


def _play(rules: Rules, players: list[Computer], games: int, seconds: float, seed: int) -> int:
    """The first player's wins, draws and losses: on each side, and then in all."""
    engines = [cache(Engine), cache(Engine)]  # so that neither gains by the other's searches
    values: list[list[int]] = [[], []]  # of the first player's games, by its side
    for number in range(games):
        side, game, failure = number % 2, Game(*rules.spec), ""
        while not game.outcome:
            seat = game.position.side ^ side
            turn = Turn(rules, game.node, seconds, f"{seed} {number} {game.ply}", engines[seat])
            try:
                game.play(players[seat].choose(turn, threading.Event()))
            except Refusal as refusal:
                failure = f"; {players[seat].label} {refusal}"
                game.resign(game.position.side)
        values[side].append(value := worth(game.outcome.result, side))
        complain(
            f"Game {number + 1} of {games}: {players[0].label} as {rules.side_names[side]} "
            f"{('draws', 'wins', 'loses')[value]} after {counted(game.ply, 'move')}{failure}"
        )
    for name, own in zip(rules.side_names, values, strict=True):
        wins, draws, losses = map(own.count, (1, 0, -1))
        say(f"{players[0].label} as {name}: {wins} won, {draws} drawn, {losses} lost")
    say("\t".join(str(sum(own.count(value) for own in values)) for value in (1, 0, -1)))
    return 0
