"""Commands that choose what is played and by whom, and that save and load it."""

import os

from ..game import Game
from ..record import HUMAN, Record, parse_player, seats_against
from ..rules import Refusal
from ..rules.notation import is_number, parse_size
from ..saves import files
from .core import Session, parse_seconds
from .puzzle import start_puzzle


def new(session: Session) -> None:
    record = session.record
    if session.activity.is_puzzle:
        start_puzzle(session)
    elif record.between_rounds:
        record.start_second_round()
        session.begin(record, "Round 2: the roles are swapped.")
    else:
        seats = record.seats[::-1] if record.first_round else record.seats
        fresh = Record(Game(*record.game.rules.spec), seats, record.match)
        session.begin(fresh, "New match." if record.match else "New game.")


def choose_game(session: Session, name: str, detail: str = "") -> None:
    sized = is_number(detail[:1])
    game = Game(name, None if sized else detail or None, parse_size(detail) if sized else None)
    session.begin(Record(game, session.record.seats))


def match(session: Session) -> None:
    record = Record(Game(*session.record.game.rules.spec), session.record.seats, match=True)
    session.begin(record, "A match of two rounds, with the roles swapped for the second.")


def leave(session: Session) -> None:
    if session.activity is session.play:
        raise Refusal("there is no review or puzzle to leave")
    session.activity = session.play
    session.play.report("Back at the game.", save=False)


def players(session: Session, first: str, second: str) -> None:
    record, names = session.record, session.record.game.rules.side_names
    record.seats = (parse_player(first), parse_player(second))
    session.activity, session.play.paused = session.play, False
    session.play.report(f"{names[0]} is {record.seats[0]}, and {names[1]} is {record.seats[1]}.")


def opponent(session: Session, level: str) -> None:
    """The person keeps their side; of two people, the one to move does."""
    seats, game = session.record.seats, session.record.game
    turn = 0 if game.outcome else game.position.side
    person = seats.index(HUMAN) if seats.count(HUMAN) == 1 else turn
    players(session, *seats_against(level, person))


def swap(session: Session) -> None:
    players(session, *session.record.seats[::-1])


def set_time(session: Session, seconds: str) -> None:
    session.seconds = parse_seconds(seconds)
    session.display.say(f"The computer thinks for up to {session.seconds:g} s.")


def _path(text: str) -> str:
    """A name as typed or dragged in, where no shell has removed quotes or expanded `~`."""
    quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
    return os.path.expanduser(text[1:-1] if quoted else text)


def save(session: Session, name: str, replace: bool = False) -> None:
    record = session.record
    if session.activity.is_puzzle:
        record = Record(session.game, session.activity.seats)
    if not files.is_free(_path(name), record) and not replace:
        how = session.display.how("overwrite")
        raise Refusal(f"{name} already holds something else; {how} {name} replaces it")
    files.save(_path(name), record)
    session.display.say(f"Saved to {name}.")


def overwrite(session: Session, name: str) -> None:
    save(session, name, replace=True)


def load(session: Session, name: str) -> None:
    path = _path(name)
    if os.path.exists(path) and not os.path.isfile(path):  # reading a pipe could wait for ever
        raise Refusal(f"cannot load {name}: it is not an ordinary file")
    session.begin(files.load(path, default=session.record.game.rules.spec), f"Loaded {name}.")


def resume(session: Session) -> None:
    session.begin(session.autosave.resume(session.record))
