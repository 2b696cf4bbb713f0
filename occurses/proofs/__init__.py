"""The subcommands that establish facts about a game: `solve`, `prove` and `count`."""
