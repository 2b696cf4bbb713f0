"""`occurses review`."""

from ..arguments import POSITION_HELP, Parser
from ..engine import Engine
from ..launch import Launch
from ..rules.notation import format_move
from ..streams import complain, say
from .mode import Study
from .review import PATIENCE, Review
from .words import comment


def review(parser: Parser) -> int:
    parser.add_game()
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("load", nargs="?", metavar="FILE", help="a saved game, or moves")
    add("--position", metavar="TEXT", help=POSITION_HELP)
    parser.add_session()
    options = parser.parse()
    launch = Launch(options)
    if options.position is not None:
        launch.study_text(options.position)
    record, rules = launch.record, launch.record.game.rules
    if not launch.is_strict:
        return launch.run(lambda session: Study(session, record))
    for notice in record.notices:
        complain(notice)
    found = Review(record.rounds, lambda: options.time, PATIENCE)
    found.run(Engine(rules))
    for node in (node for node in found.nodes if node.move):
        round_two = "round 2: " if record.first_round and node.parent is record.game.root else ""
        # A script reads these, so every move is in the one notation.
        say(f"{node.ply}\t{node.text}\t{round_two}{comment(rules, found, node, format_move)}")
    return 0
