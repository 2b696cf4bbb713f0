"""What happened, as plain values. `words` makes sentences of them."""

from enum import Enum, auto
from typing import NamedTuple

from ..coach.inquiry import Answer
from ..game import Node


class Topic(Enum):
    # Playing
    OPENED = auto()
    NEW_GAME = auto()
    NEW_MATCH = auto()
    ROUND_TWO = auto()
    TOOK_BACK = auto()
    RESIGNATION_UNDONE = auto()
    SEATED = auto()
    PAUSED = auto()
    PLAYING_ON = auto()
    POSITION_SET = auto()
    RETURNED = auto()
    TIME_SET = auto()
    PLAYER_FAILED = auto()
    ABANDON_GAME = auto()
    # Reading out
    BOARD = auto()
    MOVES = auto()
    POSITION = auto()
    HELP = auto()
    RATED = auto()
    VERDICT = auto()
    GAMES = auto()
    # Files
    SAVED = auto()
    LOADED = auto()
    FILE_TROUBLE = auto()
    MOVED_ASIDE = auto()
    SAVER = auto()
    PROGRAM_NOT_STARTED = auto()
    DELETE_GAME = auto()
    GAME_DELETED = auto()
    # Study and puzzles
    REVIEWED = auto()
    TURNING_POINT = auto()
    DELETE_SIDE_LINE = auto()
    SIDE_LINE_DELETED = auto()
    PROMOTED = auto()
    PUZZLE_SET = auto()
    AREA = auto()
    SOLVED = auto()
    NOT_SOLVED = auto()
    # Two machines
    INVITATION = auto()
    ARRIVED = auto()
    CONNECTION_LOST = auto()
    CONNECTION_BACK = auto()
    LEFT = auto()
    CUT_OFF = auto()
    ASKED = auto()
    ASKS_UNDO = auto()
    ASKS_NEW = auto()
    DECLINED = auto()
    # What the computer is busy with
    THINKING = auto()
    SEEKING_HINT = auto()
    RATING = auto()
    REVIEWING = auto()
    MAKING_PUZZLE = auto()


class Notice(NamedTuple):
    topic: Topic
    details: tuple[object, ...] = ()


class Alert(NamedTuple):
    """A notice that must get through even where words are not wanted."""

    topic: Topic
    details: tuple[object, ...] = ()


class Moved(NamedTuple):
    node: Node


class Judged(NamedTuple):
    """A try in a puzzle has been answered by the move that led to this node."""

    node: Node
    reply: Answer
    was_right: bool


class Shown(NamedTuple):
    """The board on show has changed."""

    cause: Moved | Judged | Notice | None = None


class Refused(NamedTuple):
    reason: str


class Hinted(NamedTuple):
    answer: Answer


class Reviewed(NamedTuple):
    """The review has had its last word on the move that led here."""

    node: Node


Event = Notice | Alert | Moved | Judged | Shown | Refused | Hinted | Reviewed
Events = list[Event]
