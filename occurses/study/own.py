"""Which of a review's mistakes are the player's own."""

from ..coach.mistakes import Mistake
from ..record import Record
from ..round import Kind
from ..session.game_mode import GameMode
from .review import Review
from .turning import moves_of


def mistakes_made_here(review: Review, record: Record) -> list[Mistake]:
    """List the mistakes of the sides that are played from this keyboard."""
    return [
        mistake
        for round_ in record.rounds
        for mistake in review.mistakes_in(round_.played.line)
        if round_.players[mistake.side].is_here
    ]


def mistakes_against_computer(review: Review, play: GameMode) -> list[Mistake]:
    """List the mistakes that a person is known to have made against a level or a program.

    In practice, somebody else may have moved for their side, so only the keyboard's moves count.
    The review of a puzzle knows no mistake in the game that is being played.
    """
    found = []
    for round_ in play.record.rounds:
        people = [side for side, player in enumerate(round_.players) if player.is_person]
        if len(people) != 1:
            continue
        for mistake in review.mistakes_in(moves_of(round_.played, people[0])):
            if round_.kind is Kind.GAME or play.was_made_here(mistake.node):
                found.append(mistake)
    return found
