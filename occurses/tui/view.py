"""The state that only the screen needs, such as the cursor and the messages."""

from collections.abc import Sequence

from ..session.commands import Syntax
from ..session.core import Session
from ..session.events import (
    Alert,
    Bell,
    Copied,
    Copyable,
    Events,
    Halted,
    HelpWanted,
    MenuWanted,
    Outdated,
    Pointed,
    Proved,
    Refused,
    Said,
    Shown,
    Understood,
)
from ..session.phrases import sentence
from ..session.scene import Text
from .editor import Editor
from .menu import Menu, main_menu

INVALID: Text = ("INVALID:", "bad")


class View:
    """The screen's side of a session: it sends lines, and keeps what their events leave to show."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.editor = Editor()
        self.held: int | None = None  # the square of a piece that was picked up
        self.clicked: int | None = None  # the square of the last click, where the next one plays
        self.echo = ""  # the last move that went to the parser, as in "sent 1 2 X"
        self.messages: list[Text] = []
        self.advice = ""  # the answer to the last key or click, which lasts only until the next
        self.warnings: list[str] = []  # These stay until the player acts, or they are outdated.
        self.copyable_lines: list[str] = []  # lines that must be shown whole, to be copied
        self.menus: list[Menu] = []  # The one in front is last.
        self.help_top: int | None = None  # how far the help is scrolled, while it is open
        self.shows_numbers = False
        self.cursor_has_moved = False  # since the board last changed
        self.prompts: Sequence[str] = []  # one for each part of a line that the menu has begun
        self.stray_letters = 0  # of a word being typed, whose further letters are dropped
        self.is_pasting = False  # whether a paste has begun, and not yet ended
        self._refusal: list[Text] = []  # the messages of the latest refusal
        self._for_terminal: list[Bell | Copied] = []
        self._grid = session.mode.game.rules.grid
        self._cursor: int | None = None

    @property
    def cursor(self) -> int:
        """The cursor's square. On a new kind of board it starts in the middle."""
        grid = self.session.mode.game.rules.grid
        if self._cursor is None or grid is not self._grid:
            return grid.square((grid.columns - 1) // 2, (grid.rows - 1) // 2)
        return self._cursor

    @cursor.setter
    def cursor(self, square: int) -> None:
        self._grid, self._cursor = self.session.mode.game.rules.grid, square
        self.cursor_has_moved = True

    def send(self, line: str, by_key: bool = False) -> None:
        """Send a line to the session. Every key that changes the game ends up here, as text."""
        self.tell()
        events = self.session.execute(line, Syntax.TYPED, by_key)
        if line[0].isdigit():
            is_refused = any(isinstance(event, Refused) for event in events)
            self.echo = f"refused {line}" if is_refused else f"sent {line}"
            self.editor.remember(line)
        self.take(events)

    def tell(self, text: str = "") -> None:
        """Show this text in place of all earlier messages."""
        self.echo, self.warnings, self.copyable_lines = "", [], []
        self.messages = [(text, "plain")] if text else []

    def refuse(self, reason: str, is_bad_line: bool = True) -> None:
        said = [INVALID, (f"{reason}.", "plain")] if is_bad_line else [(sentence(reason), "plain")]
        self.messages = self._refusal = said

    def _add(self, news: str) -> None:
        """Add news to the messages, or let it replace a refusal."""
        kept = [] if self.messages is self._refusal else self.messages
        self.messages, self.advice = [*kept, (news, "plain")], ""

    def take(self, events: Events) -> None:
        for event in events:
            match event:
                case Shown():
                    self.held = self.clicked = None
                    self.advice = ""
                    self.messages, self.copyable_lines, self.cursor_has_moved = [], [], False
                case Understood(move):
                    self.echo = f"sent {move}"
                case Said() if text := event.on_screen(self.key_for):
                    self._add(text)
                case Alert(text, is_passing=True) | Halted(text):
                    self.advice = ""
                    self.messages = [] if text in self.session.scene().status else [(text, "bold")]
                case Alert(text) if text not in self.session.scene().status:
                    self.warnings.append(text)
                case Outdated(text) if text in self.warnings:
                    self.warnings.remove(text)
                case Proved() if self.messages is self._refusal:
                    self.messages = []
                case Refused(reason, is_bad_line):
                    self.refuse(reason, is_bad_line)
                case Copyable(lines):
                    self.copyable_lines = lines
                case Pointed(square):
                    self.cursor = square
                case Bell() | Copied():
                    self._for_terminal.append(event)
                case HelpWanted():
                    self.help_top = 0
                case MenuWanted(title):
                    self.menus = [self.main_menu().submenu(title)]
        if self.session.question:
            self._make_way_for_question()

    def _make_way_for_question(self) -> None:
        """Close any menu or help, so that the question is in sight, and clear the messages.

        A message such as "[n] starts round 2" would mislead, since n now means no. A refusal stays.
        """
        self.menus, self.help_top = [], None
        if self.messages is not self._refusal:
            self.messages = []

    def take_terminal_events(self) -> list[Bell | Copied]:
        """Hand over the events that only a real terminal can carry out, each of them once."""
        events, self._for_terminal = self._for_terminal, []
        return events

    @property
    def arrows(self) -> str:
        """The name of the keys that move the cursor, for the key bar."""
        return "hjkl" if self.session.context.has_vi_keys else "arrows"

    def main_menu(self) -> Menu:
        return main_menu(self.session.offered(), self.session.mode.game.rules)

    def key_for(self, name: str) -> str:
        """Say what the player presses or types for this command."""
        keys = [key for key, command in self.session.keymap().items() if command == name]
        return next((f"[{key}]" for key in keys if len(key) == 1), f":{name}")
