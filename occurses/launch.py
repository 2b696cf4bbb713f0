"""From options to a session that runs on the screen or in plain mode."""

import os
from collections.abc import Callable

from . import features
from .game import Game
from .options import Options
from .players import Person
from .record import Players, Record, named
from .session.context import Context
from .session.core import Session
from .session.events import Events
from .session.mode import Mode
from .streams import OutputClosed, at_terminal, complain, drop_output


class Launch:
    def __init__(self, options: Options, needs_words: bool = False) -> None:
        """With `needs_words`, plain mode is never the strict protocol."""
        self._options, self._asked_for = options, os.environ.get("TERM")
        self._screen = _screen_is_possible(options)
        # A person at a terminal gets the strict protocol only by asking for it.
        is_for_script = options.plain or not at_terminal()
        self.is_strict = is_for_script and not (needs_words or options.commands or options.spoken)
        self._context = Context(
            options.time, options.seed, not self.is_strict, self._screen, self.is_strict
        )
        self._next_players: Players | None = None
        if options.load is None and options.position is None and not options.resume:
            players = options.p1 or Person(), options.p2 or Person()
            game = Game(*options.rules().spec)
            self.record = Record(game, named(players, options.names), options.match)
        else:
            from .reopening import reopen

            self.record, self._next_players = reopen(options, self._context.saver)

    def study_text(self, text: str) -> None:
        """Open any earlier notes and side lines on a game that was given as text.

        The text takes the place of a file's bytes in naming the study.
        """
        self.record = self._context.saver.open_study(self.record, os.fsencode(text))

    def run(
        self, first_mode: Callable[[Session], Mode] | None = None, home: Record | None = None
    ) -> int:
        """Gives the exit status. `home` lies under the first mode, in the record's place."""
        options, saver = self._options, self._context.saver
        if options.save is not None:
            saver.follow(options.save, self.record)
        session = Session(self._context, home or self.record, features.COMMANDS)
        session.home.next_players = None if home else self._next_players
        try:
            self._show(session, session.open(first_mode(session) if first_mode else None))
        except OutputClosed:
            drop_output()
        finally:
            last = session.play.record
            for text in session.close():
                complain(text)
        for text in saver.parting_words(last, self._screen):
            complain(text)
        return int(saver.file_failed)

    def _show(self, session: Session, opening: Events) -> None:
        """Only one front end is loaded, and plain mode must work with no curses at all."""
        if self._screen:
            from .tui.loop import run_screen

            run_screen(session, opening, self._options.ascii, self._asked_for)
        else:
            from .text.plain import Spoken, Strict

            (Strict if self.is_strict else Spoken)(session, not self._options.spoken).run(opening)


def _screen_is_possible(options: Options) -> bool:
    if options.plain or options.commands or options.spoken or not at_terminal():
        return False
    try:
        from .tui.terminal import find_terminal
    except ImportError:
        from .text.cure import cure

        complain(f"occurses: curses is missing, so this is plain mode. For the screen, {cure()}")
        return False
    if not find_terminal():
        complain("occurses: this terminal cannot show a full screen, so this is plain mode.")
        return False
    return True
