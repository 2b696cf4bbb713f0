"""The list of saved games: on the screen, in words, and as `occurses games`."""
