"""This package lists the saved games: on the screen, in words, and for `occurses games`."""
