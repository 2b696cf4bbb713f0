"""The one event loop, on a real terminal."""

import os
import time
from glob import glob

from ..saves.location import state_folder
from ..session.core import Session
from ..session.events import Events
from ..session.worker import Worker
from .app import App
from .terminal import Terminal
from .view import View


def run_screen(session: Session, opening: Events, ascii_only: bool, asked_for: str | None) -> None:
    """`asked_for` is TERM as the player had it."""
    fresh = session.mode is session.home and not session.home.record.started
    view = View(session)
    view.take(opening)
    if fresh and glob("*.txt", root_dir=state_folder()):
        view.messages.append(("You have an unfinished game: type :resume, or :games.", "plain"))
    elif fresh and all(player.is_here for player in session.mode.record.players):
        view.messages.append(("Share the keyboard, or [m] has opponents and lessons.", "plain"))
    if asked_for != os.environ.get("TERM"):
        stand_in = os.environ["TERM"]
        view.warnings.append(f"TERM={asked_for} is unknown here, so {stand_in} stands in.")
    worker = Worker(session.context.inbox)
    with Terminal() as terminal:
        session.context.inbox.wake = terminal.waker.wake
        terminal.listen()
        try:
            _loop(App(view, ascii_only or not terminal.draws_unicode), terminal, worker)
        finally:
            worker.close()


def _loop(app: App, terminal: Terminal, worker: Worker) -> None:
    session, changed, last_key = app.session, True, 0.0
    while session.running and terminal.is_open:
        if changed or terminal.needs_repaint:
            app.size = terminal.size
            terminal.paint(app.frame_to_paint())
        worker.work_on(session.request)
        timeout = app.timeout  # for the rest of an escape sequence or a word
        left = timeout and max(0, last_key + timeout - time.monotonic())
        changed = app.read_inbox()
        if text := terminal.read(0 if changed else left):
            last_key = time.monotonic()
        if text or left == 0:
            changed |= app.feed(text)
