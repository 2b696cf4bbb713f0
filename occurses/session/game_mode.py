"""What every game between two players has, wherever they sit: moves, endings and the next game."""

from collections.abc import Container
from typing import NamedTuple

from ..players import StandIn
from ..record import Record, without_stand_ins
from ..rules import DRAW, SIDES, Refusal
from ..saves.moves import side_named
from .commands import Commands, MenuEntry
from .context import Context
from .events import Alert, Events, Moved, Notice, Shown, Topic
from .mode import Mode
from .score import Tally


class Playing(NamedTuple):
    record: Record
    score: Tally | None  # None in a game that does not count


class GameMode(Mode):
    is_game = True
    commands = Commands()

    def __init__(self, context: Context, record: Record, counts: bool = True) -> None:
        super().__init__(context, record)
        self._counts = counts  # towards the score
        self._news = Notice(Topic.OPENED if counts else Topic.PLAYING_ON)

    def summary(self) -> Playing:
        return Playing(
            self.record, self.context.score.between(self.record) if self._counts else None
        )

    def enter(self) -> Events:
        news, self._news = self._news, Notice(Topic.RETURNED)
        return self._report(news) + self._stand_ins()

    def begin(self, record: Record, news: Notice) -> Events:
        self.record, self._counts = record, True
        self.context.games_begun += 1
        return self._report(news) + self._stand_ins()

    def _stand_ins(self) -> Events:
        programs = (player.program for player in self.players if isinstance(player, StandIn))
        return [Alert(Topic.PROGRAM_NOT_STARTED, (name,)) for name in programs]

    def _report(self, cause: Moved | Notice | None) -> Events:
        return self.show(Shown(cause))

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

    def _can_take_back(self, sides: Container[int]) -> bool:
        earlier = self.game.line[:-1]
        return self.game.resigned is not None or any(n.position.side in sides for n in earlier)

    def _take_back(self, sides: Container[int]) -> Events:
        """Back to the turn of one of these sides, where `_can_take_back` allows it."""
        game = self.game
        if game.resigned is not None:
            game.undo()
            return self._report(Notice(Topic.RESIGNATION_UNDONE))
        taken: list[str] = []
        while not taken or game.position.side not in sides:
            taken.insert(0, game.node.text)
            game.undo()
        return self._report(Notice(Topic.TOOK_BACK, (taken,)))

    # Endings

    def _may_resign(self) -> bool:
        return bool(self._sides_here()) and not self.game.outcome

    @commands.add(
        "resign [SIDE]",
        "give the game up; undo takes that back",
        menu=[MenuEntry("Resign")],
        when=_may_resign,
    )
    def _resign(self, who: str = "") -> Events:
        """Of two people, the one to move resigns unless the other is named."""
        here = self._sides_here()
        side = self.game.position.side if len(here) > 1 else here[0]
        named = side_named(self.game.rules, who) if who else side
        if named is None or named not in here:
            raise Refusal(f"only {' or '.join(SIDES[side] for side in here)} can resign here")
        return self._give_up(named)

    def _hopeless_side(self) -> int | None:
        """The side that loses when the board is full, once nothing else can happen."""
        rules, result = self.game.rules, self.game.rules.full_board_result()
        dead = result != DRAW and rules.is_dead(self.game.position.cells)
        return 1 - SIDES.index(result) if dead else None

    def _may_end(self) -> bool:
        """To end a game is to resign it, which nobody may do for another machine."""
        if not self._may_resign() or (side := self._hopeless_side()) is None:
            return False
        return self.players[side].is_here or not self.is_shared

    @commands.add(
        "end",
        "end the game here, since nothing can change its result",
        keys="e",
        label="end game",
        when=_may_end,
    )
    def _end(self) -> Events:
        return self._give_up(self._hopeless_side() or 0)

    def _give_up(self, side: int) -> Events:
        self.game.resign(side)
        return self._played(None)

    # The next game

    def _unfinished(self) -> str:
        """The warning of a command that would start another game."""
        at_stake = self.record.started and not self.record.finished
        return "Leave this game unfinished?" if at_stake else ""

    def _next_game(self) -> Events:
        record = self.record
        if record.between_rounds:
            record.start_second_round()
            return self.begin(record, Notice(Topic.ROUND_TWO))
        topic = Topic.NEW_MATCH if record.match else Topic.NEW_GAME
        return self.begin(record.following(), Notice(topic))

    def _ask_for_next_game(self) -> Events:
        """Where another machine must agree, this is not yet the next game."""
        return self._next_game()

    @commands.add(
        "new",
        "round 2, with the roles swapped",
        keys="n",
        label="next round",
        from_above=True,
        menu=[MenuEntry("Next round")],
        when=lambda mode: mode.record.between_rounds,
    )
    @commands.add(
        "new",
        "the next game or match",
        keys="n",
        label="new game",
        from_above=True,
        menu=[MenuEntry("New game")],
        warning=_unfinished,
        when=lambda mode: not mode.record.between_rounds,
    )
    def _new(self) -> Events:
        return self._ask_for_next_game()
