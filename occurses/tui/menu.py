"""The one menu. Every entry is a command that could have been typed, or another list."""

from collections.abc import Container

from ..players import LEVELS
from ..rules import GAMES, find_rules


class Menu:
    """A command that ends in a space is left on the command line, to be completed."""

    def __init__(self, title: str, entries: "list[tuple[str, str | Menu]]") -> None:
        self.title = title
        self.entries = entries
        self.selected = 0

    def keep_only(self, commands: Container[str]) -> "Menu":
        self.entries = [
            (label, action)
            for label, action in self.entries
            if (
                action.keep_only(commands).entries
                if isinstance(action, Menu)
                else action[1:].split()[0] in commands
            )
        ]
        return self


def main_menu(commands: Container[str]) -> Menu:
    """With the entries whose commands apply now."""
    levels = LEVELS.items()
    opponents = Menu(
        "Opponent",
        [
            *[(f"{level:8}{note}", f":opponent {level}") for level, note in levels],
            ("Another person", ":players human human"),
            ("A friend on another machine", ":host"),
            ("Change sides", ":swap"),
            ("Watch two computers", ":players hard expert"),
        ],
    )
    every = [
        find_rules(name, rule)
        for name, game in GAMES.items()
        for rule in dict(game.variants) or [None]
    ]
    games = Menu(
        "Game",
        [
            *[
                (f"{r.title}: {r.subtitle}", f":game {r.name} {r.rule or ''}".strip())
                for r in every
            ],
            ("m,n,k in another size…", ":game mnk "),
        ],
    )
    files = Menu(
        "Files and positions",
        [
            ("Save…", ":save "),
            ("Load…", ":load "),
            ("Show the position and game to copy", ":position"),
            ("Set up a position…", ":position "),
        ],
    )
    entries: list[tuple[str, str | Menu]] = [
        ("Choose an opponent…", opponents),
        ("Choose a game…", games),
        ("Name the players…", ":names "),
        ("New game", ":new"),
        ("Match of two rounds", ":match"),
        ("Resign", ":resign"),
        ("Learn in six lessons", ":learn"),
        ("Puzzle", ":puzzle"),
        ("Study this game", ":review"),
        ("Show which moves win", ":all"),
        ("Saved games", ":games"),
        ("Files and positions…", files),
        ("Go back", ":leave"),
        ("Help", ":help"),
        ("Quit", ":quit"),
    ]
    return Menu("Menu", entries).keep_only(commands)
