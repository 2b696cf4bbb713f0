"""An ordinary game, between people, computers or one of each."""

from __future__ import annotations

from ..game import Game
from ..record import HUMAN, Record
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import format_move
from . import words
from .activity import Activity, Cancelled, Effects, Job
from .match import match_notes, match_result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .core import Session

WATCHING_PAUSE = 0.5


class Play(Activity):
    def __init__(self, session: Session, record: Record) -> None:
        self._session = session
        self.record = record
        self.paused = False  # after an undo between two computers

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def seats(self) -> tuple[str, str]:
        return self.record.seats

    def _computer_is_to_move(self) -> bool:
        return not self.game.outcome and self.seats[self.game.position.side] != HUMAN

    def move(self, line: str) -> None:
        if self._computer_is_to_move():
            raise Refusal("it is the computer's turn")
        self._play(line)

    def _play(self, line: str) -> None:
        game, rules, spoken = self.game, self.game.rules, self._session.display.spoken
        game.play(line)
        news = words.last_move(game, spoken)
        if spoken and not (
            game.outcome or rules.moves_pieces or rules.open_lines(game.position.cells)
        ):
            news += f" {words.sentence(rules.progress(game.position))}"  # a screen always shows it
        self.report(news)

    def report(self, news: str, save: bool = True) -> None:
        """Save and show the game after any change, and say what comes next."""
        session, record, display = self._session, self.record, self._session.display
        if save:
            session.save()
        session.show(news)
        if record.first_round and self.game.outcome:
            announce = display.say if display.spoken else display.warn
            announce(match_result(record.first_round, self.game))
        if self.game.outcome:
            again = "starts round 2" if record.between_rounds else "plays again"
            display.say(f"{display.how('new')} {again}; {display.how('review')} reviews the game.")
        elif self.paused:
            display.say(f"Paused: {display.how('continue')} lets the computers play on.")

    def undo(self) -> None:
        """Back to a person's turn."""
        game = self.game
        earlier = range(game.ply - 1, -1, -1)
        turns = (ply for ply in earlier if HUMAN not in self.seats or self.seats[ply % 2] == HUMAN)
        if (ply := next(turns, None)) is None:
            raise Refusal("there is nothing to undo")
        taken_back = " and ".join(game.moves[ply:])
        game.go_to(ply)
        self.paused = HUMAN not in self.seats
        self.report(f"Took back {taken_back}.")

    def redo(self) -> None:
        if not self.game.redo():
            super().redo()
        if HUMAN in self.seats and self._computer_is_to_move():
            self.game.redo()
        self.report(words.last_move(self.game, self._session.display.spoken))

    def carry_on(self) -> None:
        if not self.paused:
            super().carry_on()
        self.paused = False

    def notes(self) -> list[str]:
        if self.record.match:
            return match_notes(self.record)
        names, score = self.game.rules.side_names, self._session.score()
        if len(names[0]) == 1:  # "0 1" would not read as a name and a number
            names = ("P1", "P2")
        sides = [f"{name} {score[side]}" for name, side in zip(names, SIDES, strict=True)]
        return ["Score", "  ".join(sides), *[f"drawn {score[DRAW]}"] * (score[DRAW] > 0)]

    def due(self) -> Job | None:
        if self.paused or not self._computer_is_to_move():
            return None
        session, rules, position = self._session, self.game.rules, self.game.position
        level, seconds, drawing = (
            self.seats[position.side],
            session.seconds,
            self.game.drawing_positions,
        )
        seed = f"{session.seed} {session.games_begun} {self.game.ply} {position.cells}"

        def think(cancelled: Cancelled) -> Effects:
            from random import Random

            from ..engine.clock import Clock
            from ..engine.players import choose, solver_for

            solver = solver_for(rules, Clock(seconds, cancelled), drawing)
            move = choose(level, solver, position, Random(seed))
            yield lambda: self._play(format_move(rules, move))

        pause = 0 if HUMAN in self.seats else WATCHING_PAUSE
        return Job(f"{rules.side_names[position.side]} is thinking", think, pause)
