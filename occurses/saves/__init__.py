"""Saved games: their text, their files, and the saves that the program makes by itself.

Every game is written, but few runs read one, so the reader is loaded here on first use.
"""

from ..game import Game
from ..record import Record
from ..rules import NO_CHOICE, Choice, Rules


def read_game(data: bytes, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE) -> Record:
    from .reader import parse

    return parse(data, choice, default)


def read_position(rules: Rules, text: str) -> Game:
    from .moves import game_from_line

    return game_from_line(rules, text)
