"""A series of games between two computers, with its totals and its saved games."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from random import getrandbits

from ..engine import Engine
from ..game import Game, Node
from ..players import Computer, Turn
from ..record import Record, seated
from ..rules import Refusal, Rules, worth
from ..saves.disk import file_errors
from ..saves.notices import FORFEIT
from ..saves.writer import dump
from ..session.phrases import counted
from ..streams import complain, say
from .program import Program, in_one_line

REMARK, REMARKS = 400, 100_000  # the characters that are kept for a move, and for a game


class Arena:
    def __init__(self, rules: Rules, players: list[Computer], seconds: float, seed: int) -> None:
        self._rules, self._players, self._seconds, self._seed = rules, players, seconds, seed
        self._engines = [cache(Engine), cache(Engine)]  # so that neither gains by the other's work
        self._values: list[list[int]] = [[], []]  # of the first player's games, by its side
        self._forfeits: list[list[str]] = [[], []]  # each player's, with their causes
        self._room = 0  # for remarks on the game in play
        if players[0].label == players[1].label:
            for number, player in enumerate(players, 1):
                if isinstance(player, Program):
                    player.add_number_to_name(number)

    def play(self, number: int) -> tuple[Record, str]:
        """The game of that number, from 0, and how it went for the first player."""
        rules, players, side = self._rules, self._players, number % 2
        game, failure, self._room = Game(*rules.spec), "", REMARKS
        last_moves: dict[int, Node] = {}
        while not game.outcome:
            seat = game.position.side ^ side
            if seat in last_moves:  # only now, since a program may remark on a move after making it
                self._annotate(last_moves.pop(seat), seat)
            seed = f"{self._seed} {number} {game.ply}"
            turn = Turn(rules, game.node, self._seconds, seed, self._engines[seat])
            try:
                game.play(players[seat].choose(turn, threading.Event()))
                last_moves[seat] = game.node
            except Refusal as refusal:
                failure = f"; {players[seat].label} {refusal}"
                self._forfeits[seat].append(f"in game {number + 1}: {refusal}")
                self._forfeit(game, seat, refusal)
        for seat, node in last_moves.items():
            self._annotate(node, seat)
        self._values[side].append(value := worth(game.outcome.result, side))
        return Record(game, seated(players[0], players[1], side)), (
            f"{players[0].label} as {rules.side_names[side]} "
            f"{('draws', 'wins', 'loses')[value]} after {counted(game.ply, 'move')}{failure}"
        )

    def _remarks(self, seat: int) -> str:
        player = self._players[seat]
        return in_one_line(player.remarks(), REMARK) if isinstance(player, Program) else ""

    def _annotate(self, node: Node, seat: int) -> None:
        if (said := self._remarks(seat)) and self._room > 0:
            self._room -= len(said)
            node.set_note(said)

    def _forfeit(self, game: Game, seat: int, refusal: Refusal) -> None:
        comment = f"{FORFEIT} {self._players[seat].label} {refusal}"
        if said := self._remarks(seat):
            comment += f". It had said: {said}"
        game.node.add_comment("below", comment)
        game.resign(game.position.side)

    def totals(self) -> Iterator[str]:
        """The first player's wins, draws and losses: on each side, and last in all."""
        for name, own in zip(self._rules.side_names, self._values, strict=True):
            wins, draws, losses = map(own.count, (1, 0, -1))
            yield f"{self._players[0].label} as {name}: {wins} won, {draws} drawn, {losses} lost"
        for player, causes in zip(self._players, self._forfeits, strict=True):
            if causes:
                yield f"{player.label} forfeited {counted(len(causes), 'game')}, first {causes[0]}"
        yield "\t".join(str(sum(own.count(value) for own in self._values)) for value in (1, 0, -1))


class Folder:
    """Its games are numbered on from those that it holds already."""

    def __init__(self, path: str, games: int) -> None:
        self._failure = f"cannot save in {path}"
        with file_errors(self._failure):
            with suppress(FileExistsError):
                os.makedirs(path)
            held = re.findall(r"(?m)^game-([0-9]{4,12})\.txt$", "\n".join(os.listdir(path)))
            if not os.access(path, os.W_OK):
                raise Refusal("it is read-only")
        last = max(map(int, held), default=0)
        width = max(4, len(str(last + games)), *map(len, held))
        self._paths = (os.path.join(path, f"game-{n:0{width}}.txt") for n in count(last + 1))

    def add(self, record: Record) -> str:
        with file_errors(self._failure):
            while True:  # another arena may share the folder
                with suppress(FileExistsError), open(path := next(self._paths), "xb") as file:
                    file.write(dump(record))
                    return path


def play_series(
    rules: Rules,
    players: list[Computer],
    games: int,
    seconds: float,
    seed: int | None,
    save_in: str | None,
) -> None:
    """Play so many games, as `occurses arena` does, and print the progress and the totals."""
    arena = Arena(rules, players, seconds, getrandbits(32) if seed is None else seed)
    folder = None if save_in is None else Folder(save_in, games)
    try:
        for number in range(games):
            record, summary = arena.play(number)
            where = f" ({folder.add(record)})" if folder else ""
            complain(f"Game {number + 1} of {games}{where}: {summary}")
    finally:  # The totals are printed after Ctrl-C too.
        say(*arena.totals())
