"""A review for a script, as `occurses review --plain` prints it."""

from ..coach.remarks import ScriptNamer
from ..engine import Engine
from ..record import Record
from ..streams import complain, say
from .mistake_phrases import comment
from .review import PATIENCE, Review


def print_review(record: Record, seconds: float) -> None:
    """Review the whole game, and print each move with its number and a comment."""
    for notice in record.notices:
        complain(notice)
    rules = record.game.rules
    review = Review(record.played, lambda: seconds, PATIENCE)
    review.run(Engine(rules))
    for node in review.nodes:
        if node.move:
            starts_round_two = record.first_round and node.parent is record.game.root
            heading = "round 2: " if starts_round_two else ""

            say(f"{node.ply}\t{node.text}\t{heading}{comment(ScriptNamer(rules), review, node)}")
