"""Whole runs of tic-tac-toe with automatic saves, and what they leave behind."""

from occurses.library.stats import count_all
from occurses.saves.copies import saved_games
from tests.helpers import Talk

TOLD = "This is practice, and does not count."
WON = [*"14253"]
ANN_BEAT_BEN = {("Ann", "Ben"): [1, 0, 0], ("Ben", "Ann"): [0, 0, 1]}
BEN_BEAT_ANN = {("Ann", "Ben"): [0, 0, 1], ("Ben", "Ann"): [1, 0, 0]}


def totals():
    return {pairing[1:]: tally.on(0, 1) for pairing, tally in count_all().tallies.items()}


def listed():
    """The kind of each save, newest first."""
    return [saved.kind.value for saved in saved_games()]


def start(**settings):
    return Talk("tictactoe", saves=True, seconds=0.001, **settings)


def sitting(*steps):
    """One run of the program. Gives what was said to the last step."""
    talk = start()
    said = talk(*steps)
    talk.session.close()
    return said
