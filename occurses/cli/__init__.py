"""The command line: it reads the arguments, runs what they ask for, and gives the exit status."""

import sys
from contextlib import ExitStack

from ..rules import Refusal
from ..streams import OutputClosed, complain, drop_output, prepare_output
from .options import Options, UsageError
from .subcommands import play


def main(arguments: list[str] | None = None) -> int:
    """Run the program, and turn whatever stops it into a message and an exit status."""
    try:
        prepare_output()
        return _run(sys.argv[1:] if arguments is None else arguments)
    except UsageError as error:
        complain(f"occurses: {error}")
        complain("See occurses --help.")
        return 2
    except KeyboardInterrupt:
        return 130
    except OutputClosed:
        drop_output()
        return 0
    except Refusal as refusal:
        complain(f"occurses: {refusal}")
    except OSError as error:
        drop_output()
        complain(f"occurses: {error.strerror or error}")
    except Exception as error:
        _report_internal_error(error)
    return 1


def _run(words: list[str]) -> int:
    if not words:  # The parser would be a tenth of the usual start.
        return play(Options())
    from .arguments import parse_arguments

    run, options = parse_arguments(words)
    with ExitStack() as cleanup:
        for player in (options.p1, options.p2):
            if player:
                cleanup.callback(player.close)  # This ends a program that has a seat.
        return run(options)


def _report_internal_error(error: Exception) -> None:
    complain(f"occurses: internal error: {error!r}")
    if sys.flags.dev_mode:
        import traceback

        for line in "".join(traceback.format_exception(error)).splitlines():
            complain(line)
    else:
        complain("To see its traceback, run it again under python -X dev, or set PYTHONDEVMODE=1.")
