"""An ordinary game, between any two players."""

from collections.abc import Container
from threading import Event
from typing import NamedTuple

from ..game import Game
from ..players import HUMAN, Computer, Person, Player, StandIn, Turn, parse_names, seat
from ..record import Players, Record, without_stand_ins
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import is_number, parse_size
from ..saves.files import typed_path
from ..saves.folder import resume
from ..saves.moves import game_from_line, side_named
from .context import Context
from .events import Alert, Events, Moved, Notice, Shown, Topic
from .mode import Commands, Job, Mode
from .score import Tally

WATCHING_PAUSE = 0.5


class Playing(NamedTuple):
    record: Record
    score: Tally | None  # None in a game that does not count


def _choose(player: Computer, turn: Turn, stop: Event) -> str | Refusal:
    try:
        return player.choose(turn, stop)
    except Refusal as failure:
        return failure


class Play(Mode):
    is_game = True

    def __init__(self, context: Context, record: Record, counts: bool = True) -> None:
        super().__init__(context, record)
        self._counts = counts  # towards the score
        self._paused = False  # after an undo between two computers, or a program's failure
        self._news = Notice(Topic.OPENED if counts else Topic.PLAYING_ON)

    def summary(self) -> Playing:
        return Playing(
            self.record, self.context.score.between(self.record) if self._counts else None
        )

    def commands(self) -> Commands:
        commands = super().commands() | self._game_commands()
        commands |= {"match": self._match, "game": self._choose_game, "position": self._set_up}
        commands |= {"players": self._seat, "opponent": self._opponent, "swap": self._swap}
        commands |= {"load": self._load, "resume": self._resume, "redo": self._redo}
        commands["names"] = self._name
        return commands | ({"continue": self._carry_on} if self._paused else {})

    def _game_commands(self) -> Commands:
        commands: Commands = {"undo": self._undo, "new": self._new}
        if self._sides_here() and not self.game.outcome:
            commands["resign"] = self._resign
            if self._hopeless_side() is not None:
                commands["end"] = self._end
        return commands

    def would_abandon(self, command: str) -> bool:
        next_round = command == "new" and self.record.between_rounds
        return self.record.started and not (self.record.finished or next_round)

    def enter(self) -> Events:
        news, self._news = self._news, Notice(Topic.RETURNED)
        return self._report(news) + self._stand_ins()

    def _stand_ins(self) -> Events:
        programs = (player.program for player in self.players if isinstance(player, StandIn))
        return [Alert(Topic.PROGRAM_NOT_STARTED, (name,)) for name in programs]

    def _report(self, cause: Moved | Notice | None) -> Events:
        events = self.show(Shown(cause))
        if self._paused:
            events.append(Notice(Topic.PAUSED))
        return events

    def _sides_here(self) -> list[int]:
        return [side for side, player in enumerate(self.players) if player.is_here]

    # Moves

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("it is not your turn")
        return self._play(line)

    def _play(self, line: str) -> Events:
        self.game.advance(line)
        self.record.players = without_stand_ins(self.players)
        return self._played(Moved(self.game.node))

    def _played(self, cause: Moved | None) -> Events:
        if self._counts:
            self.context.score.note(self.record)
        return self._report(cause)

    def job(self) -> Job | None:
        game, context = self.game, self.context
        player = self.players[game.position.side]
        if game.outcome or self._paused or not isinstance(player, Computer):
            return super().job()
        seed = f"{context.seed} {context.games_begun} {game.ply} {game.position.cells}"
        turn = Turn(game.rules, game.node, context.seconds, seed, context.engine)
        pause = 0 if self._sides_here() else WATCHING_PAUSE
        return Job(Notice(Topic.THINKING), _choose, (player, turn), self._take_reply, pause)

    def _take_reply(self, reply: str | Refusal) -> Events:
        if isinstance(reply, str):
            return self._play(reply)
        self._paused = True
        name = self.players[self.game.position.side].label
        return [Alert(Topic.PLAYER_FAILED, (name, reply)), Notice(Topic.PAUSED)]

    def _undo(self) -> Events:
        return self._take_back(self._sides_here() or (0, 1))

    def _can_take_back(self, sides: Container[int]) -> bool:
        earlier = self.game.line[:-1]
        return self.game.resigned is not None or any(n.position.side in sides for n in earlier)

    def _take_back(self, sides: Container[int]) -> Events:
        """Back to the turn of one of these sides."""
        game = self.game
        if not self._can_take_back(sides):
            raise Refusal("there is nothing to undo")
        self._paused = not self._sides_here()
        if game.resigned is not None:
            game.undo()
            return self._report(Notice(Topic.RESIGNATION_UNDONE))
        taken: list[str] = []
        while not taken or game.position.side not in sides:
            taken.insert(0, game.node.text)
            game.undo()
        return self._report(Notice(Topic.TOOK_BACK, (taken,)))

    def _redo(self) -> Events:
        if not self.game.redo():
            raise Refusal("there is nothing to redo")
        if self._sides_here() and self.is_waiting:
            self.game.redo()
        return self._report(Moved(self.game.node) if self.game.resigned is None else None)

    def _carry_on(self) -> Events:
        self._paused = False
        return []

    def _resign(self, who: str = "") -> Events:
        """Of two people, the one to move resigns unless the other is named."""
        here = self._sides_here()
        side = self.game.position.side if len(here) > 1 else here[0]
        named = side_named(self.game.rules, who) if who else side
        if named is None or named not in here:
            raise Refusal(f"only {' or '.join(SIDES[side] for side in here)} can resign here")
        return self._give_up(named)

    def _give_up(self, side: int) -> Events:
        self.game.resign(side)
        self._paused = False
        return self._played(None)

    def _hopeless_side(self) -> int | None:
        """The side that loses when the board is full, once nothing else can happen."""
        rules, result = self.game.rules, self.game.rules.full_board_result()
        dead = result != DRAW and rules.is_dead(self.game.position.cells)
        return 1 - SIDES.index(result) if dead else None

    def _end(self) -> Events:
        return self._give_up(self._hopeless_side() or 0)

    # Other games

    def begin(self, record: Record, news: Notice) -> Events:
        self.record, self._paused, self._counts = record, False, True
        self.context.games_begun += 1
        return self._report(news) + self._stand_ins()

    def _new(self) -> Events:
        record = self.record
        if record.between_rounds:
            record.start_second_round()
            return self.begin(record, Notice(Topic.ROUND_TWO))
        topic = Topic.NEW_MATCH if record.match else Topic.NEW_GAME
        return self.begin(record.following(), Notice(topic))

    def _match(self) -> Events:
        record = Record(Game(*self.game.rules.spec), self.players, match=True)
        return self.begin(record, Notice(Topic.NEW_MATCH))

    def _choose_game(self, name: str, detail: str = "") -> Events:
        sized = is_number(detail[:1])
        game = Game(name, None if sized else detail or None, parse_size(detail) if sized else None)
        return self.begin(Record(game, self.players), Notice(Topic.OPENED))

    def _set_up(self, text: str) -> Events:
        record = Record(game_from_line(self.game.rules, text), self.players)
        return self.begin(record, Notice(Topic.POSITION_SET))

    def _load(self, name: str) -> Events:
        record = self.context.saver.files.load(typed_path(name), default=self.game.rules.spec)
        return self.begin(record, Notice(Topic.LOADED, (name,)))

    def _resume(self) -> Events:
        files = self.context.saver.files
        record, damaged = resume(files, besides=files.of(self.record))
        alerts: Events = [Alert(Topic.FILE_TROUBLE, (cause,)) for cause in damaged]
        return self.begin(record, Notice(Topic.OPENED)) + alerts

    # Other players

    def _reseat(self, players: Players) -> Events:
        self.record.players, self._paused = players, False
        return self._report(Notice(Topic.SEATED))

    def _player(self, word: str, side: int) -> Player:
        """A person who stays keeps their name."""
        present = self.players[side]
        return present if word == HUMAN and isinstance(present, Person) else seat(word)

    def _seat(self, first: str, second: str) -> Events:
        return self._reseat((self._player(first, 0), self._player(second, 1)))

    def _opponent(self, word: str) -> Events:
        """The person keeps their side; of two people, the one to move does."""
        here = self._sides_here()
        side = here[0] if len(here) == 1 else 0 if self.game.outcome else self.game.position.side
        return self._seat(word, HUMAN) if side else self._seat(HUMAN, word)

    def _name(self, text: str) -> Events:
        self.record.give_names(parse_names(text))
        return self._reseat(self.players)

    def _swap(self) -> Events:
        return self._reseat(self.players[::-1])
