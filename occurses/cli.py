"""Wiring: from arguments to a running command, and from its end to an exit status.

Here and elsewhere, an import inside a function keeps a module out of the first frame's way.
"""

import io
import os
import sys
from contextlib import suppress

from .game import Game
from .options import Options, UsageError
from .record import Record
from .rules import Refusal, Rules, find_rules
from .saves.autosave import AutoSave
from .session.core import Session
from .streams import at_terminal, complain, input_lines


def main(arguments: list[str] | None = None) -> int:
    try:
        _prepare_output()
        status = _run(_options(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except UsageError as error:
        complain(f"occurses: {error}")
        complain("See occurses --help.")
        return 2
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        complain(f"occurses: {refusal}")
        return 1
    except OSError as error:
        return _output_failed(error)
    except Exception as error:
        complain(f"occurses: internal error: {error!r}")
        return 1
    return status


def _prepare_output() -> None:
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The protocol's lines end alike on every system, and a file's name may hold anything.
        sys.stdout.reconfigure(errors="replace", newline=None if sys.stdout.isatty() else "\n")


def _output_failed(error: OSError) -> int:
    import errno

    with suppress(OSError):  # or Python would try the failed write again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):  # the reader has gone
        return 0
    complain(f"occurses: {error.strerror or error}")
    return 1


def _options(arguments: list[str]) -> Options:
    if not arguments:
        return Options()
    from .arguments import parse_arguments

    return parse_arguments(arguments)


def _rules(options: Options) -> Rules:
    try:
        rules = find_rules(options.game, options.rule, options.size)
    except Refusal as refusal:
        raise UsageError(refusal) from None
    if options.size and not rules.resizable:
        raise UsageError(f"{rules.name} takes no --size")
    return rules


def _run(options: Options) -> int:
    if options.command in ("play", "review", "puzzle"):
        return _interact(options)
    from . import reports

    rules = _rules(options)
    if options.command == "solve":
        boards = [board.encode(errors="replace") for board in options.boards]
        return reports.solve(rules, boards or input_lines(), options.time)
    try:
        return reports.count(rules) if options.command == "count" else reports.prove(rules)
    except Refusal as refusal:
        raise UsageError(refusal) from None


def _record(options: Options, autosave: AutoSave) -> Record:
    choice = (options.game, options.rule, options.size)
    if options.game or not (options.load or options.resume):
        _rules(options)  # otherwise the file may name the game that the rule belongs to
    if options.load is not None:
        from .saves.files import load

        record = load(options.load, choice)
    elif options.resume:
        record = autosave.resume(choice=choice)
    else:
        record = Record(Game(*_rules(options).spec))
    record.seats = (options.p1 or record.seats[0], options.p2 or record.seats[1])
    record.match = record.match or options.match
    return record


def _screen_is_possible(options: Options) -> bool:
    if options.plain or options.commands or not at_terminal():
        return False
    try:
        from .tui.terminal import find_terminal
    except ImportError:
        cure = "pip install windows-curses" if os.name == "nt" else "use a Python built with curses"
        complain(f"occurses: curses is missing, so this is plain mode. For the screen: {cure}")
        return False
    if not find_terminal():
        complain("occurses: this terminal cannot show a full screen, so this is plain mode.")
        return False
    return True


def _interact(options: Options) -> int:
    asked_for = os.environ.get("TERM")
    screen = _screen_is_possible(options)
    autosave = AutoSave(writes=screen)
    record = _record(options, autosave)
    if options.command == "review" and not screen:
        from . import reports

        return reports.review(record.game, options.time)
    session = Session(record, autosave, options.time, options.seed)
    if options.save is not None:
        from .saves.files import SaveFile

        session.save_file = SaveFile(options.save, record)
    if screen:
        from .tui.start import greet, run_screen
        from .tui.view import View

        view = View(session)
        _open(session, options.command)
        fresh = options.command == "play" and not (options.load or options.resume)
        greet(view, fresh, asked_for)
        run_screen(view, options.ascii)
    else:
        from .plain import Plain

        plain = Plain(session, options.commands or options.command == "puzzle")
        _open(session, options.command)
        plain.run()
    return 0


def _open(session: Session, command: str) -> None:
    if command == "play":
        session.open()
    else:
        from .session.commands import execute

        execute(session, command)
