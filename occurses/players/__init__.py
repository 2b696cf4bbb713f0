"""Who can take a seat. Whoever it is, a move arrives as a line of text."""

from .base import HUMAN, KINDS, Computer, Level, Person, Player, Turn, parse_name, parse_names, seat
from .program import PREFIX, Program

__all__ = [
    "HUMAN",
    "KINDS",
    "PREFIX",
    "Computer",
    "Level",
    "Person",
    "Player",
    "Program",
    "Turn",
    "parse_name",
    "parse_names",
    "seat",
]
