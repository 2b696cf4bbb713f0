"""Opening and closing the screen."""

import os

from ..record import HUMAN
from ..saves.folder import newest_first, state_folder
from ..streams import complain
from .render import render
from .terminal import Terminal
from .view import View


def greet(view: View, fresh: bool, asked_for: str | None) -> None:
    """`fresh` is a start with no game to open; `asked_for` is TERM as the player had it."""
    if fresh and newest_first(state_folder()):
        view.say("You have an unfinished game: type :resume to continue it.")
    elif fresh and view.session.record.seats == (HUMAN, HUMAN):
        view.say("Two can share the keyboard, or [m] finds a computer opponent.")
    if asked_for != os.environ.get("TERM"):
        view.warn(f"TERM={asked_for} is unknown here, so {os.environ['TERM']} stands in.")


def run_screen(view: View, ascii_only: bool) -> None:
    with Terminal() as terminal:
        ascii_only = ascii_only or not terminal.draws_unicode
        terminal.paint(render(view, *terminal.size, ascii_only))
        terminal.listen()
        from .loop import App, run_loop  # the controls load while the player takes in the board

        run_loop(App(view, ascii_only), terminal)
    session = view.session
    for warning in session.save_warnings:
        complain(warning)
    if session.autosave.path and not (session.record.finished or session.save_warnings):
        complain("The game is saved: occurses --resume continues it.")
