"""The screen without a terminal, to be stepped one input or message at a time."""

from ..game import Node
from .controls import handle, hot_keys
from .frame import Frame
from .keys import Click, Decoder
from .render import render
from .view import View

MESSAGES_AT_A_TIME = 50  # then the keys get their turn


class App:
    def __init__(self, view: View, ascii_only: bool = False) -> None:
        self.session = view.session
        self.view = view
        self.size = (24, 80)
        self.ascii_only = ascii_only
        self.decoder = Decoder()
        self._node_shown: Node | None = None

    def frame(self) -> Frame:
        return render(self.view, *self.size, self.ascii_only)

    def follow_play(self) -> Frame:
        """The frame to paint, scrolled to a new move if that fell outside the view."""
        frame, node = self.frame(), self.session.mode.game.node
        if node is not self._node_shown and node.move and (squares := frame.squares):
            self._node_shown = node
            if node.move.square not in squares:
                self.view.cursor = node.move.square
                return self.frame()
        return frame

    def feed(self, text: str) -> bool:
        """Act on what the terminal sent. True if that was anything."""
        inputs = self.decoder.feed(text, hot_keys(self.view))
        for given in inputs:
            if self.session.running:
                looks = isinstance(given, Click) or self.view.help_top is not None
                handle(self.view, given, self.frame() if looks else Frame(0, 0))
        return bool(inputs)

    def read_inbox(self) -> bool:
        """Act on what the worker or the other machine sent. True if that was anything."""
        for count in range(MESSAGES_AT_A_TIME):
            if (message := self.session.context.inbox.take()) is None:
                return count > 0
            self.view.take(self.session.receive(message))
        return True
