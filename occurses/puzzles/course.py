"""The eight positions that teach the game: four as Order, then four as Chaos."""

from collections.abc import Mapping
from typing import NamedTuple

from .progress import Progress

ORDER_WINS, CHAOS_WINS = "p1", "p2"
NO_FOUR = "that makes no four, so Chaos has time to defend. Add to a three."
NO_FIVE = "a five was there to be made. Look for four equal marks and a gap."


class Lesson(NamedTuple):
    topic: str  # The log knows a solved lesson by this name.
    board: str
    result: str  # This and `moves` are the Goal.
    moves: int | None
    task: str
    moral: str  # what is said once it is solved
    slips: Mapping[str, str]  # the answers to the likeliest wrong first moves
    other_slip: str  # the answer to any other wrong first move
    later_slip: str = NO_FIVE
    least_moves: int = 1

    def answer_to(self, move: str, is_first: bool) -> str:
        """Say in this lesson's own terms what is wrong with a try."""
        if not is_first:
            return self.later_slip
        answers = (answer for moves, answer in self.slips.items() if move in moves.split(", "))
        return next(answers, self.other_slip)


# With few marks on the board Chaos is lost whatever it does, so a block need only put that off.
LESSONS = (
    Lesson(
        "either mark",
        "....../....../XOOOO./....../..X.../......",
        ORDER_WINS,
        1,
        "Order wants five equal marks in a row, and may play X or O at any turn. Make five.",
        "Nobody owns a mark: a five of either kind wins for Order.",
        {"5 2 X": "the square is right, but the five must be all O. You may play O too."},
        "that makes no five. Look for four equal marks with a gap beside them.",
    ),
    Lesson(
        "open four",
        "....../....O./.XXX../....../....../......",
        ORDER_WINS,
        2,
        "Chaos blocks a line by putting the other mark on it. Make a four that needs two blocks.",
        "A four with both ends empty is open, and Chaos can stop only one end.",
        {
            "0 2 X, 5 2 X": "that four has just one gap to block. Leave both its ends empty.",
            "4 2 O": "the square is right, but an O blocks your own three X.",
        },
        NO_FOUR,
    ),
    Lesson(
        "double threat",
        "....../OXXX../....X./....X./....X./....O.",
        ORDER_WINS,
        2,
        "Each three here is shut at one end. Find the move that makes two fours at once.",
        "That is a double threat: Chaos has one move, and two lines need it.",
        {
            "5 1 X, 4 0 X": "that makes only one four. Find the square that both lines share.",
            "4 1 O": "the square is right, but an O blocks both your lines of X.",
        },
        NO_FOUR,
    ),
    Lesson(
        "poisoned block",
        "....../OXXX../....O./....O./....O./....X.",
        ORDER_WINS,
        2,
        "A block is a mark too. Make a four whose block helps you with the other mark.",
        "That is a poisoned block: where two lines cross, stopping one builds the other.",
        {"4 1 X, 4 1 O": "that four has a safe block. Leave the crossing square to Chaos."},
        NO_FOUR,
    ),
    Lesson(
        "block a four",
        "....../.X..../.X..O./....../.X..../.X....",
        ORDER_WINS,
        2,
        "Now you are Chaos, and must stop every five. Order needs one more X: block that line.",
        "A line that holds both X and O can never become five.",
        {
            "1 3 X": "an X there makes the five for Order. Block with the other mark.",
            "1 0 O": "the five does not need that end. It needs the gap among the four X.",
        },
        "the four X still have their gap. Put the other mark in it.",
    ),
    Lesson(
        "block a three",
        "....../....X./....../.OOO../....../..X...",
        ORDER_WINS,
        3,
        "One more O would make an open four, which is too late to stop. Block it now.",
        "Block a three while it still has room at both ends.",
        {"0 3 O, 4 3 O, 5 3 O": "an O turns the three into a four. Block with the other mark."},
        "the three O still have room for an open four. Put an X in their row.",
    ),
    Lesson(
        "clean block",
        "....../XOOO../....X./....X./....../..O...",
        ORDER_WINS,
        4,
        "Block the three O. Two squares will do it, but your X is a mark for Order too.",
        "Before you block, look along the other lines: choose a square that helps none.",
        {
            "4 1 X": "it blocks the row, but makes three X in the column. Try the other square.",
            "4 1 O, 5 1 O": "an O turns the three into a four. Block with the other mark.",
        },
        "the three O are not blocked. Put an X in their row.",
    ),
    Lesson(
        "pairs",
        ".X..X./.OOX.O/..XO../.XXXO./..XO.O/......",
        CHAOS_WINS,
        None,
        "Late in a game, Chaos can win by a simple rule. First block the four X on the diagonal.",
        "Keep answering so, and no line can ever be filled.",
        {"0 4 X": "an X there makes the five for Order. Block with the other mark."},
        "the four X on the diagonal still have their gap. Put an O in it.",
        later_slip="when Order marks one square of a pair, put the other mark on its partner.",
        least_moves=3,
    ),
)


def lessons_done(progress: Progress) -> int:
    return sum(lesson.topic in progress.lessons for lesson in LESSONS)
