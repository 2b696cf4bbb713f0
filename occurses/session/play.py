"""An ordinary game, between people at this keyboard and computers."""

from ..game import Game
from ..players import (
    HUMAN,
    KINDS,
    LEVELS,
    Computer,
    Person,
    Player,
    Turn,
    parse_names,
    seat,
)
from ..record import Players, Record
from ..rules import GAMES, Refusal
from ..rules.notation import is_number, parse_size
from ..saves import read_position
from ..saves.files import typed_path
from ..saves.folder import resume
from ..saves.saver import warning
from .commands import FILES, OPPONENTS, Commands, MenuEntry
from .context import Context
from .events import Alert, Events, Halted, Said
from .game_mode import NEW_MATCH, GameMode
from .phrases import side_name, who
from .worker import Job

WATCHING_PAUSE = 0.5
PAUSED = Said(tip="Paused: {continue} lets the computer play on; {opponent} seats another.")
OPPONENT_MENU = [MenuEntry(f"{level:8}{note}", level, OPPONENTS) for level, note in LEVELS.items()]
PLAYERS_MENU = [
    MenuEntry("Another person", "human human", OPPONENTS),
    MenuEntry("Watch two computers", "hard expert", OPPONENTS),
]
GAME_MENU = [
    MenuEntry(f"{game.title}: {meaning}", f"{name} {rule}", "Choose a game")
    for name, game in GAMES.items()
    for rule, meaning in game.variants or [("", "five in a row on 15x15")]
]
GAME_MENU.append(MenuEntry("m,n,k in another size", "mnk", "Choose a game", is_unfinished=True))


class Play(GameMode):
    commands = Commands()

    def __init__(self, context: Context, record: Record, counts: bool = True) -> None:
        super().__init__(context, record, counts)
        self._paused = False  # after an undo between two computers, or a program's failure

    def begin(self, record: Record, news: Said | None = None, counts: bool = True) -> Events:
        self._paused = False
        return super().begin(record, news, counts)

    def _report(self, news: Said, move: str = "") -> Events:
        events = super()._report(news, move)
        if self._paused and not self.game.outcome:
            events.append(PAUSED)
        return events

    # The computer's moves

    def job(self) -> Job | None:
        game, context = self.game, self.context
        player = self._players[game.position.side]
        if game.outcome or self._paused or not isinstance(player, Computer):
            return None
        seed = f"{context.seed} {context.games_begun} {game.ply} {game.position.cells}"
        turn = Turn(game.rules, game.node, context.seconds, seed, context.engine)
        pause = 0 if self._sides_here() else WATCHING_PAUSE
        busy = f"{who(game.rules, self._players, game.position.side)} is thinking"
        return Job(busy, player.choose, (turn,), self._take_reply, pause)

    def _take_reply(self, reply: str | Refusal) -> Events:
        if isinstance(reply, str):
            return self._play(reply)
        self._paused = True
        name = self._players[self.game.position.side].label
        return [Halted(f"The program {name} {reply}."), PAUSED]

    @commands.add(
        "continue",
        "let the computer play on",
        keys="c",
        label="continue",
        when=lambda play: play._paused and not play.game.outcome,
    )
    def _carry_on(self) -> Events:
        self._paused = False
        return []

    @commands.add("undo", "take a move back", keys="u", label="undo", aliases="back")
    def _undo(self) -> Events:
        sides = self._sides_here() or (0, 1)
        if not self._can_take_back(sides):
            raise Refusal("there is nothing to undo")
        self._paused = not self._sides_here()
        return self._take_back(sides)

    @commands.add("redo", "play it again", keys="r", aliases="next")
    def _redo(self) -> Events:
        if not self.game.redo():
            raise Refusal("there is nothing to redo")
        if self._sides_here() and self.is_waiting:
            self.game.redo()
        return self._report_move()

    # Other players and other games, in the order of the menu

    @commands.add("opponent WHO", ", ".join(KINDS), menu=OPPONENT_MENU, from_above=True)
    def _opponent(self, word: str) -> Events:
        """The person keeps their side; of two people, the one to move does."""
        here = self._sides_here()
        side = here[0] if len(here) == 1 else 0 if self.game.outcome else self.game.position.side
        return self._fill_seats(word, HUMAN) if side else self._fill_seats(HUMAN, word)

    @commands.add("players WHO WHO", "choose both sides", menu=PLAYERS_MENU, from_above=True)
    def _fill_seats(self, first: str, second: str) -> Events:
        return self._reseat((self._player(first, 0), self._player(second, 1)))

    @commands.add(
        "swap", "change sides", menu=[MenuEntry("Change sides", submenu=OPPONENTS)], from_above=True
    )
    def _swap(self) -> Events:
        return self._reseat(self._players[::-1])

    def _player(self, word: str, side: int) -> Player:
        """A person who stays keeps their name."""
        present = self._players[side]
        return present if word == HUMAN and isinstance(present, Person) else seat(word)

    def _reseat(self, players: Players) -> Events:
        self.record.players, self._paused = players, False
        first, second = (
            f"{side_name(self.game.rules, side)} is {player.label or 'a person'}"
            for side, player in enumerate(players)
        )
        return self._report(Said(f"{first}, and {second}."))

    @commands.add(
        "game NAME [RULE]",
        f"{', '.join(GAMES)}; for mnk the rule is columns, rows and line, like 7,6,4",
        menu=GAME_MENU,
        warning=GameMode._unfinished,
        from_above=True,
    )
    def _choose_game(self, name: str, detail: str = "") -> Events:
        sized = is_number(detail[:1])
        game = Game(name, None if sized else detail or None, parse_size(detail) if sized else None)
        return self.begin(Record(game, self._players))

    @commands.add(
        "match",
        "two rounds, with the roles swapped",
        menu=[MenuEntry("Match of two rounds")],
        warning=GameMode._unfinished,
        from_above=True,
    )
    def _match(self) -> Events:
        record = Record(Game(*self.game.rules.spec), self._players, match=True)
        return self.begin(record, NEW_MATCH)

    @commands.add(
        "names NAMES",
        "name the people, the first mover first: Ann,Ben",
        menu=[MenuEntry("Name the players", is_unfinished=True)],
        from_above=True,
    )
    def _name(self, text: str) -> Events:
        self.record.give_names(parse_names(text))
        return self._reseat(self._players)

    commands += GameMode.commands

    @commands.add(
        "position TEXT",
        "play from a board, or from moves with commas between them",
        menu=[MenuEntry("Set up a position", "", FILES, is_unfinished=True)],
        from_above=True,
    )
    def _set_up(self, text: str) -> Events:
        record = Record(read_position(self.game.rules, text), self._players)
        return self.begin(record, Said("The position is set up."))

    @commands.add(
        "load FILE",
        "open a saved game",
        menu=[MenuEntry("Load", "", FILES, is_unfinished=True)],
        from_above=True,
    )
    def _load(self, name: str) -> Events:
        record = self.context.saver.files.load(typed_path(name), default=self.game.rules.spec)
        return self.begin(record, Said(f"Loaded {name}."))

    @commands.add("resume", "open the last unfinished game", from_above=True)
    def _resume(self) -> Events:
        files = self.context.saver.files
        record, damaged = resume(files, besides=files.of(self.record))
        return [*self.begin(record), *(Alert(warning(cause)) for cause in damaged)]
