"""`occurses arena`: programs and levels against each other."""

import threading
from functools import cache

from ..engine import Engine
from ..game import Game
from ..players import Computer, Turn
from ..rules import Refusal, Rules, worth
from ..session.phrases import counted
from ..streams import complain, say


def arena(rules: Rules, players: list[Computer], games: int, seconds: float, seed: int) -> int:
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
