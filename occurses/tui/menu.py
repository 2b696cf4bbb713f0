"""The one menu. Every entry is a command that could have been typed, or another list."""

from ..record import LEVELS
from ..rules import GAMES, find_rules

LEVEL_NOTES = (
    "a beginner can win",
    "takes wins, blocks threats",
    "looks ahead",
    "proves its moves",
)


class Menu:
    """A command that ends in a space is left on the command line, to be completed."""

    def __init__(self, title: str, entries: "list[tuple[str, str | Menu]]") -> None:
        self.title = title
        self.entries = entries
        self.selected = 0


def main_menu() -> Menu:
    levels = zip(LEVELS, LEVEL_NOTES, strict=True)
    opponents = Menu(
        "Opponent",
        [
            *[(f"{level:8}{note}", f":opponent {level}") for level, note in levels],
            ("Another person", ":players human human"),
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
    return Menu(
        "Menu",
        [
            ("Choose an opponent…", opponents),
            ("Choose a game…", games),
            ("New game", ":new"),
            ("Match of two rounds", ":match"),
            ("Puzzle", ":puzzle"),
            ("Review this game", ":review"),
            ("Show which moves win", ":all"),
            ("Save…", ":save "),
            ("Load…", ":load "),
            ("Resume an unfinished game", ":resume"),
            ("Help", ":help"),
            ("Quit", ":quit"),
        ],
    )
