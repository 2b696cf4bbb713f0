"""Saved games: their text, their files, and the saves that the program makes by itself.

Every game is written, but few runs read one, so the reader is loaded here on first use.
"""

from ..record import Record
from ..rules import NO_CHOICE, Choice


def read_game(text: bytes | str, choice: Choice = NO_CHOICE, default: Choice = NO_CHOICE) -> Record:
    """A file's bytes, or a string that was typed or pasted.

    `choice` is what the command line named: it fills gaps in the header and must fit the rest.
    `default` is the game that bare moves belong to.
    """
    from .reader import parse

    return parse(text, choice, default)
