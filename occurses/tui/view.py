"""What the screen knows besides the session: the cursor, the messages, what is open."""

from __future__ import annotations

from ..game import Game
from ..session.activity import Display
from ..session.core import Session
from ..session.words import result_line
from .editor import Editor
from .frame import Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Menu


class View(Display):
    spoken = False

    def __init__(self, session: Session) -> None:
        session.display = self
        self.session = session
        self.editor = Editor()
        self.held: int | None = None  # the square of a piece that was picked up
        self.echo = ""  # the last line sent to the parser
        self.messages: list[tuple[str, Style]] = []
        self.warnings: list[str] = []
        self.menus: list[Menu] = []  # the open one is last
        self.help_top: int | None = None  # how far the help is scrolled, while it is open
        self.question: str | None = None  # a command that waits for a yes
        self._grid = session.game.rules.grid
        self._cursor: int | None = None

    @property
    def cursor(self) -> int:
        grid = self.session.game.rules.grid
        if self._cursor is None or grid is not self._grid:
            return grid.square((grid.columns - 1) // 2, (grid.rows - 1) // 2)
        return self._cursor

    @cursor.setter
    def cursor(self, square: int) -> None:
        self._grid, self._cursor = self.session.game.rules.grid, square

    def clear_messages(self) -> None:
        self.echo, self.messages, self.warnings = "", [], []

    def show_board(self, game: Game) -> None:
        self.held = None
        self.messages = []
        if game.outcome:
            self.messages = [(result_line(game.rules, game.outcome.result), "win"), ("·", "plain")]

    def show_help(self) -> None:
        self.help_top = 0

    def say(self, text: str) -> None:
        self.messages.append((text, "plain"))

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def how(self, command: str) -> str:
        from ..session.commands import COMMANDS

        key = COMMANDS[command].key
        return f"[{key}]" if key else f":{command}"
