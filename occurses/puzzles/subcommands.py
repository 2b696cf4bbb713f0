"""`occurses learn` and `occurses puzzle`."""

from ..arguments import Parser
from ..launch import Launch
from .ladder import Puzzles
from .lessons import Lessons


def learn(parser: Parser) -> int:
    parser.add_session()
    return Launch(parser.parse(), needs_words=True).run(Lessons)


def puzzle(parser: Parser) -> int:
    parser.add_seed()
    parser.add_session()
    return Launch(parser.parse(), needs_words=True).run(Puzzles)
