"""This module has the screen without its terminal, so that a test can drive it key by key."""

from ..game import Node
from .controls import handle
from .frame import Frame
from .keys import INTERRUPT, VI_ARROWS, Click, Decoder, Input, is_letter
from .letters import PAUSE, Letters, hot_keys
from .render import render
from .view import View

MESSAGES_AT_A_TIME = 50  # After so many, the keys get their turn.


class App:
    """The App turns the terminal's characters and the inbox's messages into frames."""

    def __init__(self, view: View, ascii_only: bool = False) -> None:
        self.session = view.session
        self.view = view
        self.size = (24, 80)
        self.ascii_only = ascii_only
        self._decoder = Decoder()
        self._letters = Letters(view, self._handle)
        self._arrow_letters = VI_ARROWS if self.session.context.has_vi_keys else {}
        self._node_shown: Node | None = None

    def frame(self) -> Frame:
        return render(self.view, *self.size, self.ascii_only)

    def frame_to_paint(self) -> Frame:
        """Give the next frame. On a board that scrolls, bring a new move into view first."""
        frame, node = self.frame(), self.session.mode.game.node
        if node is not self._node_shown and node.move and (in_view := frame.squares):
            self._node_shown = node
            if node.move.square not in in_view:
                self.view.cursor = node.move.square
                return self.frame()
        return frame

    @property
    def timeout(self) -> float | None:
        """Give the seconds without a key after which the loop must call `feed("")`.

        That call ends an unfinished escape sequence or run of letters. With neither, this is None.
        """
        return self._decoder.timeout or (PAUSE if self._letters.run else None)

    def feed(self, text: str) -> bool:
        """Handle the characters that the terminal sent, and tell whether to draw the screen again.

        An empty `text` means that no key came within `timeout`.
        """
        before = self.view.is_pasting, self.view.waiting_keys
        inputs = self._decoder.feed(text, hot_keys(self.view) + "".join(self._arrow_letters))
        for given in inputs:
            self._take(given)
        if not text:
            self._letters.end()
        self.view.is_pasting = self._decoder.is_pasting
        return bool(inputs) or before != (self.view.is_pasting, self.view.waiting_keys)

    def _take(self, given: Input) -> None:
        if isinstance(given, str) and is_letter(given) and not self.view.editor.text:
            letter = given.lower()
            if letter not in self._arrow_letters:
                self._letters.add(letter)
                return
            given = self._arrow_letters[letter]
        if given in ("enter", " ") and len(self._letters.run) > 1:
            self._letters.make_word()
        self._letters.end()
        self._handle(given)

    def _handle(self, given: Input) -> None:
        if not self.session.running:
            return
        if given == INTERRUPT:
            raise KeyboardInterrupt
        # Only a click and the help's scrolling depend on the layout, which takes time to make.
        needs_layout = isinstance(given, Click) or self.view.help_top is not None
        handle(self.view, given, self.frame() if needs_layout else Frame(0, 0))

    def read_inbox(self) -> bool:
        """Act on what the worker or the other machine has sent, and tell if there was any."""
        for count in range(MESSAGES_AT_A_TIME):
            if (message := self.session.context.inbox.take()) is None:
                return count > 0
            self.view.take(self.session.receive(message))
        return True
