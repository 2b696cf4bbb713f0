"""Wiring: from arguments to a running command, and from its end to an exit status."""

import sys
from collections.abc import Callable
from contextlib import ExitStack

from . import features
from .arguments import Options, Parser, UsageError
from .launch import Launch
from .rules import SIDES, Refusal
from .session.phrases import sentence
from .streams import OutputClosed, complain, drop_output, prepare_output

DESCRIPTION = "Order and Chaos in a terminal, with tic-tac-toe and its relatives."
EXAMPLES = """\
examples:
  occurses --names Ann,Ben           two people at one keyboard
  occurses --p2 easy                 play Order against the computer
  occurses --match --p2 hard         two rounds, with the roles swapped
  occurses --game mnk --size 7,6,4   four in a row on 7x6
  occurses --resume                  continue the last unfinished game
  occurses --plain --commands        the whole game in words
  echo "1 2 X" | occurses            the line protocol

other commands, each with its own --help:
"""


def main(arguments: list[str] | None = None) -> int:
    try:
        prepare_output()
        return _run(sys.argv[1:] if arguments is None else arguments)
    except UsageError as error:
        complain(f"occurses: {error}")
        complain("See occurses --help.")
        return 2
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        complain(f"occurses: {refusal}")
    except OutputClosed:
        drop_output()
        return 0
    except OSError as error:
        drop_output()
        complain(f"occurses: {error.strerror or error}")
    except Exception as error:
        complain(f"occurses: internal error: {error!r}")
    return 1


def _run(words: list[str]) -> int:
    if words and (name := words[0]) in features.SUBCOMMANDS:
        folder, description = features.SUBCOMMANDS[name]
        run: Callable[[Parser], int] = features.later(f"{folder}.subcommands:{name}")
        return run(Parser(f"occurses {name}", sentence(description), words[1:]))
    words = words[1:] if words[:1] == ["play"] else words
    options = _options(words) if words else Options()
    with ExitStack() as cleanup:
        for player in filter(None, (options.p1, options.p2)):
            cleanup.callback(player.close)
        return Launch(options).run()


def _options(words: list[str]) -> Options:
    others = [f"  occurses {name:8}{row[1]}\n" for name, row in features.SUBCOMMANDS.items()]
    parser = Parser("occurses", DESCRIPTION, words, EXAMPLES + "".join(others))
    parser.add_game()
    for side in SIDES:
        parser.add_player(f"--{side}")
    parser.add_record("the two people, first mover first")
    parser.add_start()
    parser.add_seed()
    parser.add_session()
    return parser.parse()
