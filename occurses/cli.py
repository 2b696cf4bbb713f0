"""Wiring: from arguments to a running command, and from its end to an exit status."""

import sys
from collections.abc import Callable
from contextlib import ExitStack

from . import features
from .launch import Launch
from .options import Options, UsageError
from .rules import Refusal
from .session.phrases import sentence
from .streams import OutputClosed, complain, drop_output, prepare_output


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
    if not words:
        return Launch(Options()).run()
    from .arguments import Parser, play_options  # argparse would delay the plainest start

    name, *rest = words
    if name in features.SUBCOMMANDS:
        folder, description = features.SUBCOMMANDS[name]
        run: Callable[[Parser], int] = features.later(f"{folder}.subcommands:{name}")
        return run(Parser(f"occurses {name}", sentence(description), rest))
    options = play_options(rest if name == "play" else words)
    with ExitStack() as cleanup:
        for player in filter(None, (options.p1, options.p2)):
            cleanup.callback(player.close)
        return Launch(options).run()
