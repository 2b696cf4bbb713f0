"""The screen without its terminal, so that a test can drive it key by key."""

from ..tree import Node
from .controls import handle
from .frame import Frame
from .keys import INTERRUPT, VI_ARROWS, Click, Decoder, Input
from .render import render
from .view import View

MESSAGES_AT_A_TIME = 50  # After so many, the keys get their turn.
PAUSE = 0.5  # seconds without a key that end a stray word
USUAL_KEYS = "xomyurnhav"  # Each is a key in some part of a game, if not just now.


class App:
    """The full-screen program, which takes the terminal's characters and returns frames."""

    def __init__(self, view: View, ascii_only: bool = False) -> None:
        self.session = view.session
        self.view = view
        self.size = (24, 80)
        self.ascii_only = ascii_only
        self._decoder = Decoder()
        self._node_shown: Node | None = None

    def frame(self) -> Frame:
        return render(self.view, *self.size, self.ascii_only)

    def frame_to_paint(self) -> Frame:
        """Return the next frame. On a board that scrolls, bring a new move into view first."""
        frame, node = self.frame(), self.session.mode.game.node
        if node is not self._node_shown and node.move and (in_view := frame.squares):
            self._node_shown = node
            if node.move.square not in in_view:
                self.view.cursor = node.move.square
                return self.frame()
        return frame

    @property
    def timeout(self) -> float | None:
        """The seconds without a key after which the loop must call `feed("")`.

        That call ends an unfinished escape sequence or a stray word. With neither, this is None.
        """
        return self._decoder.timeout or (PAUSE if self.view.stray_letters else None)

    def feed(self, text: str) -> bool:
        """Handle the characters that the terminal sent, and tell whether to draw the screen again.

        An empty `text` means that no key came within `timeout`.
        """
        was_pasting = self.view.is_pasting
        inputs = self._decoder.feed(text, self._hot_keys())
        for given in inputs:
            self._handle(given)
        if not text:
            self.view.stray_letters = 0
        self.view.is_pasting = self._decoder.is_pasting
        return bool(inputs) or was_pasting != self.view.is_pasting

    def _hot_keys(self) -> str:
        """Return the letters that may be keys, by which the Decoder tells typing from a paste."""
        arrows = VI_ARROWS if self.session.context.has_vi_keys else {}
        letters = [key for key in (*self.session.keymap(), *arrows) if len(key) == 1]
        return USUAL_KEYS + "".join(letters)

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
