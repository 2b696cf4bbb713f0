"""A game with its players and its place in a match: all that a saved game holds."""

from .game import Game
from .rules import Refusal

HUMAN = "human"
LEVELS = ("easy", "medium", "hard", "expert")
PLAYERS = (HUMAN, *LEVELS)


def parse_player(word: str) -> str:
    if word.lower() not in PLAYERS:
        raise Refusal(f"a player is one of {', '.join(PLAYERS)}")
    return word.lower()


def seats_against(level: str, person: int) -> tuple[str, str]:
    """A person on that side, and this level on the other."""
    return (level, HUMAN) if person else (HUMAN, level)


class Record:
    def __init__(
        self, game: Game, seats: tuple[str, str] = (HUMAN, HUMAN), match: bool = False
    ) -> None:
        self.game = game
        self.seats = seats
        self.match = match
        self.first_round: Game | None = None  # set once a match is in its second round
        self.files: dict[str, bytes] = {}  # this game's own files, as last read or written

    @property
    def between_rounds(self) -> bool:
        return self.match and self.first_round is None and self.game.outcome is not None

    @property
    def started(self) -> bool:
        return self.game.ply > 0 or self.first_round is not None

    @property
    def finished(self) -> bool:
        return self.game.outcome is not None and not self.between_rounds

    def start_second_round(self) -> None:
        self.first_round, self.game = self.game, Game(*self.game.rules.spec)
        self.seats = self.seats[::-1]
