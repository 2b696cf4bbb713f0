"""Six positions that teach the game."""

from typing import NamedTuple

from .making import Puzzle


class Lesson(NamedTuple):
    puzzle: Puzzle
    task: str
    moral: str  # once it is solved


LESSONS = (
    Lesson(
        Puzzle("....../....../XOOOO./....../..X.../......", 1, "either mark"),
        "Order wants five equal marks in a row, and may play X or O at any turn. Make five.",
        "Nobody owns a mark: a five of either kind wins for Order.",
    ),
    Lesson(
        Puzzle("....../....O./.XXX../....../....../......", 2, "open four"),
        "Chaos blocks a line by putting the other mark on it. Make a four that needs two blocks.",
        "A four with both ends empty is open, and Chaos can stop only one end.",
    ),
    Lesson(
        Puzzle("....../OXXX../....X./....X./....X./....O.", 2, "double threat"),
        "Each three here is shut at one end. Find the move that makes two fours at once.",
        "Chaos has one move, and two lines need it.",
    ),
    Lesson(
        Puzzle("....../OXXX../....O./....O./....O./....X.", 2, "poisoned block"),
        "A block is a mark too. Make a four whose block helps you with the other mark.",
        "Where a line of X crosses a line of O, stopping one builds the other.",
    ),
    Lesson(
        Puzzle(".XXOX./.OXOO./...XX./.OX.O./.XOXOX/....X.", None, "pairs"),
        "Now you are Chaos. Play so that every open line keeps two empty squares of its own.",
        "When Order marks one square of a pair, put the other mark on its partner.",
    ),
    Lesson(
        Puzzle("....../.O..O./.XOO../.XO.X./.XX.../......", None, "centre"),
        "Find a move that keeps Order's win. Look where most lines cross.",
        "Only central moves win here. A central four has two ends, so build there first.",
    ),
)
