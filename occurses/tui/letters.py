"""This module decides whether typed letters are single keys or a word such as `undo`.

Letters that come in quick succession are a word. Its first letters look just like keys, so a letter
acts at once only if that can be taken back. Otherwise it waits to see whether more letters follow.
"""

from collections.abc import Callable

from .view import View

PAUSE = 0.4  # seconds without a key that end a run of letters
USUAL_KEYS = "xomyurnhav"  # Each is a key in some part of a game, if not just now.
ANSWERS = ("yes", "no")


def hot_keys(view: View) -> str:
    """Give the letters that may be keys now."""
    return USUAL_KEYS + "".join(key for key in view.session.keymap() if len(key) == 1)


class Letters:
    """Letters collects what is typed outside the command line, and runs it as keys or as a word."""

    def __init__(self, view: View, press: Callable[[str], None]) -> None:
        """Start with no letters. `press` is called with each letter that is to act as a key."""
        self._view, self._press = view, press
        self.run = ""  # the letters that have come in quick succession
        self._bookmarks: list[Callable[[], None]] = []  # from before each letter that has acted

    def add(self, letter: str) -> None:
        view = self._view
        is_pressed_again = self.run.endswith(letter) and letter != "o"  # but not as in "oops"
        if is_pressed_again and not self._begins_a_command(self.run + letter):
            self.end()
        if view.editor.text or (letter == "x" and not self.run):  # No command starts with x.
            self._press(letter)
            return
        self.run += letter
        if self._is_word():
            self.make_word()
        elif not view.waiting_keys and self._prepare_to_take_back(letter):
            self._press(letter)
            if view.editor.text:  # The letter is no key here, and has opened the command line.
                self.make_word()
        else:
            view.waiting_keys += letter

    def end(self) -> None:
        """Finish the run of letters, after a pause or another kind of key.

        Letters that were held back now act as keys. If the run begins a command's name, it goes to
        the command line instead.
        """
        keys = self._view.waiting_keys
        if keys and len(self.run) > 1 and self._begins_a_command(self.run):
            self.make_word()
            return
        self._clear()
        for key in keys:
            self._press(key)

    def make_word(self) -> None:
        """Put the run on the command line, as if none of its letters were a key."""
        view = self._view
        for go_back in reversed(self._bookmarks):
            go_back()
        view.menus, view.help_top = [], None
        view.editor.set(f":{self.run}")
        self._clear()

    def _clear(self) -> None:
        self.run, self._view.waiting_keys, self._bookmarks = "", "", []

    def _is_word(self) -> bool:
        """Tell whether the letters so far must be a word.

        Two keys in a row are still keys, as when `u` and `o` mend a slip.
        """
        letters = set(self.run)
        if len(self.run) > 1 and not letters <= set(hot_keys(self._view)):
            return True
        return len(letters) > 2 or (len(self.run) > 2 and self._begins_a_command(self.run))

    def _begins_a_command(self, letters: str) -> bool:
        names = [name for command in self._view.session.offered() for name in command.names]
        return any(name.startswith(letters) for name in (*names, *ANSWERS))

    def _prepare_to_take_back(self, letter: str) -> bool:
        """Tell whether a letter may act as a key at once, and set a bookmark if it needs one.

        It may if its effect can be taken back, should it turn out to begin a word.
        """
        view, session = self._view, self._view.session
        command = session.keymap().get(letter)
        if session.question or view.menus or view.help_top is not None:
            return command not in ("quit", *ANSWERS)  # No other key reaches the game.
        if command is None and letter != "o":
            return True  # It opens the menu or the command line.
        if command and not session.is_reversible(letter):
            return False
        if bookmark := view.bookmark():
            self._bookmarks.append(bookmark)
        return bookmark is not None
