"""Wiring: from arguments to a running command, and from its end to an exit status."""

import io
import os
import sys
from contextlib import ExitStack, suppress

from . import features
from .arguments import Options, UsageError, parse_arguments
from .bots.arena import arena
from .game import Game
from .network import mode as linked
from .players import Computer
from .puzzles.mode import Lessons, Puzzles
from .record import Record
from .rules import Refusal, Rules, find_rules
from .saves.files import Files, SaveFile
from .saves.folder import resume
from .saves.moves import game_from_line
from .saves.saver import warning
from .session.context import Context
from .session.core import Session
from .session.events import Alert, Events
from .session.mode import Mode
from .streams import OutputClosed, at_terminal, complain, input_lines
from .study.mode import Study
from .text import reports
from .text.plain import Spoken, Strict


def main(arguments: list[str] | None = None) -> int:
    try:
        _prepare_output()
        options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
        with ExitStack() as cleanup:
            for player in (options.p1, options.p2):
                if player:
                    cleanup.callback(player.close)
            return _run(options)
    except UsageError as error:
        complain(f"occurses: {error}")
        complain("See occurses --help.")
        return 2
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        complain(f"occurses: {refusal}")
    except OutputClosed:
        _drop_output()
        return 0
    except OSError as error:
        _drop_output()
        complain(f"occurses: {error.strerror or error}")
    except Exception as error:
        complain(f"occurses: internal error: {error!r}")
    return 1


def _prepare_output() -> None:
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The protocol's lines end alike on every system, and a file's name may hold anything.
        sys.stdout.reconfigure(errors="replace", newline=None if sys.stdout.isatty() else "\n")


def _drop_output() -> None:
    """Or Python would try a failed write again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _rules(options: Options) -> Rules:
    try:
        rules = find_rules(*options.choice)
    except Refusal as refusal:
        raise UsageError(refusal) from None
    if options.size and not rules.resizable:
        raise UsageError(f"{rules.name} takes no --size")
    return rules


def _run(options: Options) -> int:
    match options.command:
        case "games":
            return reports.games()
        case "solve":
            rules = _rules(options)
            given = [board.encode(errors="replace") for board in options.boards]
            boards = given or reports.boards_in(rules, input_lines())
            return reports.solve(rules, boards, options.time, options.json)
        case "arena":
            players = [each for each in (options.p1, options.p2) if isinstance(each, Computer)]
            if len(players) < 2:
                raise UsageError("the arena is for levels and programs")
            seed = Context(seed=options.seed).seed
            return arena(_rules(options), players, options.games, options.time, seed)
        case "count" | "prove":
            try:
                return (reports.count if options.command == "count" else reports.prove)(
                    _rules(options)
                )
            except Refusal as refusal:
                raise UsageError(refusal) from None
    return _interact(options)


def _record(options: Options, files: Files) -> tuple[Record, Events]:
    """The game to start with, and what must be said of the files that were passed over."""
    damaged: list[str] = []
    if options.game:
        _rules(options)  # otherwise a file may name the game that the rule belongs to
    if options.load is not None:
        record = files.load(options.load, options.choice, ordinary=False)
    elif options.resume:
        record, damaged = resume(files, choice=options.choice)
    elif options.position is not None:
        record = Record(game_from_line(_rules(options), options.position))
    else:
        record = Record(Game(*_rules(options).spec))
    record.players = (options.p1 or record.players[0], options.p2 or record.players[1])

    record.match = record.match or options.match
    record.give_names(list(options.names))
    return record, [Alert(warning(cause)) for cause in damaged]


def _first_mode(options: Options, session: Session, record: Record) -> Mode | None:
    match options.command:
        case "review":
            return Study(session, record)
        case "puzzle":
            return Puzzles(session)
        case "learn":
            return Lessons(session)
        case "host":
            return linked.host(session, record, options.listen, list(options.names))
        case "join":
            return linked.join(session, options.invitation, ["", *options.names][-1])
    return None


def _screen_is_possible(options: Options) -> bool:
    if options.plain or options.commands or not at_terminal():
        return False
    try:
        from .tui.terminal import find_terminal  # plain mode must work with no curses at all
    except ImportError:
        cure = "use a Python built with curses"
        if os.name == "nt":
            cure = "use Python 3.10 to 3.14 (not free-threaded) and pip install windows-curses"
        complain(f"occurses: curses is missing, so this is plain mode. For the screen, {cure}.")
        return False
    if not find_terminal():
        complain("occurses: this terminal cannot show a full screen, so this is plain mode.")
        return False
    return True


def _interact(options: Options) -> int:
    asked_for = os.environ.get("TERM")
    screen = _screen_is_possible(options)
    spoken = options.commands or options.command in ("puzzle", "learn")
    context = Context(options.time, options.seed, screen or spoken, screen, not (screen or spoken))
    saver = context.saver
    record, alerts = _record(options, saver.files)
    if options.command == "review" and not (screen or spoken):
        return reports.review(record, options.time)
    saver.file = None if options.save is None else SaveFile(saver.files, options.save, record)

    # A game with another machine lies over a fresh one, to which `leave` returns.
    linked = options.command in ("host", "join")
    session = Session(context, Record(record.game.fresh()) if linked else record, features.COMMANDS)
    mode = _first_mode(options, session, record)
    try:
        opening = session.open(mode) + alerts
        if screen:
            from .tui.start import run_screen

            fresh = options.command == "play" and not record.started
            run_screen(session, opening, options.ascii, fresh, asked_for)
        else:
            (Spoken if spoken else Strict)(session).run(opening)
    except OutputClosed:
        if not saver.file_failed:
            raise
        _drop_output()
    finally:
        unfinished = not session.play.record.finished
        for text in session.close():
            complain(text)
    if screen:
        for text in dict.fromkeys(saver.failures.values()):
            complain(text)
        if saver.autosave and saver.autosave.path and unfinished and not saver.failures:
            complain("The game is saved: occurses --resume continues it.")
    return int(saver.file_failed)
