"""The screen's event loop, which joins the App to a real terminal."""

import os
import time

from ..session.core import Session
from ..session.events import Copied, Events
from ..session.worker import Worker
from .app import App
from .terminal import Terminal
from .view import View


def run_screen(
    session: Session, opening: Events, ascii_only: bool, original_term: str | None
) -> None:
    """Play on the full screen until the player quits. `original_term` is the player's own TERM."""
    view = View(session)
    view.take(opening)
    if original_term != os.environ.get("TERM"):
        stand_in = os.environ["TERM"]
        view.warnings.append(f"TERM={original_term} is unknown here, so {stand_in} stands in.")
    worker = Worker(session.context.inbox)
    with Terminal() as terminal:
        session.context.inbox.wake = terminal.waker.wake
        terminal.enable_mouse_and_paste()
        try:
            _loop(App(view, ascii_only or not terminal.draws_unicode), terminal, worker)
        finally:
            worker.close()


def _loop(app: App, terminal: Terminal, worker: Worker) -> None:
    """Paint, start the computer's work, and then wait for a key or a message."""
    session, changed, last_key_time = app.session, True, 0.0
    while session.running and terminal.is_open:
        if changed or terminal.needs_repaint:
            app.size = terminal.size
            terminal.paint(app.frame_to_paint())
        for event in app.view.take_terminal_events():
            if isinstance(event, Copied):
                terminal.copy(event.text)
            else:
                terminal.ring()
        worker.work_on(session.request)
        # An unfinished escape sequence or word limits the wait. Otherwise it has no end.
        seconds_left = None
        if app.timeout is not None:
            seconds_left = max(0, last_key_time + app.timeout - time.monotonic())
        changed = app.read_inbox()
        text = terminal.read(0 if changed else seconds_left, app.view.is_pasting)
        if text:
            last_key_time = time.monotonic()
        if text or seconds_left == 0:
            changed |= app.feed(text)
