"""What every game between two players has, wherever they sit: moves, endings and the next game."""

from collections.abc import Container, Iterator
from typing import Any

from ..game import Game, Node
from ..players import StandIn
from ..record import Players, Record, without_stand_ins
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import side_named
from . import phrases
from .commands import Commands
from .context import Context
from .events import Alert, Events, Said, Shown, for_listeners, together
from .mode import Mode
from .scene import MENU, MOVING, NUMBERS, Scene, Seat

NEW_MATCH = Said("A match of two rounds, with the roles swapped for the second.")


class GameMode(Mode):
    commands: Commands[Any] = Commands()

    def __init__(self, context: Context, record: Record, counts: bool = True) -> None:
        super().__init__(context, record)
        self._counts = counts  # towards the score
        self._was_shown = False
        self.next_players: Players | None = None  # seats that were changed too late for this game

    def scene(self) -> Scene:
        record, scene = self.record, super().scene()._replace(notes=self._notes())
        if not self.game.outcome:
            commands = ["end", "continue", MOVING, "undo", "leave", "hint", MENU]
            return scene._replace(commands=commands)
        title, text = "ROUND 1" if record.match else scene.result_line, scene.standing.text
        result = self.game.outcome.result
        if match := record.match_result:  # the round's winner must not stand beside the match's
            title, text = "MATCH OVER", phrases.match_ending(record)
            result = DRAW if match.winner is None else SIDES[match.winner]
            scene = scene._replace(
                result_line="", ending_style=phrases.ending_style(self._players, result)
            )
        title = " · ".join(filter(None, [title, phrases.win_or_lose(self._players, result)]))
        commands = ["new", "study", NUMBERS, "undo", "leave", MENU]
        return scene._replace(banner=[title, text], commands=commands)

    def _seat(self, side: int) -> Seat:
        return super()._seat(side)._replace(goal=self.game.rules.goal(side))

    def _notes(self) -> list[str]:
        game, record, lines = self.game, self.record, []
        if not game.outcome and (progress := phrases.progress(game.rules, game.position)):
            lines += [progress, ""]
        if record.match:  # the quicker win can take it, so a count of games would mislead
            return [*lines, *phrases.rounds(record)]
        if not self._counts:
            return [*lines, "Not scored"]
        if self.next_players and game.outcome:
            record = Record(game, self.next_players)
        wins, draws = self.context.score.between(record)
        for side in (0, 1) if any(wins) else ():
            lines.append(
                f"{phrases.entrant_name(record, side)}: {phrases.counted(wins[side], 'win')}"
            )
        return [*lines, phrases.counted(draws, "draw")] if draws else lines

    def enter(self) -> Events:
        if self._was_shown:
            return self._report(Said("Back at the game."))
        return self.begin(self.record, counts=self._counts)

    def begin(self, record: Record, news: Said | None = None, counts: bool = True) -> Events:
        """With no news, it says where the game stands."""
        self.context.game_number += 1
        if record is not self.record:
            self.next_players = None
        self.record, self._counts, self._was_shown = record, counts, True
        self.context.score.track(record)
        events = self._report(news or self._opening())
        if self.game.position != self.game.rules.start:
            events.append(for_listeners("'board' says where the marks are."))
        for player in self._players:
            if isinstance(player, StandIn):
                whose = f"the seat of the program {player.program}"
                events.append(Alert(f"A person has {whose}: a file never starts one."))
        return events

    def _opening(self) -> Said:
        game, rules = self.game, self.game.rules
        if game.ply:
            made = phrases.move_made(rules, self._players, game.node)
            return together(Said(f"Move {game.ply}:"), made)
        return for_listeners(f"{rules.title}: {rules.subtitle}.")

    def _report(self, news: Said) -> Events:
        """The board, the news, and how the game now stands."""
        game, record = self.game, self.record
        if not game.outcome:
            return [Shown(), together(news, *self._prospects())]
        # A screen has a banner for the winner.
        endings = [for_listeners(phrases.ending(game, self._players).aloud())]
        if win_or_lose := phrases.win_or_lose(self._players, game.outcome.result):
            endings.append(for_listeners(f"{win_or_lose}."))
        if record.match_result:
            last_round = phrases.why_it_ended(game, "Round 2 is over")
            endings = [last_round, for_listeners(phrases.match_ending(record))]
        again = "plays again from the empty board" if game.start else "plays again"
        if record.between_rounds:
            again = "starts round 2"
        tip = Said(tip=f"{{new}} {again}; {{study}} shows where the game turned.")
        return [Shown(), news, *endings, tip]

    def _prospects(self) -> Iterator[Said]:
        game, rules, record = self.game, self.game.rules, self.record
        if rules.is_dead(game.position.cells):
            dead = phrases.sentence(phrases.progress(rules, game.position))
            yield Said(dead) if self._may_end() else for_listeners(dead)
        if (side := record.sure_winner) is not None:
            yield Said(f"The match is decided: {phrases.wins(record, side)} it.")
        if not (self.is_waiting and self._players[game.position.side].is_here):
            yield Said(phrases.turn(game, self._players))
        if self._may_end():
            winner = phrases.side_name(rules, 1 - (self._hopeless_side() or 0))
            what = "match" if record.first_round else f"game as {winner}'s win"
            yield Said(tip=f"{{end}} ends the {what}.")

    def _report_move(self) -> Events:
        """Of the last move, or of the resignation after it."""
        game = self.game
        if game.resigned is not None:
            return self._report(Said())
        return self._report(phrases.move_made(game.rules, self._players, game.node))

    def _sides_here(self) -> list[int]:
        return [side for side, player in enumerate(self._players) if player.is_here]

    # Moves

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("it is not your turn")
        return self._play(line)

    def _play(self, line: str) -> Events:
        old_end = self.game.end
        self.game.advance(line)
        if self.game.end == old_end:  # the move only retraces the saved game
            return self._report_move()
        self.record.change_seats(without_stand_ins(self._players))
        return self._played()

    def _played(self) -> Events:
        self._score()
        return self._report_move()

    def _score(self) -> None:
        if self._counts:
            self.context.score.count(self.record)

    def make_own_line(self, last: Node) -> None:
        """Make a side line the game's own. An unfinished game that this ends is scored."""
        was_over = self.game.at_end().outcome
        self.game.make_own_line(last)
        if not was_over:
            self._score()

    def _can_take_back(self, sides: Container[int]) -> bool:
        earlier = self.game.line[:-1]
        return self.game.resigned is not None or any(n.position.side in sides for n in earlier)

    def _take_back(self, sides: Container[int]) -> Events:
        """Back to the turn of one of these sides, where `_can_take_back` allows it."""
        game = self.game
        taken: list[str] = []
        if game.resigned is not None:
            taken.append("the resignation")
            game.undo()
        else:
            while (move := game.node.move) and (not taken or game.position.side not in sides):
                taken.insert(0, phrases.move_name(game.rules, move))
                game.undo()
        events = self._report(Said(f"Took back {phrases.listed(taken)}."))
        if game.at_end().outcome:
            events.append(Said("Only a different move changes the result."))
        return events

    # The next game

    def _unfinished(self) -> str:
        """The warning of a command that would start another game."""
        at_stake = self.record.started and not self.record.as_saved().finished
        return "Leave this game unfinished?" if at_stake else ""

    def seat_next_game(self, players: Players) -> None:
        self.next_players = players

    def next_record(self) -> Record:
        """The next game or match, with no moves yet."""
        players = without_stand_ins(self.next_players or self.record.first_players)
        return Record(Game(*self.game.rules.spec), players, self.record.match)

    def _next_game(self) -> Events:
        record = self.record
        if record.between_rounds:
            record.start_second_round()
            return self.begin(record, Said("Round 2: the roles are swapped."))
        return self.begin(self.next_record(), NEW_MATCH if record.match else Said("New game."))

    def _is_between_rounds(self) -> bool:
        return self.record.between_rounds

    @commands.add(
        "new",
        "the next game",
        keys="n",
        label="new game",
        menu="New game",
        warning=_unfinished,
        returns_to_game=True,
    )
    @commands.add(
        "new",
        "round 2",
        keys="n",
        label="next round",
        menu="Next round",
        when=_is_between_rounds,
        returns_to_game=True,
    )
    def _new(self) -> Events:
        return self._next_game()  # which another machine may have to agree to

    # Endings

    def _may_resign(self) -> bool:
        return bool(self._sides_here()) and not self.game.outcome

    @commands.add(
        "resign [SIDE]", "give the game up; undo takes that back", menu="Resign", when=_may_resign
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
        """The side that is sure to lose on a dead board, or else to lose the match."""
        rules, result = self.game.rules, self.game.rules.full_board_result()
        if result != DRAW and rules.is_dead(self.game.position.cells):
            return 1 - SIDES.index(result)
        winner = self.record.sure_winner
        return None if winner is None else 1 - winner

    def _may_end(self) -> bool:
        """To end a game is to resign it, which nobody may do for another machine."""
        if not self._may_resign() or (side := self._hopeless_side()) is None:
            return False
        return self._players[side].is_here or not self.is_shared

    @commands.add(
        "end", "end it here, since the result is certain", keys="e", label="end game", when=_may_end
    )
    def _end(self) -> Events:
        return self._give_up(self._hopeless_side() or 0)

    def _give_up(self, side: int) -> Events:
        self.game.resign(side)
        return self._played()
