"""The mistakes in a review that are the player's own."""

from functools import cached_property

from ..coach.inquiry import EngineAnswer
from ..coach.mistakes import Mistake
from ..puzzles.log import log_in
from ..puzzles.missed import puzzle_from
from ..puzzles.progress import Act
from ..puzzles.puzzle import Puzzle
from ..record import Record
from ..round import Kind
from ..saves.copies import CopyFinder
from ..session.core import Session
from ..session.events import Events
from .review import Review
from .turning import moves_of


class OwnMistakes:
    """The player's mistakes in the game under review, which are logged as they are found."""

    def __init__(self, session: Session, review: Review, record: Record) -> None:
        self.review = review
        self._record, self._play, self._log = record, session.play, log_in(session.context)
        self._logged: set[Puzzle] = set()

    def made_here(self) -> list[Mistake]:
        """List the mistakes of the sides that are played from this keyboard."""
        return [
            mistake
            for round_ in self._record.rounds
            for mistake in self.review.mistakes_in(round_.played.line)
            if round_.players[mistake.side].is_here
        ]

    def learn(self, answer: EngineAnswer) -> Events:
        """Add an answer to the review, and log each mistake that is new or has changed."""
        self.review.add(answer)
        for mistake in self._against_computer():
            if mistake.node.previous.repeats:  # In Morris, its proof may rest on earlier positions.
                continue
            if (puzzle := puzzle_from(self._record.game.rules, mistake)) not in self._logged:
                self._logged.add(puzzle)
                self._log.add(Act.MISTAKE, puzzle)
        return [*self._log.take_alerts()]

    def _against_computer(self) -> list[Mistake]:
        """List the mistakes that a person is known to have made against a level or a program.

        In practice, or in a game that is not among the automatic saves, somebody else may have
        moved, so only the keyboard's moves count. The review of a puzzle knows no mistake in the
        game that is being played.
        """
        found = []
        for round_ in self._play.record.rounds:
            people = [side for side, player in enumerate(round_.players) if player.is_person]
            if len(people) != 1:
                continue
            for mistake in self.review.mistakes_in(moves_of(round_.played, people[0])):
                is_from_keyboard = self._play.was_made_here(mistake.node)
                if is_from_keyboard or (round_.kind is Kind.GAME and self._is_among_saves):
                    found.append(mistake)
        return found

    @cached_property
    def _is_among_saves(self) -> bool:
        """Whether this game is one that the program has saved for the player.

        Studying somebody else's file saves only notes, under another id, so that does not count.
        """
        return bool(CopyFinder().copies_of(self._play.record.id).saves)
