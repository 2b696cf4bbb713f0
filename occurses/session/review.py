"""Stepping through a game, while the computer finds where it turned."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..game import Game
from ..record import HUMAN, Record, seats_against
from ..rules import DRAW, Refusal
from ..rules.notation import format_move
from . import words
from .activity import Activity, Cancelled, Effects, Job
from .core import Session

if TYPE_CHECKING:
    from ..engine.analysis import Finding


def comment(game: Game, finding: Finding) -> str:
    """What the review says of the move that led to a position."""
    rules = game.rules
    if finding.better is None:
        if finding.ends_game and finding.result:
            return words.ending(rules, finding.result)
        return words.prospect(rules, finding.result)
    verdict, reason = finding.better
    mover = rules.side_names[(finding.ply - 1) % 2]
    given = "draw" if verdict.result == DRAW else "win"
    return (
        f"?? {mover} gives away the {given}; "
        f"better is {format_move(rules, verdict.move)}, which {reason}"
    )


def review_line(game: Game, moves: list[str], finding: Finding) -> str:
    return f"{finding.ply}\t{moves[finding.ply - 1]}\t{comment(game, finding)}"


class Review(Activity):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._game = session.game.copy()
        self.moves = self._game.moves
        self.findings: dict[int, Finding] = {}
        self._checked = 0
        whole, seconds = self._game.copy(), session.seconds

        def work(cancelled: Cancelled) -> Effects:
            from ..engine.analysis import review

            for finding in review(whole, seconds, cancelled):
                yield partial(self._take, finding)
            yield self._finish

        self._job: Job | None = Job("Reviewing", work)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def seats(self) -> tuple[str, str]:
        return HUMAN, HUMAN

    @property
    def mistakes(self) -> list[int]:
        return sorted(ply for ply, finding in self.findings.items() if finding.better)

    def as_review(self) -> Review:
        return self

    def due(self) -> Job | None:
        return self._job

    def _take(self, finding: Finding) -> None:
        if finding.final or finding.ply not in self.findings:
            self.findings[finding.ply] = finding
        if finding.final:
            self._checked = max(self._checked, finding.ply)
            if finding.ply and self._session.display.spoken:
                self._session.display.say(review_line(self._game, self.moves, finding))

    def _finish(self) -> None:
        self._job = None
        display = self._session.display
        if display.spoken:
            display.say(words.sentence(self.notes()[-1]))
            display.say("Type back, next, turning, continue or leave.")

    def notes(self) -> list[str]:
        mistakes, total = self.mistakes, len(self.moves)
        turning = f"Turned at move {mistakes[-1]}" if mistakes else "No proven mistake"
        progress = f"Checked {self._checked} of {total}"
        return [f"Review: {self._game.ply} of {total}", progress if self._job else turning]

    def caption(self) -> str:
        """The position on show, as far as the review has got."""
        game, finding = self._game, self.findings.get(self._game.ply)
        move = f"{game.ply}. {words.last_move(game, False)}" if game.ply else "The start."
        if game.outcome and not (finding and finding.better):
            return f"{move} {words.standing(game, False)}"
        if finding is None or not (finding.final or finding.result):
            return f"{move} Not checked yet."
        return f"{move} {words.sentence(comment(game, finding))}"

    def go_to(self, ply: int, news: str = "") -> None:
        self._game.go_to(ply)
        self._session.forget()
        display = self._session.display
        if display.spoken:
            display.show_board(self._game)
        if news or display.spoken:  # a screen keeps the caption up to date by itself
            display.say(news or self.caption())

    def move(self, line: str) -> None:
        raise Refusal(
            f"this is a review; {self._session.display.how('continue')} plays on from here"
        )

    def undo(self) -> None:
        self.go_to(self._game.ply - 1)

    def redo(self) -> None:
        self.go_to(self._game.ply + 1)

    def go_to_turning_point(self) -> None:
        """To just before the last mistake; from there, to the mistake before it."""
        mistakes = self.mistakes
        if not mistakes:
            raise Refusal(f"no move is proven to be a mistake{' yet' * bool(self._job)}")
        here = self._game.ply + 1
        ply = mistakes[mistakes.index(here) - 1] if here in mistakes else mistakes[-1]
        how = self._session.display.how("continue")
        said = comment(self._game, self.findings[ply])
        self.go_to(ply - 1, f"Next: {ply}. {self.moves[ply - 1]} {said}. {how} plays on from here.")

    def carry_on(self) -> None:
        """The person takes the side to move, against the computer."""
        if self._game.outcome:
            raise Refusal("the game is over here; step back first")
        level = next((seat for seat in self._session.record.seats if seat != HUMAN), "expert")
        seats = seats_against(level, self._game.position.side)
        self._session.begin(Record(self._game.copy(), seats), f"You play on against {level}.")


def start_review(session: Session) -> None:
    if session.review:
        raise Refusal("this is the review")
    if not session.game.ply:
        raise Refusal("there are no moves to review")
    session.activity = review = Review(session)
    review.go_to(len(review.moves))


def turning_point(session: Session) -> None:
    if not session.review:
        raise Refusal(f"{session.display.how('review')} starts a review, which finds it")
    session.review.go_to_turning_point()
