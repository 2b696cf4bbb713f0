"""The command line, with its text, its caret and its history."""

from collections import deque

MAX_LENGTH = 4096  # room for a whole game; a line that reaches it is refused
MAX_HISTORY = 500


class Editor:
    def __init__(self) -> None:
        self.text = ""
        self.caret = 0
        self._history: deque[str] = deque(maxlen=MAX_HISTORY)  # newest first
        self._recalled = -1  # the age of the line on show, if it is from the history
        self._draft = ""  # what had been typed before an earlier line was recalled

    def set(self, text: str) -> None:
        self.text, self.caret, self._recalled = text, len(text), -1

    def insert(self, text: str) -> None:
        if len(self.text) < MAX_LENGTH:
            self._replace(self.caret, self.caret, text)

    def remember(self, line: str) -> None:
        if not self._history or line != self._history[0]:
            self._history.appendleft(line)

    def press(self, key: str) -> None:
        caret = self.caret
        match key:
            case "left" | "right" | "home" | "end":
                places = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(self.text)}
                self.caret = max(0, min(places[key], len(self.text)))
            case "backspace":
                self._replace(max(0, caret - 1), caret)
            case "delete":
                self._replace(caret, caret + 1)
            case "erase-word":
                self._replace(self.text[:caret].rstrip().rfind(" ") + 1, caret)
            case "escape" | "erase-line":
                self.set("")
            case "up" | "previous":
                self._recall(self._recalled + 1)
            case "down" | "next":
                self._recall(self._recalled - 1)
            case _ if len(key) == 1:
                self.insert(key)

    def _replace(self, start: int, stop: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.caret = start + len(text)

    def _recall(self, age: int) -> None:
        """Show the line that was sent so many lines ago. An age of -1 is the draft."""
        if -1 <= age < len(self._history):
            if self._recalled == -1:
                self._draft = self.text
            self.set(self._draft if age == -1 else self._history[age])
            self._recalled = age
