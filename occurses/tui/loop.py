"""The one event loop."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .controls import HOT_KEYS, handle
from .frame import Frame
from .keys import Click, Decoder, Event
from .render import render
from .view import View

if TYPE_CHECKING:
    from .terminal import Terminal
    from .worker import Run

BUSY_WAIT = 0.01
IDLE_WAIT = 0.5  # not for ever: Windows delivers Ctrl-C only when a read ends


class App:
    """The screen without a terminal, to be stepped one event at a time."""

    def __init__(self, view: View, ascii_only: bool = False) -> None:
        self.session = view.session
        self.view = view
        self.size = (24, 80)
        self.ascii_only = ascii_only
        self._position_shown = self.session.game.rules.start
        self._run: Run | None = None
        self._last_run: Run | None = None

    def frame(self) -> Frame:
        return render(self.view, *self.size, self.ascii_only)

    def follow_play(self) -> Frame:
        """The frame to paint, scrolled to a new move if that fell outside the view."""
        frame, game = self.frame(), self.session.game
        if game.position != self._position_shown and game.last_move and frame.targets:
            self._position_shown = game.position
            if not self.view.menus and game.last_move.square not in frame.targets.values():
                self.view.cursor = game.last_move.square
                return self.frame()
        return frame

    def handle(self, events: list[Event]) -> None:
        for event in events:
            if self.session.running:
                looks = isinstance(event, Click) or self.view.help_top is not None
                handle(self.view, event, self.frame() if looks else Frame(0, 0))

    def think(self) -> bool:
        """Keep the worker on the session's job, and apply what it found. True if it found any."""
        session, changed = self.session, False
        while (run := self._follow_job()) and run.effects:
            hint, effect = session.hint, run.effects.popleft()
            if effect:
                effect()
            else:
                session.end_job(run.job)
            if session.hint and session.hint is not hint:
                move = session.hint[0]
                self.view.cursor = move.square if move.origin is None else move.origin
            changed = True
        return changed

    def _follow_job(self) -> Run | None:
        """A reply to any job but the current one is stale, and is dropped with its run."""
        job = self.session.job if self.session.running else None
        if self._run and self._run.job is not job:
            self.stop()
        if job and not self._run:
            from .worker import Run

            self._run = self._last_run = Run(job, self._last_run)
        return self._run

    def stop(self) -> None:
        if self._run:
            self._run.cancel()
            self._run = None


def run_loop(app: App, terminal: Terminal) -> None:
    session, decoder, changed = app.session, Decoder(HOT_KEYS), True
    try:
        while session.running and terminal.is_open:
            if changed:
                app.size = terminal.size
                terminal.paint(app.follow_play())
            if changed := app.think():
                continue
            text = terminal.read(decoder.patience or (BUSY_WAIT if session.job else IDLE_WAIT))
            events = decoder.feed(text)
            app.handle(events)
            changed = bool(events) or terminal.needs_repaint
    finally:
        app.stop()
