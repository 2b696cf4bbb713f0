"""Help with the position on show: the best move, or the value of every move."""

from functools import partial

from ..record import HUMAN
from ..rules import DRAW, Move, Refusal, Rules
from ..rules.notation import format_move
from . import words
from .activity import Cancelled, Effects, Job
from .core import Session

VALUE_WORDS = {"+": "wins", "=": "draws", "-": "loses", "?": "is unproven"}


def _check_may_ask(session: Session) -> None:
    game, activity = session.game, session.activity
    if game.outcome:
        raise Refusal("the game is over")
    if activity.seats[game.position.side] != HUMAN and activity.due():
        raise Refusal("the computer is thinking")


def claim(rules: Rules, result: str | None, moves_to_win: int | None) -> str:
    if result is None:
        return "Estimate only: the result is not proven."
    if result != DRAW and moves_to_win:
        return f"Proven: {words.winner(rules, result)} wins in {moves_to_win}."
    return f"Proven: {words.prospect(rules, result)}."


def hint(session: Session) -> None:
    _check_may_ask(session)
    game, seconds = session.game.copy(), session.seconds

    def work(cancelled: Cancelled) -> Effects:
        from ..engine.analysis import advise

        verdict, reason = advise(game, seconds, cancelled)
        lost = words.value_sign(verdict.result, game.position.side) == "-"
        label = "Best guess" if verdict.result is None else "Best try" if lost else "Best"

        def tell() -> None:
            session.hint = (verdict.move, verdict.result is not None)
            session.display.say(f"{label}: {format_move(game.rules, verdict.move)} {reason}.")
            session.display.say(claim(game.rules, verdict.result, verdict.moves_to_win))

        yield tell

    session.ratings = None
    session.start_job(Job("Looking for the best move", work))


def rate_all(session: Session) -> None:
    _check_may_ask(session)
    if session.ratings is not None and not session.display.spoken:
        session.forget()
        return
    game, seconds = session.game.copy(), session.seconds
    ratings: dict[Move, str] = {}

    def tell() -> None:
        for sign, meaning in VALUE_WORDS.items():
            moves = [
                format_move(game.rules, move)
                for move in game.rules.moves(game.position)
                if words.value_sign(ratings.get(move), game.position.side) == sign
            ]
            if moves:
                session.display.say(f"Each of these {meaning}: {', '.join(moves)}.")

    def work(cancelled: Cancelled) -> Effects:
        from ..engine.analysis import rate_moves

        for move, result in rate_moves(game, seconds, cancelled):
            yield partial(ratings.__setitem__, move, result)
        if session.display.spoken:
            yield tell

    session.hint, session.ratings = None, ratings
    session.start_job(Job("Proving every move", work))
    if not session.display.spoken:
        rules = game.rules
        both = len(rules.marks(game.position.side)) == 2
        sides = f" Left of a square is X, right is {rules.show('O')}." if both else ""
        mover = rules.side_names[game.position.side]
        session.display.say(f"Proven for {mover}: + wins, - loses, = draws. ? is unproven.{sides}")
