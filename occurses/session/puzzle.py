"""Solving a puzzle, with the computer on the other side."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from ..game import Game
from ..record import seats_against
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from . import words
from .activity import Activity, Cancelled, Effects, Job
from .core import Session
from .hints import claim

if TYPE_CHECKING:
    from ..engine.analysis import Advice
    from ..engine.puzzles import Puzzle

FIRST_OF_GRADE = {"easy": 0, "medium": 2, "hard": 4}
OPEN, SOLVED, FAILED = "Your move", "Solved!", "Not solved"


class Attempt(Activity):
    is_puzzle = True

    def __init__(self, session: Session) -> None:
        self._session = session
        self._number = session.puzzles_begun
        self._daily = self._number == 0 and not session.seeded
        self._game = Game()
        self.puzzle: Puzzle | None = None
        self.state = OPEN

    @property
    def game(self) -> Game:
        return self._game

    @property
    def seats(self) -> tuple[str, str]:
        if self.puzzle is None:
            return "expert", "expert"
        return seats_against("expert", self.puzzle.side)

    def notes(self) -> list[str]:
        name = "Puzzle of the day" if self._daily else f"Puzzle {self._number + 1}"
        return [name, self.puzzle.title, self.state] if self.puzzle else [name]

    def due(self) -> Job | None:
        if self.puzzle is None:
            return Job("Making a puzzle", self._make)
        if self._game.outcome or self._game.position.side == self.puzzle.side:
            return None
        judged = self.puzzle if self.state == OPEN else None
        return Job("Thinking", partial(self._think, judged, self._game.copy()))

    def _make(self, cancelled: Cancelled) -> Effects:
        from ..engine.puzzles import make_puzzle

        seed = int(time.strftime("%Y%m%d")) if self._daily else self._session.seed
        if puzzle := make_puzzle(seed, self._number, cancelled):
            yield partial(self._set_up, puzzle)

    def _set_up(self, puzzle: Puzzle) -> None:
        self.puzzle, self._game, self.state = puzzle, puzzle.game.copy(), OPEN
        self._session.show(f"{self.notes()[0]}: {puzzle.title}. Only one move works.")

    def _think(self, judged: Puzzle | None, game: Game, cancelled: Cancelled) -> Effects:
        from ..engine.analysis import advise
        from ..engine.puzzles import refute

        refutation = refute(judged, game, cancelled) if judged else None
        reply = refutation or advise(game, self._session.seconds, cancelled)
        yield partial(self._answer, reply, wrong=refutation is not None)

    def _answer(self, reply: Advice, wrong: bool) -> None:
        assert self.puzzle
        rules, verdict = self._game.rules, reply.verdict
        move = format_move(rules, verdict.move)
        self._game.play(move)
        news = words.last_move(self._game, self._session.display.spoken)
        if wrong:
            slow = verdict.result == SIDES[self.puzzle.side]
            left = verdict.moves_to_win and verdict.moves_to_win - 1
            proof = "The win now takes too long." if slow else claim(rules, verdict.result, left)
            self._conclude(FAILED, f"No: the answer {move} {reply.reason}. {proof}")
        elif self.state == OPEN and self.puzzle.side == 1:
            self._conclude(SOLVED, f"Solved! That was the only defence. {news}")
        else:
            self._session.show(f"Right. {news}" if self.state == OPEN else news)

    def move(self, line: str) -> None:
        if self.puzzle is None or self.due():
            raise Refusal("the computer is thinking")
        self._game.play(line)
        news = words.last_move(self._game, self._session.display.spoken)
        if not self._game.outcome:
            self._session.show(news)
        elif self.state == OPEN and self._game.outcome.result == SIDES[self.puzzle.side]:
            self._conclude(SOLVED, f"Solved! {news}")
        else:
            self._conclude(SOLVED if self.state == SOLVED else FAILED, news)

    def _conclude(self, state: str, news: str) -> None:
        self.state = state
        self._session.show(news)
        display = self._session.display
        command, effect = ("new", "gives the next") if state == SOLVED else ("undo", "tries again")
        display.say(f"{display.how(command)} {effect}.")

    def undo(self) -> None:
        if self.puzzle is None or self._game.ply == self.puzzle.game.ply:
            raise Refusal("there is nothing to undo")
        self._set_up(self.puzzle)


def start_puzzle(session: Session, grade: str = "") -> None:
    if grade:
        if grade not in FIRST_OF_GRADE:
            raise Refusal(f"a puzzle is {', '.join(FIRST_OF_GRADE)}")
        session.seed += 1  # or asking twice would give the same puzzle
        session.seeded, session.puzzles_begun = True, FIRST_OF_GRADE[grade]
    session.activity = Attempt(session)
    session.puzzles_begun += 1
    session.forget()
