"""Starting a session from the options, on the screen or in lines of text."""

import os
from collections.abc import Callable

from ..game import Game
from ..players import Person, Players, with_names
from ..record import Record
from ..session.context import Context
from ..session.core import Session
from ..session.events import Events
from ..session.mode import Mode
from ..streams import OutputClosed, at_terminal, complain, drop_output
from .features import FullSession
from .options import Options
from .reopening import reopen


class Launch:
    """The front end and the game that the options ask for. Its `run` plays the session."""

    def __init__(
        self, options: Options, needs_words: bool = False, host: str | None = None
    ) -> None:
        """Prepare a session.

        With `needs_words`, the spoken mode stands in for plain mode. With `host`, which is a name
        or empty, `--resume` looks only among that player's games on two machines.
        """
        self._options = options
        self._original_term = os.environ.get("TERM")  # The next line may replace an unknown one.
        self._has_screen = _screen_is_possible(options)
        # A person at a terminal gets plain mode only by asking for it.
        is_for_script = options.plain or not at_terminal()
        self.is_plain = is_for_script and not (needs_words or options.commands or options.spoken)
        self.context = Context(
            options.time,
            options.seed,
            saves=not self.is_plain,
            has_screen=self._has_screen,
            is_scripted=self.is_plain,
            has_vi_keys=options.vi,
        )
        self._next_players: Players | None = None
        uses_saves = options.resume or options.again
        if options.load is None and options.position is None and not uses_saves:
            players = options.p1 or Person(), options.p2 or Person()
            game = Game(*options.rules().spec)
            self.record = Record(game, with_names(players, options.names), options.match)
        else:
            self.record, self._next_players = reopen(options, self.context.saver, host)

    def open_notes_on(self, text: str) -> None:
        """Open any earlier notes and side lines on a game that was given as text."""
        self.context.saver.open_text(self.record, text)

    def run(
        self, first_mode: Callable[[Session], Mode] | None = None, home: Record | None = None
    ) -> int:
        """Run the session to its end, and return the exit status.

        `first_mode` makes a mode to start in, such as a puzzle. Leaving that mode leads to the game
        `home`, or else to the game that the options name.
        """
        saver = self.context.saver
        if self._options.save is not None:
            saver.also_save_to(self._options.save, self.record)
        session = FullSession(self.context, home or self.record)
        if self._next_players and not home:
            session.home.seat_next_game(self._next_players)
        try:
            self._show(session, session.open(first_mode(session) if first_mode else None))
        except OutputClosed:
            drop_output()
        finally:
            last_game = session.play.record
            for text in session.close():
                complain(text)
        for text in saver.parting_words(last_game, self._has_screen):
            complain(text)
        return 1 if saver.has_unsaved_work else 0

    def _show(self, session: Session, opening: Events) -> None:
        """Load the one front end that is needed, and run it."""
        if self._has_screen:
            from ..tui.loop import run_screen

            run_screen(session, opening, self._options.ascii, self._original_term)
        elif self.is_plain:
            from ..text.plain import Plain

            Plain(session).run(opening)
        else:
            from ..text.spoken import Spoken

            Spoken(session, shows_rows=not self._options.spoken).run(opening)


def _screen_is_possible(options: Options) -> bool:
    """Tell whether to use the full screen. If it is wanted but cannot be had, say why."""
    if options.plain or options.commands or options.spoken or not at_terminal():
        return False
    try:
        from ..tui.terminal import find_terminal
    except ImportError:
        from .installing import install_advice

        advice = install_advice()
        complain(f"occurses: curses is missing, so you play in words. For the screen, {advice}")
        return False
    if not find_terminal():
        complain("occurses: this terminal cannot show a full screen, so you play in words.")
        return False
    return True
