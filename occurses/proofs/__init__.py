"""This package establishes facts about a game, for `occurses solve`, `prove` and `count`."""
