"""What the screen knows besides the session: the cursor, the messages, what is open."""

from ..game import Node
from ..session.commands import Syntax
from ..session.core import Session
from ..session.events import Alert, Events, Hinted, Moved, Notice, Refused, Shown, Topic
from ..words.voice import Voice
from .editor import Editor
from .frame import Text
from .menu import Menu

INVALID: Text = ("INVALID:", "bad")
PASSING_ALERTS = (Topic.ARRIVED, Topic.CONNECTION_BACK)  # the next move makes them old news


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.voice = Voice(session, spoken=False)
        self.editor = Editor()
        self.held: int | None = None  # the square of a piece that was picked up
        self.armed: int | None = None  # the square of the last click, where the next one plays
        self.echo = ""  # the last move sent to the parser
        self.messages: list[Text] = []
        self.warnings: list[str] = []  # they stay until the player acts
        self.copies: list[str] = []  # lines that must be shown whole, to be copied
        self.menus: list[Menu] = []  # the open one is last
        self.help_top: int | None = None  # how far the help is scrolled, while it is open
        self.shows_numbers = False
        self._grid = session.mode.game.rules.grid
        self._cursor: int | None = None
        self._idle: tuple[Node | None, set[int]] = (None, set())

    @property
    def cursor(self) -> int:
        grid = self.session.mode.game.rules.grid
        if self._cursor is None or grid is not self._grid:
            return grid.square((grid.columns - 1) // 2, (grid.rows - 1) // 2)
        return self._cursor

    @cursor.setter
    def cursor(self, square: int) -> None:
        self._grid, self._cursor = self.session.mode.game.rules.grid, square

    @property
    def may_number(self) -> bool:
        mode = self.session.mode
        return bool(mode.game.outcome or mode.record.game.outcome)

    @property
    def idle_squares(self) -> set[int]:
        """Kept from frame to frame, since a large board has a thousand lines."""
        game = self.session.mode.game
        if self._idle[0] is not game.node:
            self._idle = (game.node, game.rules.idle_squares(game.position.cells))
        return self._idle[1]

    def send(self, line: str, by_key: bool = False) -> None:
        """Every key that changes anything ends up here, as text."""
        self.tell()
        events = self.session.execute(line, Syntax.TYPED, by_key)
        if line[0].isdigit():
            self.echo = line
            self.editor.remember(line)
        for event in events if line[0] != ":" or not line[1:3].isalpha() else ():
            if isinstance(event, Shown) and isinstance(event.cause, Moved):
                self.echo = event.cause.node.text
        self.take(events)

    def tell(self, text: str = "") -> None:
        """In place of all that was said before."""
        self.echo, self.warnings, self.copies = "", [], []
        self.messages = [(text, "plain")] if text else []

    def refuse(self, reason: str) -> None:
        self.messages = [INVALID, (reason, "plain")]

    def take(self, events: Events) -> None:
        status = self.session.mode.status()  # the screen shows that by itself
        for event in (event for event in events if event not in status):
            match event:
                case Refused(reason):
                    self.refuse(reason)
                case Notice(Topic.HELP):
                    self.help_top = 0
                case Notice(Topic.POSITION | Topic.MOVES):
                    self.copies = self.voice.say(event)
                case Alert(topic) if topic not in PASSING_ALERTS:
                    self.warnings += self.voice.say(event)
                case _:
                    if isinstance(event, Shown):
                        self.held = self.armed = None
                        self.messages, self.copies = [], []
                    elif isinstance(event, Hinted):
                        move = event.answer.analysis.move
                        self.cursor = move.square if move.origin is None else move.origin
                    self.messages += [(text, "plain") for text in self.voice.say(event) if text]
