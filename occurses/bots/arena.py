"""A series of games between two computers, with its totals and saves."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from random import getrandbits

from ..engine import Engine
from ..game import Game
from ..players import Computer, Turn, seated
from ..record import Record
from ..rules import Refusal, Rules, worth
from ..saves.disk import file_errors
from ..saves.notices import FORFEIT
from ..saves.writer import dump
from ..session.phrases import counted
from ..streams import complain, say
from ..tree import Node
from .program import Program, in_one_line

MAX_REMARK, MAX_REMARKS_IN_A_GAME = 400, 100_000  # characters of a program's standard error


VERBS = {1: "wins", 0: "draws", -1: "loses"}
SAVED_GAME = re.compile(r"game-([0-9]{4,12})\.txt")


class Arena:
    """The games between two players, who change sides after each."""

    def __init__(self, rules: Rules, players: list[Computer], seconds: float, seed: int) -> None:
        self._rules, self._players, self._seconds, self._seed = rules, players, seconds, seed
        self._engines = [cache(Engine), cache(Engine)]  # Neither gains by the other's work.
        self._values: list[list[int]] = [[], []]  # each game's worth to the first player, by side
        self._forfeits: list[list[str]] = [[], []]  # each player's, with their causes
        self._room_for_remarks = 0
        if players[0].label == players[1].label:
            for number, player in enumerate(players, 1):
                if isinstance(player, Program):
                    player.add_number_to_name(number)

    def play(self, number: int) -> tuple[Record, str]:
        """Play the game of this number, from 0. Return it with a summary of how it went."""
        rules, players = self._rules, self._players
        side = number % 2  # of the first player
        game, failure = Game(*rules.spec), ""
        self._room_for_remarks = MAX_REMARKS_IN_A_GAME
        last_moves: dict[int, Node] = {}
        while not game.outcome:
            index = 0 if game.position.side == side else 1  # of the player who is to move
            if index in last_moves:  # A program may remark on a move until its next turn.
                self._annotate(last_moves.pop(index), index)
            seed = f"{self._seed} {number} {game.ply}"
            turn = Turn(rules, game.node, self._seconds, seed, self._engines[index])
            try:
                game.play(players[index].choose(turn, threading.Event()))
                last_moves[index] = game.node
            except Refusal as refusal:
                failure = f"; {players[index].label} {refusal}"
                self._forfeits[index].append(f"in game {number + 1}: {refusal}")
                self._forfeit(game, index, refusal)
        for index, node in last_moves.items():
            self._annotate(node, index)
        value = worth(game.outcome.result, side)
        self._values[side].append(value)
        summary = (
            f"{players[0].label} as {rules.side_names[side]} "
            f"{VERBS[value]} at move {game.ply}{failure}"
        )
        return Record(game, seated(players[0], players[1], side)), summary

    def _remarks(self, index: int) -> str:
        player = self._players[index]
        return in_one_line(player.remarks(), MAX_REMARK) if isinstance(player, Program) else ""

    def _annotate(self, node: Node, index: int) -> None:
        if (said := self._remarks(index)) and self._room_for_remarks > 0:
            self._room_for_remarks -= len(said)
            node.set_note(said)

    def _forfeit(self, game: Game, index: int, refusal: Refusal) -> None:
        comment = f"{FORFEIT} {self._players[index].label} {refusal}"
        if said := self._remarks(index):
            comment += f". It had said: {said}"
        game.node.add_comment("below", comment)
        game.resign(game.position.side)

    def totals(self) -> Iterator[str]:
        """Yield the first player's results on each side, then any forfeits, then the sums."""
        for name, own in zip(self._rules.side_names, self._values, strict=True):
            wins, draws, losses = map(own.count, (1, 0, -1))
            yield f"{self._players[0].label} as {name}: {wins} won, {draws} drawn, {losses} lost"
        for player, causes in zip(self._players, self._forfeits, strict=True):
            if causes:
                yield f"{player.label} forfeited {counted(len(causes), 'game')}, first {causes[0]}"
        both_sides = self._values[0] + self._values[1]
        yield "\t".join(str(both_sides.count(value)) for value in (1, 0, -1))


class Folder:
    """A folder for the arena's games, which are numbered on from those that it holds already."""

    def __init__(self, path: str, games: int) -> None:
        self._failure = f"cannot save in {path}"
        with file_errors(self._failure):
            with suppress(FileExistsError):
                os.makedirs(path)
            names = os.listdir(path)
            if not os.access(path, os.W_OK):
                raise Refusal("it is read-only")
        numbers = [found[1] for name in names if (found := SAVED_GAME.fullmatch(name))]
        last = max(map(int, numbers), default=0)
        digits = max(4, len(str(last + games)), *map(len, numbers))  # Then the names sort well.
        self._paths = (os.path.join(path, f"game-{n:0{digits}}.txt") for n in count(last + 1))

    def add(self, record: Record) -> str:
        """Save a game under the next free number, and return its path."""
        with file_errors(self._failure):
            while True:
                path = next(self._paths)
                # Another arena may share the folder, and have taken this name.
                with suppress(FileExistsError), open(path, "xb") as file:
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
